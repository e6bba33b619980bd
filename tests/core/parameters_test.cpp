// The user's axes, the numbers that a user sets, and sliders in the file.

#include "editing/parameters.h"
#include "editing/scaling.h"
#include "support/checks.h"
#include "support/workloads.h"

#include <carom/scene_file.h>

using namespace carom;
using namespace carom::test;

class ParametersTest : public QObject {
    Q_OBJECT
private slots:
    void aTextbooksAxesStartAtTheFloor() {
        const Axes axes = axesOf({.world = {10, 20, 6, 3}, .yUp = true});
        VERIFY_NEAR(axes.point({11, 22.5}), (Vec2{1, 0.5}), 0);
        VERIFY_NEAR(axes.stored(-9.81, Dimension::AccelerationY), 9.81, 0);
        VERIFY_NEAR(axes.stored(45, Dimension::Turn), -45.0, 0);
        VERIFY_NEAR(axes.shown(180, Dimension::Spin), -std::numbers::pi, 1e-15);
        VERIFY_NEAR(axesOf({.world = {10, 20, 6, 3}}).point({11, 22.5}), (Vec2{11, 22.5}), 0);
    }

    void everyNumberReadsAsItWasSet() {
        std::vector<Shape> shapes{
            {"", Ball{{5, 5}, 2, {1, 1}}}, {"", Rect{0, 0, 4, 2}}, {"", Capsule{{0, 0}, {9, 0}, 1}}};
        for (const auto kind :
             {Drive::Kind::Glide, Drive::Kind::Shuttle, Drive::Kind::Spin, Drive::Kind::Swing})
            shapes.push_back({.id = "", .geometry = Rect{0, 0, 4, 2}, .drive = Drive{kind}});
        const std::vector<Joint> joints{{.type = Joint::Type::Spring},
                                        {.type = Joint::Type::Hinge, .motor = Motor{}},
                                        {.type = Joint::Type::Rail}};
        for (std::size_t number = 0; number < namesOf<Parameter>.size(); ++number) {
            const auto parameter = static_cast<Parameter>(number);
            int owners = 0;
            const auto check = [&](auto owner, auto... more) {
                setValue(owner, parameter, 3, more...);
                owners += valueOf(owner, parameter) ? 1 : 0;
                VERIFY_NEAR(valueOf(owner, parameter).value_or(3), 3.0, 1e-12);
            };
            for (const Shape& shape : shapes)
                check(shape, true);
            std::ranges::for_each(joints, check);
            check(Settings{});
            QVERIFY2(owners > 0, nameOf(parameter).data());
        }
    }

    void withYUpANewHeightKeepsTheBottom() {
        Shape box{"", Rect{0, 4, 2, 2}};
        setValue(box, Parameter::Height, 5, true);
        QVERIFY(box.geometry == Geometry(Rect{0, 1, 2, 5}));
        Settings settings = physicsScene().settings;
        setValue(settings, Parameter::Height, 10);
        QCOMPARE(settings.world.box().max.y, 0.0);
    }

    void slidersFollowTheirShapesAndTheUnit() {
        Scene scene = example("head-on");
        QCOMPARE(scaled(scene, 100).settings.sliders.at(1).max, 200.0);
        QCOMPARE(scaled(scene, 100).settings.sliders.at(0).max, 5.0);
        Shape renamed = scene.shapes[0];
        renamed.id = "C";
        apply(scene, withSliders(scene, {{{0, renamed}}}));
        QCOMPARE(valueOf(scene, scene.settings.sliders[0]), std::optional(2.0));
        apply(scene, withSliders(scene, {.removed = {0}}));
        QCOMPARE(scene.settings.sliders.size(), 2U);
    }

    void badSlidersAreNamed() {
        const auto messageFor = [](const std::string& sliders) {
            try {
                return QString::fromStdString(
                    parseScene(R"({"shapes": [], "sliders": [)" + sliders + "]}").warnings.at(0));
            } catch (const Error& error) {
                return QString::fromStdString(error.what());
            }
        };
        VERIFY_HAS(messageFor(R"({"parameter": "frction", "min": 0, "max": 1})"), R"("friction")");
        VERIFY_HAS(messageFor(R"({"parameter": "friction", "min": 1, "max": 1})"),
                   R"("min" must be less than "max")");
        VERIFY_HAS(messageFor(R"({"shape": "a", "parameter": "mass", "min": 1, "max": 2})"),
                   R"(no shape has the id "a")");
        VERIFY_HAS(messageFor(R"({"parameter": "mass", "min": 1, "max": 2})"),
                   R"("mass" is a number of a "shape")");
        std::string many;
        for (int count = 0; count < 13; ++count)
            many += R"({"parameter": "friction", "min": 0, "max": 1},)";
        VERIFY_HAS(messageFor(many), "the limit is 12");
    }

    void onlyNewWordsInAViewNeedTheNewVersion() {
        Scene scene{{.view = View{.show = {{"trails"}}}}};
        VERIFY_HAS(QString::fromStdString(formatScene(scene)), R"("version": 2)");
        scene.settings.view->show->emplace_back("forces");
        VERIFY_HAS(QString::fromStdString(formatScene(scene)), R"("version": 3)");
    }
};

CAROM_TEST_SUITE(ParametersTest)
#include "parameters_test.moc"
