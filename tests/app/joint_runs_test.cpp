// Joints and sticking in the window's run: pulling, editing on the way, explaining and plotting.
#include "recording/plot.h"
#include "support/joint_scenes.h"
#include "support/session.h"

#include <carom/scene_file.h>

#include <QLineEdit>

using namespace carom;
using namespace carom::test;

namespace {

Vec2 velocityIn(Session& s, Index shape) {
    return s.document().shown().body(shape)->velocity;
}

} // namespace

class JointRunsTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { isolateApplication(); }

    void theMousePullsAJointedShapeAndTheReplayHasIt() {
        const Scene scene = pendulum(Joint::Type::Rod, 0);
        Session s(scene);
        s.keys("Space");
        s.wait(5);
        s.press({400, 305});
        s.move({450, 280});
        s.move({600, 100});
        s.wait(90);
        VERIFY_NEAR(s.ball(0).centre, (Vec2{600, 100}), 10);
        VERIFY_NEAR(length(s.ball(0).centre - Vec2{400, 100}), 200.0, 1e-3);
        s.release({600, 100});
        s.wait(70);
        QVERIFY(s.ball(0).centre.x < 400 && s.scene() == scene && !s.document().isModified());
        Simulation replay(parseScene(formatScene(replayOf(*s.editor.playback.frame()->history))).scene);
        replay.advanceTo(s.editor.playback.time());
        QCOMPARE(replay.ball(0)->position, s.ball(0).centre);
    }

    void aPausedPendulumIsPosedForTheRunOnly() {
        const Scene scene = pendulum(Joint::Type::Rod, 0);
        Session s(scene);
        s.seek(1);
        s.drag({400, 305}, {600, 105});
        s.settle();
        VERIFY_NEAR(s.ball(0).centre, (Vec2{600, 100}), 1e-9);
        QVERIFY(s.scene() == scene);
        s.seek(1.5);
        VERIFY_NEAR(length(s.ball(0).centre - Vec2{400, 100}), 200.0, 1e-9);
        VERIFY_NEAR(square(length(velocityIn(s, 0))) / 2, 980 * (s.ball(0).centre.y - 100), 1e-6);
    }

    void aMountThatIsDraggedInARunKeepsItsRodsLength() {
        Scene scene = pendulum(Joint::Type::Rod, 60);
        scene.shapes.push_back({"hook", Rect{340, 60, 120, 40}});
        scene.settings.joints[0].b = "hook";
        Session s(scene);
        s.seek(0.5);
        s.drag({360, 70}, {400, 70});
        s.seek(1);
        VERIFY_NEAR(length(s.ball(0).centre - Vec2{440, 100}), 200.0, 1e-9);
        s.keys("Ctrl+R");
        QVERIFY(s.scene().shapes[0] == scene.shapes[0]);
        s.seek(0.1);
        VERIFY_NEAR(length(s.ball(0).centre - Vec2{440, 100}), 200.0, 1e-9);
        s.keys("Ctrl+Z");
        QVERIFY(s.scene() == scene);
    }

    void aPinOnAMoverIsWhereItWasClicked() {
        Scene scene = sceneOf({Ball{{400, 300}, 60}, Rect{180, 280, 40, 40}});
        scene.settings.layers = {{.name = "apart", .ignores = {""}}};
        scene.shapes[1].layer = "apart";
        scene.shapes[1].drive = Drive{.velocity = {200, 0}};
        Session s(scene);
        s.seek(1);
        s.keys("Shift+J");
        clickOn(s, "Hinge");
        s.click({400, 300});
        s.seek(1.5);
        VERIFY_NEAR(*s.document().shown().seenJoint(s.scene(), 0)->from, (Vec2{500, 300}), 1e-9);
        VERIFY_NEAR(s.ball(0).centre, (Vec2{500, 300}), 1e-6);
    }

    void aPressOnAJointEndsWhenTheRunPassesItsDeletion() {
        Session s(pendulum(Joint::Type::Rod, 0));
        s.seek(1);
        s.click({400, 200});
        s.trigger("delete");
        s.seek(0.9);
        s.keys("Space");
        s.press({400, 100});
        s.wait(20);
        s.move({300, 100});
        s.release({300, 100});
        QVERIFY(s.scene().settings.joints.empty() && s.editor.playback.time() > 1);
    }

    void aStringThatIsCutInARunLetsItsBallFly() {
        Session s(pendulum(Joint::Type::String, 60));
        s.seek(0.5);
        const Ball cut = s.ball(0);
        s.click((cut.centre + Vec2{400, 100}) / 2);
        s.trigger("delete");
        s.seek(0.75);
        VERIFY_NEAR(s.ball(0).centre, (cut.centre + cut.velocity / 4 + Vec2{0, 980 / 32.0}), 1e-9);
        s.seek(0.25);
        QVERIFY(s.document().shown().seenJoint(s.scene(), 0));
    }

    void aJointThatIsMadeInARunHoldsFromThere() {
        Session s(sceneOf({Ball{{300, 200}, 10, {100, 0}}}));
        s.seek(1);
        s.keys("Shift+J");
        s.drag({400, 200}, {400, 300});
        s.seek(1 + std::numbers::pi / 2);
        VERIFY_NEAR(s.ball(0).centre, (Vec2{500, 300}), 1e-9);
        QVERIFY(s.scene().shapes == sceneOf({Ball{{300, 200}, 10, {100, 0}}}).shapes);
    }

    void anEndThatIsMovedInARunLeavesTheStartAlone() {
        const Scene scene = pendulum(Joint::Type::Rod, 60);
        Session s(scene);
        s.seek(0.5);
        const Vec2 bob = s.ball(0).centre;
        s.drag({400, 100}, {300, 50});
        s.settle();
        VERIFY_NEAR(s.ball(0).centre, bob, 1e-9);
        VERIFY_NEAR(s.widget<QLineEdit>("From x").toolTip().section(": ", 1).section('<', 0, 0).toDouble(),
                    bob.x, 1e-4);
        s.seek(1);
        VERIFY_NEAR(length(s.ball(0).centre - Vec2{300, 50}), length(bob - Vec2{300, 50}), 1e-9);
        QVERIFY(s.scene().shapes == scene.shapes);
    }

    void whatHasStuckIsPosedAsOne() {
        Session s;
        s.trigger("ballistic-pendulum");
        s.seek(0.15);
        const Vec2 block = s.document().shown().body(2)->position;
        const Vec2 apart = s.ball(3).centre - block;
        s.drag(block, block + Vec2{0.3, -0.1});
        s.seek(0.2);
        QVERIFY(s.document().shown().body(2)->position.x > block.x + 0.3);
        VERIFY_NEAR(s.ball(3).centre - s.document().shown().body(2)->position, apart, 1e-6);
    }

    void aJointThatTearsIsNamed() {
        Scene scene = pendulum(Joint::Type::Rod, 0);
        scene.shapes.push_back(
            {.id = "crane", .geometry = Circle{{400, 400}, 10}, .drive = Drive{.velocity = {0, 50}}});
        scene.settings.joints.push_back({.id = "tow", .a = "a", .b = "crane"});
        Session s(scene);
        s.seek(1);
        VERIFY_HAS(noticeOf(s), "The joint tow tore");
        QVERIFY(!s.document().shown().seenJoint(s.scene(), 1));
    }

    void aHitThatSticksToAHingedBarKeepsTheMomentumAboutTheHinge() {
        // The ball's line passes the hinge at 150.
        Scene scene = sceneOf({Ball{{290, 250}, 5, {100, 0}}, Rect{395, 100, 10, 200}});
        scene.shapes[0].sticky = true;
        scene.shapes[1].body = RigidBody{};
        scene.settings.joints = {{.id = "j", .type = Joint::Type::Hinge, .a = "b", .from = Vec2{400, 100}}};
        Session s(scene);
        press(s, "Ctrl+.");
        VERIFY_HAS(s.explanation(), "Angular momentum about the mount");
        VERIFY_HAS(s.explanation(), "total (kg·px²/s) -15000 -15000");
    }

    void scrubbingBackPartsWhatHasStuck() {
        Session s(stickyPucks());
        s.seek(2);
        QCOMPARE(s.document().shown().jointChanges().stuck.size(), 1U);
        s.seek(0.5);
        QVERIFY(s.document().shown().jointChanges().stuck.empty() && velocityIn(s, 1) == Vec2{});
    }

    void whatHasStuckStaysSoThroughAnEditAndInAKeptState() {
        Session s(stickyPucks());
        s.seek(2);
        s.keys("R");
        s.drag({50, 50}, {90, 90});
        s.seek(3);
        VERIFY_NEAR(length(s.ball(0).centre - s.ball(1).centre), 50.0, 1e-9);
        s.editor.commands.keepState();
        QVERIFY(s.scene().settings.joints.at(0).type == Joint::Type::Weld && !s.scene().shapes[0].sticky);
        s.seek(1);
        VERIFY_NEAR(length(s.ball(0).centre - s.ball(1).centre), 50.0, 1e-9);
    }

    void aKeptStateKeepsTheJointsLengths() {
        Session s(slackString(0));
        s.seek(0.5);
        s.editor.commands.keepState();
        press(s, "Ctrl+.");
        VERIFY_NEAR(s.editor.playback.time(), 0.5, 1e-9);
    }

    void aStringThatGoesTautIsExplained() {
        Session s(slackString(0.5));
        press(s, "Ctrl+.");
        for (const char* part :
             {"The string of a goes taut at 1 s.", "speed u at which its ends part 60 px/s",
              "impulse = (1 + e)·m·u 90 kg·px/s", "energy lost = ½·m·u²·(1 − e²) 1350",
              "a along the string 60 -30", "a across it -80 -80"})
            VERIFY_HAS(s.explanation(), part);
    }

    void aHitThatSticksIsExplained() {
        Session s(stickyPucks());
        press(s, "Ctrl+.");
        // L = μ v b = 1800, and I = μ 50² + 625 + 312.5, with μ = 2/3. That leaves 5400 + 622.08 of 8100.
        for (const char* part : {"a hits b at 1 s, and sticks.", "(m₁ + m₂) (px/s) (60, 0)", "x 180 180",
                                 "1800 1800", "8100 6022", "25.65 %"})
            VERIFY_HAS(s.explanation(), part);
    }

    void aSelectedSpringShowsHookesLaw() {
        Scene scene = pendulum(Joint::Type::Spring, 0);
        scene.settings.joints[0].length = 150;
        scene.settings.joints[0].stiffness = 4;
        Session s(scene);
        s.click({400, 200});
        VERIFY_HAS(s.explanation(), "force = k·x 200");
        VERIFY_HAS(s.explanation(), "energy = ½·k·x² 5000");
    }

    void tensionLengthAndTheEnergyInSpringsArePlotted() {
        // It is let go at the spring's length, so the stretch is (m g / k) (1 - cos 10 t).
        Scene scene = pendulum(Joint::Type::Spring, 0);
        scene.settings.joints[0].stiffness = 100;
        scene.settings.view = View{.plots = {"tension", "energy"}, .workspace = "lab"};
        Session s(scene);
        emit s.editor.file.opened();
        s.seek(1);
        const auto curveOf = [&](Quantity quantity, const QString& name) {
            const Plot plot = plotOf(quantity, s.editor.playback.frame(), s.scene(), {}, 5);
            return std::ranges::find(plot.curves, name, &Curve::name)->points;
        };
        const auto stretchAt = [](const QPointF& point) { return 9.8 * (1 - std::cos(10 * point.x())); };
        QVERIFY(curveOf(Quantity::Tension, "j").size() >= 60);
        for (const QPointF& point : curveOf(Quantity::Tension, "j"))
            VERIFY_NEAR(point.y(), 100 * stretchAt(point), 1e-6);
        for (const QPointF& point : curveOf(Quantity::Length, "j"))
            VERIFY_NEAR(point.y(), 200 + stretchAt(point), 1e-9);
        for (const QPointF& point : curveOf(Quantity::Energy, "in springs"))
            VERIFY_NEAR(point.y(), 50 * square(stretchAt(point)), 1e-6);
    }

    void theTablesTotalHasTheEnergyInSprings() {
        Session s;
        s.trigger("recoil");
        VERIFY_HAS(rowOf(s, "Table", 2), "Springs|||||||1.5|1.5|");
        VERIFY_HAS(rowOf(s, "Table", 0), "|0|7.38|7.38|");
        s.seek(1);
        VERIFY_HAS(rowOf(s, "Table", 0), "|1.5|5.88|7.38|");
    }

    void jointsThatCannotBeMetAreNamedAtPlay() {
        Scene scene = pendulum(Joint::Type::Rod, 0);
        scene.settings.joints.push_back({.id = "short", .a = "a", .to = Vec2{400, 550}, .length = 20});
        Session s(scene);
        s.keys("Space");
        s.wait(2);
        VERIFY_HAS(noticeOf(s), "cannot be met");
        QVERIFY(!s.editor.playback.isPlaying());
    }
};

CAROM_TEST_SUITE(JointRunsTest)
#include "joint_runs_test.moc"
