// A teacher's experiments, each set up from a new Physics scene in the real window.

#include "drawing/overlays.h"
#include "editing/scaling.h"
#include "formats/pictures.h"
#include "io/files.h"
#include "menus/examples.h"
#include "panels/chart.h"
#include "panels/fields.h"
#include "support/checks.h"
#include "support/command.h"
#include "support/session.h"

#include <QActionGroup>
#include <QDir>
#include <QSlider>
#include <QTableView>
#include <QToolBar>
#include <QToolButton>

using namespace carom;
using namespace carom::test;

namespace {

using Entries = QList<std::pair<QString, QString>>;

void newPhysicsScene(Session& s) {
    s.answer("Physics Scene");
    s.keys("Ctrl+N");
    QApplication::processEvents();
}

void typeAll(Session& s, const Entries& entries) {
    for (const auto& [field, text] : entries) {
        s.type(field, text);
        s.settle();
    }
}

void addBall(Session& s, const Entries& entries) {
    s.keys("B, Return");
    typeAll(s, entries);
}

/// A at 2 m/s toward B, which is at rest and `offset` higher. Both have a radius of 0.1 m.
void setUpTwoPucks(Session& s, const QString& massOfA, const QString& offset) {
    newPhysicsScene(s);
    clickOn(s, "Gravity");
    addBall(s, {{"Name", "A"},
                {"Radius", "0.1"},
                {"Centre x", "1"},
                {"Centre y", "1"},
                {"Velocity x", "2"},
                {"Mass", massOfA}});
    addBall(s, {{"Name", "B"}, {"Radius", "0.1"}, {"Centre x", "2"}, {"Centre y", "1+" + offset}});
    s.keys("Esc");
}

const Plot& plotIn(Session& s, const QString& quantity) {
    activate(s, "Plotted quantity", quantity);
    s.wait(15);
    return s.window.findChild<Chart*>()->plot();
}

double highestOf(const Curve& curve, double from) {
    double highest = -infinity;
    for (const QPointF point : curve.points)
        highest = point.x() >= from ? std::max(highest, point.y()) : highest;
    return highest;
}

} // namespace

class ClassroomTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { isolateApplication(); }

    void aLaunchAt45DegreesGoesUp() {
        Session s;
        newPhysicsScene(s);
        QCOMPARE(s.widget<NumberField>("Gravity y").text(), "-9.81");
        addBall(s,
                {{"Centre x", "1"}, {"Centre y", "0.5"}, {"Direction", "45"}, {"Speed", "4"}, {"Spin", "2"}});
        VERIFY_NEAR(s.ball(0).centre, (Vec2{1, -0.5}), 0);
        VERIFY_NEAR(s.ball(0).velocity, (Vec2{1, -1} * std::sqrt(8)), 1e-12);
        VERIFY_NEAR(s.ball(0).spin * radiansPerDegree, -2.0, 1e-12);
        QCOMPARE(s.widget<NumberField>("Spin").unit(), "rad/s");
        VERIFY_HAS(rowOf(s, "Table", 2), "|1|2.83|2.83|2.83|2.83|");
        s.seek(0.5);
        VERIFY_NEAR(highestOf(plotIn(s, "Position y").curves.at(0), 0), 0.5 + 8 / (2 * 9.81), 1e-3);
    }

    void equalPucksPartAtARightAngle() {
        Session s;
        setUpTwoPucks(s, "1", "0.1");
        press(s, "Ctrl+.");
        VERIFY_HAS(s.explanation(), "normal (0.866, 0.5)");
        VERIFY_HAS(s.explanation(), "angle between the paths after 90°");
    }

    void aBouncingBallsHeightsFallByTheSquareOfE() {
        Session s;
        newPhysicsScene(s);
        addBall(s, {{"Radius", "0.1"}, {"Centre y", "2.1"}, {"Restitution", "0.8"}});
        press(s, "Ctrl+.");
        VERIFY_HAS(s.explanation(), "Up is positive. Velocity (m/s) before after ball1, 1 kg -6.264 5.011");
        press(s, "Ctrl+.");
        VERIFY_NEAR(highestOf(plotIn(s, "Position y").curves.at(0), 0.64), 0.1 + 2 * 0.64, 1e-3);
        // It is the second bounce that is shown anew, though that now comes sooner.
        typeAll(s, {{"Restitution", "0.5"}});
        VERIFY_NEAR(s.editor.playback.time(), 2 * std::sqrt(4 / 9.81), 1e-12);
    }

    void aBoxThatIsDraggedOntoARampSlidesDownIt() {
        Session s;
        newPhysicsScene(s);
        s.keys("P");
        s.click({0.5, -2}, Qt::ControlModifier);
        s.click({3.9, -0.04}, Qt::ShiftModifier | Qt::ControlModifier);
        s.click({0.5, -0.04}, Qt::ControlModifier);
        s.keys("Return, R");
        s.drag({4, -2.5}, {4.4, -2.3});
        s.keys("3");
        s.drag({4.2, -2.4}, {1.3, -1.7});
        VERIFY_NEAR(std::get<Rect>(s.shown(1)).rotation, 30.0, 1e-9);
        VERIFY_NEAR(separation(s.shown(0), s.shown(1)).distance, 0.0, 1e-12);
        typeAll(s, {{"Friction", "0.2"}});
        s.seek(0.5);
        VERIFY_NEAR(length(s.document().shown().body(1)->velocity),
                    0.5 * 9.81 * (0.5 - 0.2 * std::sqrt(0.75)), 1e-6);
    }

    void aHeadOnHitIsShownAnewAndFromTheCentreOfMass() {
        Session s;
        setUpTwoPucks(s, "3", "0");
        press(s, "Ctrl+.");
        VERIFY_HAS(s.explanation(), "A, 3 kg 2 1 B, 1 kg 0 3 Momentum (kg·m/s) before after A 6 3 B 0 3 "
                                    "total 6 6 Kinetic energy (J) before after A 6 1.5 B 0 4.5 total 6 6");
        s.clickCell("Table", 2, 2);
        s.type("Value in the table", "4");
        s.settle();
        QCOMPARE(std::get<Ball>(s.scene().shapes[0].geometry).velocity.x, 4.0);
        VERIFY_HAS(s.explanation(), "A hits B at 0.2 s.");
        VERIFY_HAS(s.explanation(), "A, 3 kg 4 2 B, 1 kg 0 6");

        press(s, "Esc, T, Shift+K");
        VERIFY_HAS(s.explanation(),
                   "A, 3 kg 1 -1 B, 1 kg -3 3 Momentum (kg·m/s) before after A 3 -3 B -3 3 total 0 0");
        QCOMPARE(rowOf(s, "Table", 2), "A|3|-1|0|1|-3|0|1.5|-0.05|0");
        VERIFY_NEAR(s.window.canvas().camera().centre - s.window.canvas().restingCamera().centre,
                    (Vec2{0.6, 0}), 1e-12);
        // A began 0.25 m behind the centre of mass, which is now at 1.85 m.
        VERIFY_NEAR(s.editor.playback.frame()->own.trails.at(0).points.at(0).position, (Vec2{1.6, -1}),
                    1e-12);
        const Plot& plot = plotIn(s, "Momentum x");
        VERIFY_NEAR(plot.curves.at(1).points.front().y(), -3.0, 1e-12);
        QCOMPARE(highestOf(plot.curves.at(2), 0), 0.0);
    }

    void aSliderReplaysTheHitAsOneUndoStep() {
        Session s;
        setUpTwoPucks(s, "1", "0");
        s.click({2, -1});
        s.widget<NumberField>("Centre y").setFocus();
        s.trigger("pin");
        s.fillIn({"1", "1.5"});
        s.trigger("slider-range-0");
        QVERIFY(s.scene().settings.sliders == (std::vector{Slider{"centreY", "ball2", "", -1.5, -1}}));
        press(s, "F6, Esc, Ctrl+., F11");
        auto& slider = s.widget<QSlider>("B: Centre y");
        QVERIFY(slider.isVisible() && s.widget<QTableView>("Table").isVisible() &&
                s.window.findChild<Chart*>()->isVisible());
        clickOn(s, "Present with Explain");
        const int steps = s.document().history().count();
        slider.setSliderDown(true);
        const auto slideTo = [&](double share) {
            slider.setSliderPosition(static_cast<int>(share * slider.maximum()));
            s.settle();
        };
        slideTo(1);
        VERIFY_HAS(noticeOf(s), "that hit does not happen");
        slideTo(0.2);
        slider.setSliderDown(false);
        QCOMPARE(noticeOf(s), "");
        VERIFY_HAS(s.explanation(), "normal (0.866, 0.5)");
        QCOMPARE(s.document().history().count(), steps + 1);
        press(s, "Ctrl+Z");
        VERIFY_NEAR(s.ball(1).centre, (Vec2{2, -1}), 0);
        VERIFY_HAS(s.explanation(), "A hits B at 0.4 s. Head-on.");
    }

    void atAHitAFieldHasTheValueThatItSets() {
        Session s(example("head-on"));
        press(s, "J, Ctrl+.");
        auto& field = s.widget<NumberField>("Velocity x");
        QCOMPARE(field.text(), "2");
        field.setFocus();
        QTest::keyClick(&field, Qt::Key_Up);
        s.settle();
        VERIFY_HAS(s.explanation(), "A, 2 kg 2.1 ");
    }

    void halfTypedTextGoesToNoOtherNumber() {
        Session s(example("head-on"));
        s.keys("F4, J, Del");
        s.clickCell("Table", 2, 1);
        QTest::keyClicks(&s.widget<NumberField>("Value in the table"), "7");
        s.document().undo();
        s.window.canvas().setFocus();
        QVERIFY(s.scene() == example("head-on"));
        auto& field = s.widget<NumberField>("Restitution, at the start");
        field.setFocus();
        QTest::keyClicks(&field, "5");
        s.trigger("slider-remove-2");
        QCOMPARE(s.scene().settings.simulation.restitution, 1.0);
    }

    void cartsOnTheFloorHaveAllTheirArrowsInView() {
        Scene scene = physicsScene();
        scene.shapes = {
            {.id = "a", .geometry = Rect{1, -0.3, 0.5, 0.3}, .body = RigidBody{.velocity = {2, 0}}},
            {.id = "b", .geometry = Rect{3, -0.3, 0.5, 0.3}, .body = RigidBody{}}};
        Session s(scene);
        press(s, "Ctrl+.");

        Camera camera{{}, 1, {1000, 470}};
        camera.fit(scene.settings.world.box(), 16);
        SKIP_WITHOUT_SVG();
        const QString path = s.folder.filePath("carts.svg");
        writeSvg({.scene = scene, .frame = s.editor.playback.frame(), .framing = {1000, camera}},
                 toPath(path));
        for (const char* label : {"a before: 2 m/s", "a after: 0 m/s", "b before: 0 m/s", "b after: 2 m/s"})
            VERIFY_HAS(readFile(toPath(path)), label);
    }

    void aRunWithEditsGoesOnFromItsHit() {
        Session s(example("head-on"));
        s.seek(0.5);
        typeAll(s, {{"Friction", "0.1"}});
        press(s, "Ctrl+.");
        typeAll(s, {{"Restitution", "0"}});
        VERIFY_NEAR(s.ball(1).velocity, (Vec2{3, 0}), 1e-12);
    }

    void theTableOverTimeHasNamesUnitsAndTheScenesAxes() {
        Session s;
        newPhysicsScene(s);
        addBall(s, {{"Name", "=A, B"}, {"Mass", "2"}, {"Centre x", "1"}, {"Centre y", "2"}});
        const auto exported = [&](const QString& action, const QStringList& numbers) {
            s.fillIn(numbers);
            s.chooseFile(s.folder.filePath(action + ".csv"));
            s.trigger(action);
            return toQt(readFile(toPath(s.folder.filePath(action + ".csv")))).split('\n', Qt::SkipEmptyParts);
        };
        const QStringList lines = exported("export-table", {"0.3", "0.1"});
        QCOMPARE(lines.size(), 5);
        VERIFY_HAS(lines[0], R"csv(time (s),"'=A, B m (kg)","'=A, B vx (m/s)")csv");
        VERIFY_HAS(lines[0], "Total E (J)");
        QVERIFY2(lines[4].startsWith("0.3,2,0,-2.943,2.943,0,-5.886,8.66125,30.5788,39.24,1,1.55855,"),
                 qPrintable(lines[4]));
        QCOMPARE(exported("export-trace", {"0.1"}).at(1), "0,0,ball1,1,2,0,0");
    }

    void errorsNameWhatTheWindowShows() {
        Session s;
        newPhysicsScene(s);
        addBall(s, {{"Mass", "-1"}});
        QCOMPARE(noticeOf(s), "Not changed: “Mass” must be more than zero.");
        typeAll(s, {{"Restitution", "2"}});
        QCOMPARE(noticeOf(s), "Not changed: “Restitution” must be from 0 to 1.");
        s.keys("Esc");
        typeAll(s, {{"World width", "0"}});
        QCOMPARE(noticeOf(s), "Not changed: “Width” and “Height” must be greater than zero");
    }

    void explainFollowsADragAndKeepsTheLesson() {
        Session s(sceneOf({Rect{100, 100, 80, 60}, Rect{300, 100, 80, 60}}));
        s.drag({340, 130}, {200, 130}, Qt::ControlModifier);
        VERIFY_HAS(s.explanation(), "Overlapping by 20 px");
        Session lesson(example("head-on"));
        lesson.keys("J");
        VERIFY_HAS(lesson.explanation(), "Two balls on one line");
    }

    void theCanvasHasMostOfTheWindow() {
        Session s;
        for (const QSize size : {QSize(1366, 745), QSize(1920, 1050), QSize(1280, 800)})
            for (const char* key : {"F2", "F3", "F4", "F5"}) {
                s.window.resize(size);
                s.keys(key);
                QApplication::processEvents();
                const QSize canvas = s.window.canvas().size();
                QVERIFY2(2 * canvas.width() * canvas.height() > size.width() * size.height(),
                         qPrintable(QString("%1 %2x%3").arg(key).arg(canvas.width()).arg(canvas.height())));
                int tools = 0;
                for (const QToolButton* button :
                     s.window.findChild<QToolBar*>()->findChildren<QToolButton*>())
                    if (button->isVisible() && button->defaultAction() &&
                        button->defaultAction()->actionGroup() ==
                            s.window.findChild<QActionGroup*>("tool-kinds"))
                        tools += button->toolButtonStyle() == Qt::ToolButtonTextBesideIcon ? 1 : 100;
                QVERIFY(tools == 5 || tools == 6);
            }
    }

    void aLabelKeepsOffArrowsAndBalls() {
        QImage image(400, 400, QImage::Format_RGB32);
        QPainter painter(&image);
        const Camera camera{{200, 200}, 1, {400, 400}};
        WorldPainter out(painter, camera, Theme::light());
        out.arrow({200, 200}, {390, 200}, Qt::red);
        out.avoid(Circle{{170, 200}, 30}, true);
        out.label({200, 200}, "2 m/s", Qt::black, {1, 0});
        const QRectF plate = out.paintLabels().at(0);
        QVERIFY(!plate.intersects(QRectF(200, 199, 190, 2)));
        QVERIFY(separation(Circle{{170, 200}, 30}, Rect{plate.x(), plate.y(), plate.width(), plate.height()})
                    .distance >= 0);
    }

    void aLabelKeepsOffAnArc() {
        QImage image(400, 400, QImage::Format_RGB32);
        QPainter painter(&image);
        const Camera camera{{200, 200}, 1, {400, 400}};
        WorldPainter out(painter, camera, Theme::light());
        out.guide(std::array<Vec2, 3>{{{215, 100}, {220, 200}, {215, 300}}});
        out.label({200, 200}, "2 m/s", Qt::black, {1, 0});
        QVERIFY(out.paintLabels().at(0).right() < 215);
    }

    void aLoopSeesAnOvershoot() {
        Scene scene = sceneOf({Ball{{703, 300}, 10, {600, 0}}});
        Session bounce(scene);
        press(bounce, "Ctrl+.");
        VERIFY_HAS(bounce.explanation(), "x += vx / fps 783 → 793 ▸if (x + r > right) 803 > 800 x = right - "
                                         "r 793 → 790 vx = -e * vx 600 → -600");
        scene.settings.simulation.edges.modes.fill(EdgeMode::Wrap);
        for (const BounceMode mode : {BounceMode::Exact, BounceMode::Clamp}) {
            scene.settings.simulation.bounce = mode;
            Session wrap(scene);
            press(wrap, "Ctrl+.");
            VERIFY_HAS(wrap.explanation(),
                       "x += vx / fps 803 → 813 ▸if (x - r >= right) 803 ≥ 800 x -= width + 2 * r 813 → -7");
        }
    }

    void aGasObeysItsLawAndThePistonQuadruplesThePressure() {
        Session s;
        s.trigger("piston");
        const auto gasAt = [&](double time) {
            s.seek(time);
            return gasStateOf(s.document().shown().bodies(),
                              s.editor.playback.frame()->wallLoad.value_or(WallLoad{}));
        };
        const GasState wide = gasAt(1.5);
        const GasState narrow = gasAt(12);
        // A second has a few hundred hits, so chance alone gives a tenth.
        VERIFY_NEAR(wide.pressure * wide.area / (200 * wide.temperature), 1.0, 0.2);
        VERIFY_NEAR(narrow.pressure / wide.pressure, 4.0, 1);
        // A divider takes hits too, and leaves the pressure as it is.
        Scene divided = example("piston");
        divided.shapes.back() = {"divider", Polyline{{{3.77, -1}, {3.77, 5}}}};
        s.editor.file.openExample(divided);
        const GasState halves = gasAt(6);
        VERIFY_NEAR(halves.pressure * halves.area / (200 * halves.temperature), 1.0, 0.2);
    }

    void theGalleryHasEachExampleOnceAndItsPhysicsIsInMetres() {
        QStringList files = QDir(CAROM_SOURCE_DIR "/resources/examples").entryList({"*.carom"});
        for (const Example& one : examples()) {
            QVERIFY(files.removeOne(one.name + ".carom"));
            const Settings settings = one.scene().settings;
            QVERIFY2(one.subject.contains("Game") || one.name == "welcome" ||
                         (settings.yUp && settings.unit == Unit::Metre),
                     qPrintable(one.name));
        }
        QVERIFY(files.isEmpty());
    }
};

CAROM_TEST_SUITE(ClassroomTest)
#include "classroom_test.moc"
