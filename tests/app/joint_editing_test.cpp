// Joints in the window: making them, and selecting, editing, copying, deleting and posing them.
#include "document/joint_queries.h"
#include "support/joint_scenes.h"
#include "support/session.h"

#include <carom/scene_file.h>

#include <QApplication>
#include <QClipboard>

using namespace carom;
using namespace carom::test;

namespace {

using JointType = Joint::Type;

const std::vector<Joint>& jointsOf(Session& s) {
    return s.scene().settings.joints;
}

Joint seenJoint(Session& s, Index index = 0) {
    return s.document().shown().seenJoint(s.scene(), index).value();
}

void takeJoinTool(Session& s, const QString& type) {
    s.keys("Shift+J");
    clickOn(s, type);
}

/// A free plank a from (300, 290) to (500, 310), hinged to the world at (310, 300).
Scene hingedPlank() {
    Scene scene = sceneOf({Rect{300, 290, 200, 20}}, {0, 980});
    scene.shapes[0].body = RigidBody{};
    scene.settings.joints = {{.id = "j", .type = JointType::Hinge, .a = "a", .from = Vec2{310, 300}}};
    return scene;
}

/// Two balls, a at (200, 300) and b at (400, 300).
Scene joinedPair(JointType type) {
    Scene scene = sceneOf({Ball{{200, 300}, 20}, Ball{{400, 300}, 20}});
    scene.settings.joints = {
        {.id = "j", .type = type, .a = "a", .b = "b", .stiffness = type == JointType::Spring ? 10.0 : 0}};
    return scene;
}

} // namespace

class JointEditingTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { isolateApplication(); }

    void aDragFromAShapeToTheBackgroundHangsIt() {
        const Scene start = sceneOf({Circle{{400, 300}, 20}});
        Session s(start);
        takeJoinTool(s, "String");
        s.drag({405, 296}, {403, 100}); // It snaps to the centre, and then to straight above that.
        QVERIFY(
            jointsOf(s) ==
            std::vector{(Joint{
                .id = "string1", .type = JointType::String, .a = "a", .to = Vec2{400, 100}, .length = 200})});
        QVERIFY(isFree(s.scene().shapes[0]) && s.document().selection().joints() == JointIds{"string1"});
        VERIFY_HAS(noticeOf(s), "a is free now");
        const Scene hung = s.scene();
        s.keys("Ctrl+Z");
        QVERIFY(s.scene() == start && s.document().selection().joints().empty());
        s.keys("Ctrl+Shift+Z");
        QVERIFY(s.scene() == hung);
    }

    void aDragBetweenShapesSnapsToCorners() {
        Session s(sceneOf({Ball{{200, 300}, 20}, Rect{400, 200, 100, 60}}));
        takeJoinTool(s, "Spring");
        s.drag({403, 257}, {204, 303});
        const Joint spring = seenJoint(s);
        QVERIFY(spring.a == "b" && spring.b == "a" && spring.stiffness > 0 && !isFree(s.scene().shapes[1]));
        QVERIFY(spring.from == (Vec2{400, 260}) && spring.to == (Vec2{200, 300}));
    }

    void aClickPinsAShapeToWhatIsBehindIt() {
        Session s(sceneOf({Rect{200, 200, 200, 100}, Circle{{240, 300}, 30}}));
        takeJoinTool(s, "Hinge");
        s.click({242, 297});
        const Joint hinge = seenJoint(s);
        QVERIFY(hinge.a == "b" && hinge.b == "a" && hinge.from == (Vec2{240, 300}));
        QVERIFY(s.document().shown().contacts().relationOf(0) == Relation::Apart);
        s.keys("V, Ctrl+A");
        VERIFY_HAS(s.explanation(), "a joint pins them together");
    }

    void aRailTakesTheDirectionOfItsDrag() {
        Session s(sceneOf({Ball{{200, 300}, 20}}));
        takeJoinTool(s, "Rail");
        s.drag({200, 300}, {280, 360});
        VERIFY_NEAR(jointsOf(s).at(0).axis, (Vec2{0.8, 0.6}), 1e-12);
    }

    void aJointThatCannotBeMadeSaysWhyAndChangesNothing() {
        Scene scene = sceneOf({Polyline{{{100, 100}, {300, 100}}}, Ball{{400, 300}, 20}});
        Session s(scene);
        takeJoinTool(s, "Rod");
        s.drag({500, 500}, {600, 500});
        VERIFY_HAS(noticeOf(s), "A joint needs a shape");
        s.drag({100, 100}, {100, 300});
        VERIFY_HAS(noticeOf(s), "a polyline has no area");
        QVERIFY(s.scene() == scene && !s.document().isModified());
    }

    void eachTypeIsDrawnAsWhatItIs() {
        const auto hasInk = [](const Scene& scene, const Box& box) {
            Session s(scene);
            const QImage image = s.window.canvas().grab().toImage();
            const QRect area = s.window.canvas().camera().toScreen(box).toRect();
            for (int x = area.left(); x <= area.right(); ++x)
                for (int y = area.top(); y <= area.bottom(); ++y)
                    if (image.pixelColor(x, y).lightness() < 160)
                        return true;
            return false;
        };
        const Box onLine{{280, 297}, {320, 303}};
        const Box besideLine{{280, 306}, {320, 312}};
        QVERIFY(hasInk(joinedPair(JointType::Rod), onLine) &&
                !hasInk(joinedPair(JointType::Rod), besideLine));
        QVERIFY(hasInk(joinedPair(JointType::Spring), besideLine));
        Scene tied = joinedPair(JointType::String);
        QVERIFY(hasInk(tied, onLine));
        tied.settings.joints[0].length = 260;
        QVERIFY(!hasInk(tied, onLine) && hasInk(tied, {{280, 350}, {320, 390}}));
    }

    void aJointIsSelectedEditedAndDeleted() {
        Session s(pendulum(JointType::Rod, 0));
        s.click({401, 200});
        QVERIFY(s.selection().empty() && s.document().selection().joints() == JointIds{"j"});
        s.type("Length of the joint", "150");
        VERIFY_NEAR(s.ball(0).centre, (Vec2{400, 250}), 1e-9);
        activate(s, "Type of joint", "Spring");
        s.type("Stiffness", "12");
        QVERIFY(jointsOf(s)[0].type == JointType::Spring && jointsOf(s)[0].stiffness == 12);
        s.type("Stiffness", "-1");
        VERIFY_HAS(noticeOf(s), "“Stiffness” cannot be negative");
        s.trigger("delete");
        QVERIFY(jointsOf(s).empty() && s.scene().shapes.size() == 1);
        s.keys("Ctrl+Z, Ctrl+Z, Ctrl+Z, Ctrl+Z");
        QVERIFY(s.scene() == pendulum(JointType::Rod, 0));
    }

    void aHingeGetsLimitsAndAMotorWithKeys() {
        Session s(hingedPlank());
        s.click({310, 300});
        s.type("Upper limit", "30");
        QVERIFY(jointsOf(s)[0].limits == (std::array{-30.0, 30.0}));
        clickOn(s, "Motor");
        s.type("Motor speed", "-20");
        activate(s, "Key that runs the motor", "W");
        s.window.canvas().setFocus();
        s.keys("Space");
        s.wait(30);
        VERIFY_NEAR(s.document().shown().body(0)->angle, 0.0, 1e-6); // Its brake holds the plank up.
        hold(s, Qt::Key_W, 60);
        s.wait(10);
        VERIFY_NEAR(s.document().shown().body(0)->angle, -20.0, 0.5);
    }

    void anEndIsDraggedToAnotherPlaceOrShape() {
        Scene scene = pendulum(JointType::Rod, 0);
        scene.shapes.push_back({"hook", Circle{{550, 100}, 15}});
        Session s(scene);
        s.drag({400, 100}, {250, 100});
        QVERIFY(seenJoint(s).to == (Vec2{250, 100}) && seenJoint(s).length == 250);
        s.drag({250, 100}, {546, 103});
        QVERIFY(seenJoint(s).b == "hook" && seenJoint(s).to == (Vec2{550, 100}));
        QVERIFY(s.scene().shapes == scene.shapes);
        s.keys("Ctrl+Z, Ctrl+Z");
        QVERIFY(s.scene() == scene);
    }

    void jointsGoWithTheirShapes() {
        const Scene scene = joinedPair(JointType::Rod);
        Session s(scene);
        s.click({400, 310});
        s.type("Id", "bob");
        QCOMPARE(jointsOf(s)[0].b, "bob");
        s.trigger("to-back");
        QCOMPARE(seenJoint(s).to, (Vec2{400, 300}));
        s.trigger("delete");
        QVERIFY(jointsOf(s).empty());
        s.keys("Ctrl+Z, Ctrl+Z, Ctrl+Z");
        QVERIFY(s.scene() == scene);
    }

    void copiesHaveTheirOwnJoints() {
        Session s(joinedPair(JointType::Rod));
        s.keys("Ctrl+A, Ctrl+D");
        QVERIFY(jointsOf(s).size() == 2 && jointsOf(s)[1].id != "j");
        QVERIFY(jointsOf(s)[1].a == s.scene().shapes[2].id && jointsOf(s)[1].b == s.scene().shapes[3].id);
        s.keys("Ctrl+Z");
        s.click({200, 310});
        s.keys("Ctrl+D"); // Half a pair has nothing to be joined to.
        QCOMPARE(jointsOf(s).size(), 1U);
    }

    void aCopiedPendulumTakesItsAnchorAlong() {
        Session s(pendulum(JointType::String, 0));
        s.click({400, 305});
        s.keys("Ctrl+C");
        s.editor.commands.repeat(5, 1, {20, 0});
        QCOMPARE(jointsOf(s).size(), 5U);
        QVERIFY(seenJoint(s, 4).to == (Vec2{480, 100}) && seenJoint(s, 4).from == (Vec2{480, 300}));
        Session other;
        other.keys("Ctrl+V");
        QVERIFY(jointsOf(other) == pendulum(JointType::String, 0).settings.joints);
    }

    void aPendulumIsLiftedAlongItsArc() {
        for (const JointType type : {JointType::Rod, JointType::String}) {
            Session s(pendulum(type, 0));
            s.drag({400, 305}, {500, 205});
            VERIFY_NEAR(s.ball(0).centre, (Vec2{400, 100} + direction(45) * 200), 1e-9);
            VERIFY_NEAR(*seenJoint(s).length, 200.0, 1e-9);
            s.keys("Ctrl+Z");
            QVERIFY(s.scene() == pendulum(type, 0));
        }
    }

    void aJointThatCannotBeMetLeavesTheOthersToBeEdited() {
        Scene scene = pendulum(JointType::Rod, 0);
        scene.shapes.push_back({"b", Ball{{100, 300}, 10}});
        for (const double y : {100, 500})
            scene.settings.joints.push_back({.id = concat(y), .a = "b", .to = Vec2{100, y}, .length = 20});
        Session s(scene);
        s.drag({400, 305}, {600, 105});
        VERIFY_NEAR(s.ball(0).centre, (Vec2{600, 100}), 1e-9);
        s.click({500, 100});
        s.type("Length of the joint", "100");
        VERIFY_NEAR(s.ball(0).centre, (Vec2{500, 100}), 1e-9);
        s.press({100, 305});
        s.move({130, 305});
        VERIFY_HAS(noticeOf(s), "cannot be met");
    }

    void aChainFollowsThePointer() {
        for (const JointType type : {JointType::Rod, JointType::String})
            for (const Vec2 goal : {Vec2{290, 400}, {200, 300}, {60, 420}}) {
                Scene scene = sceneOf({Ball{{175, 205}, 10}, Ball{{275, 205}, 10}, Ball{{375, 205}, 10}});
                scene.settings.joints = {
                    {"1", type, "a", "", {}, Vec2{75, 205}}, {"2", type, "b", "a"}, {"3", type, "c", "b"}};
                Session s(scene);
                s.drag({375, 205}, goal);
                VERIFY_NEAR(s.ball(2).centre, goal, 0.01);
                QVERIFY(type == JointType::Rod || s.ball(0).centre.y >= 205);
            }
    }

    void ctrlLetsAStringGoSlack() {
        Session s(pendulum(JointType::String, 0));
        s.drag({400, 305}, {430, 205}, Qt::ControlModifier);
        VERIFY_NEAR(s.ball(0).centre, (Vec2{430, 200}), 1e-6);
        QVERIFY(isSlack(seenJoint(s)));
    }

    void aPendulumGetsGravityAndKeepsItsBounce() {
        Scene scene = pendulum(JointType::Spring, 0);
        scene.settings.simulation.gravity = {};
        Session s(scene);
        s.keys("Space");
        clickOn(s, "Accept the offer");
        QVERIFY(s.scene() == pendulum(JointType::Spring, 0));
    }

    void aHingedShapeIsTurnedAsFarAsItsLimit() {
        Scene scene = hingedPlank();
        scene.settings.joints[0].limits = {-10, 60};
        Session s(scene);
        s.drag({470, 300}, {310, 460});
        VERIFY_NEAR(s.document().shown().body(0)->position, (Vec2{310, 300} + direction(60) * 90), 1e-6);
        VERIFY_NEAR(*jointsOf(s)[0].from, (Vec2{310, 300}), 1e-9);
        VERIFY_NEAR((*jointsOf(s)[0].limits)[0], -70.0, 1e-6);
    }

    void aLooseLinkageMovesWholeAndASpringStretches() {
        Session rod(joinedPair(JointType::Rod));
        rod.drag({400, 310}, {450, 410});
        QCOMPARE(rod.ball(0).centre, (Vec2{250, 400}));
        Session spring(joinedPair(JointType::Spring));
        spring.drag({400, 310}, {450, 310});
        QVERIFY(spring.ball(0).centre == (Vec2{200, 300}) && seenJoint(spring).length == 200);
    }

    void aPendulumThatIsSelectedWithItsJointMovesTurnsAndFlipsWhole() {
        Session s(pendulum(JointType::Rod, 90));
        s.keys("Ctrl+A");
        s.drag({600, 105}, {650, 205});
        QVERIFY(seenJoint(s).to == (Vec2{450, 200}) && s.ball(0).centre == (Vec2{650, 200}));
        s.keys("E, Ctrl+Z, Shift+X, E");
        VERIFY_NEAR(*seenJoint(s).to, (Vec2{650, 200} + direction(15) * 200), 1e-9);
    }

    void aResizedShapeKeepsItsJointsOnItsCorners() {
        Scene scene = hingedPlank();
        scene.settings.joints = {{.id = "j",
                                  .type = JointType::String,
                                  .a = "a",
                                  .from = Vec2{500, 290},
                                  .to = Vec2{500, 90},
                                  .length = 200}};
        Session s(scene);
        s.click({400, 300});
        s.type("Width", "350");
        VERIFY_NEAR(*seenJoint(s).from, (Vec2{650, 290}), 1e-9);
        VERIFY_NEAR(*seenJoint(s).length, 250.0, 1e-9);
    }

    void aChangeOfUnitLeavesTheMotionAsItWas() {
        Scene scene = hingedPlank();
        scene.settings.unit = Unit::Centimetre;
        scene.settings.joints[0].motor = Motor{-90, 5e4};
        scene.settings.joints.push_back({.id = "s",
                                         .type = JointType::Spring,
                                         .a = "a",
                                         .to = Vec2{400, 100},
                                         .length = 150,
                                         .stiffness = 3,
                                         .damping = 1});
        Session s(scene);
        s.editor.commands.setUnit(Unit::Metre, true);
        std::array runs{Simulation(scene), Simulation(s.scene())};
        for (Simulation& run : runs)
            run.advanceTo(0.5);
        VERIFY_NEAR(runs[1].body(0)->position * 100, runs[0].body(0)->position, 1e-6);
    }

    void theBallisticPendulumIsBuiltWithTheMouse() {
        Session s;
        s.keys("R");
        s.drag({360, 380}, {440, 420});
        takeJoinTool(s, "String");
        s.drag({361, 381}, {362, 100});
        s.drag({437, 104}, {439, 381});
        QVERIFY(seenJoint(s, 1).to == (Vec2{440, 100}));
        s.keys("B");
        s.drag({300, 400}, {310, 400});
        clickOn(s, "Sticky");
        s.type("Velocity x", "600");
        s.editor.commands.turnOnGravity();
        double highest = infinity;
        for (int step = 1; step <= 100; ++step) {
            s.seek(0.5 + step / 100.0);
            highest = std::min(highest, s.document().shown().body(0)->position.y);
        }
        VERIFY_NEAR(400 - highest, 300.0 * 300 / (2 * 980), 0.5);
    }
};

CAROM_TEST_SUITE(JointEditingTest)
#include "joint_editing_test.moc"
