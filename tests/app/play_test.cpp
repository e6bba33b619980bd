// Spin and moving obstacles in the window: editing them, and playing with them.
#include "drawing/overlays.h"
#include "support/session.h"

#include <carom/scene_file.h>

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

using namespace carom;
using namespace carom::test;

namespace {

/// The ball stands 150 to the right of the paddle.
Scene paddleAndBall() {
    return sceneOf({Rect{200, 200, 30, 200}, Ball{{400, 300}, 20}});
}

/// The paddle goes 2 a frame while a key is down.
Scene keyedPaddle() {
    Scene scene = paddleAndBall();
    scene.shapes[0].drive = Drive{
        .kind = Drive::Kind::Shuttle, .offset = {120, 0}, .period = 2, .key = "right", .reverseKey = "r"};
    return scene;
}

double leftOf(const Session& s, Index shape) {
    return bounds(s.shown(shape)).min.x;
}

Vec2 pathEndOf(Session& s, Index shape) {
    return shownPathOf(s.scene(), s.document().shown(), shape, s.window.canvas().camera()).at(1);
}

} // namespace

class PlayTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { isolateApplication(); }

    void aDraggedObstacleBatsTheBallAndLeavesTheScene() {
        Session s(paddleAndBall());
        s.keys("Space");
        s.wait(3);
        s.press({215, 300});
        s.move({455, 300}); // Right through the ball, in one frame.
        s.wait(1);
        s.release({455, 300});
        VERIFY_NEAR(s.ball(1).velocity, (Vec2{2 * 240 * 60, 0}), 1e-6);
        VERIFY_NEAR(leftOf(s, 0), 440.0, 1e-6);
        QVERIFY(s.scene() == paddleAndBall() && !s.window.isWindowModified());
        s.wait(20);
        const Ball played = s.ball(1);
        const double time = s.editor.playback.time();
        s.seek(0.02);
        QCOMPARE(leftOf(s, 0), 200.0);
        s.seek(time);
        QVERIFY(s.ball(1) == played);
        s.keys("Ctrl+R");
        QCOMPARE(leftOf(s, 0), 200.0);
    }

    void aPistonStaysTightUnderAHandThatWavers() {
        Session s(sceneOf({Rect{600, 0, 40, 600}, Ball{{100, 10}, 5, {400, 0}}}));
        s.keys("Space");
        s.drag({620, 300}, {420, 330});
        s.wait(60);
        VERIFY_NEAR(bounds(s.shown(0)).min, (Vec2{400, 0}), 1e-6);
        QVERIFY(s.ball(1).centre.x < 400);
    }

    void aPaddleWaitsAtTheEndOfItsPathForThePointer() {
        Session s(keyedPaddle());
        s.keys("Space");
        s.wait(3);
        s.press({215, 300});
        for (const auto& [pointer, left] : {std::pair{20.0, 80.0}, {60.0, 80.0}, {115.0, 100.0}}) {
            s.move({pointer, 330});
            s.wait(3);
            VERIFY_NEAR(bounds(s.shown(0)).min, (Vec2{left, 200}), 1e-6);
        }
        s.release({115, 330});
    }

    void boundKeysPlayAndAreNoShortcutsMeanwhile() {
        Session s(keyedPaddle());
        s.click({215, 300});
        s.keys("Space");
        hold(s, Qt::Key_Right, 10);
        s.wait(5);
        VERIFY_NEAR(leftOf(s, 0), 220.0, 1e-9);
        s.keys("R"); // A tap between two frames counts for one.
        s.wait(5);
        VERIFY_NEAR(leftOf(s, 0), 218.0, 1e-9);
        QVERIFY(s.scene() == keyedPaddle() && s.window.toolbox().active() == toolKinds()[0].name);
        s.keys("Space, Ctrl+R, Right");
        QCOMPARE(leftOf(s, 0), 201.0);
    }

    void aGameIsReplayedUntilThePlayerTakesOver() {
        Session s(keyedPaddle());
        s.keys("Space");
        hold(s, Qt::Key_Right, 30);
        s.wait(10);
        s.seek(10.0 / 60);
        s.keys("Space");
        s.wait(5);
        VERIFY_NEAR(leftOf(s, 0), 230.0, 1e-9);
        hold(s, Qt::Key_R, 5);
        s.wait(30);
        VERIFY_NEAR(leftOf(s, 0), 220.0, 1e-9);
    }

    void anEditEndsAKeyThatTheRecordHadDown() {
        Session s(keyedPaddle());
        s.keys("Space");
        hold(s, Qt::Key_Right, 30);
        s.seek(10.0 / 60);
        s.type("Restitution", "0.5");
        s.settle();
        s.keys("Space");
        s.wait(10);
        VERIFY_NEAR(leftOf(s, 0), 220.0, 1e-9);
        s.answer("OK");
        s.trigger("export-replay");
        VERIFY_HAS(s.message, "cannot be exported as a replay");
    }

    void aDragBeforeALaterEditMovesTheRightShape() {
        Scene scene = sceneOf(
            {Ball{{700, 100}, 10}, Circle{{700, 100}, 30}, Rect{200, 200, 30, 200}, Ball{{400, 500}, 20}});
        scene.shapes[1].sensor = true;
        scene.shapes[1].pocket = Pocket::Remove;
        Session s(scene);
        s.seek(2);
        s.type("Restitution", "0.5");
        s.seek(1);
        s.keys("Space");
        s.drag({215, 300}, {265, 300});
        s.wait(3);
        VERIFY_NEAR(leftOf(s, 2), 250.0, 1e-6);
        QVERIFY(s.ball(3).centre == (Vec2{400, 500}));
    }

    void anExportedReplayPlaysTheSameGame() {
        Scene scene = keyedPaddle();
        std::get<Ball>(scene.shapes[1].geometry).velocity = {-300, 40};
        Session s(scene);
        s.keys("M, Space");
        hold(s, Qt::Key_Right, 40);
        s.drag({295, 300}, {265, 340});
        s.wait(20);
        s.chooseFile(s.folder.filePath("game.carom"));
        s.trigger("export-replay");
        const Scene replay = loadScene(toPath(s.folder.filePath("game.carom"))).scene;
        Simulation again(replay);
        again.advanceTo(s.editor.playback.time());
        QVERIFY(again.count(EventKind::Shape) > 0 && again.balls().at(0).position == s.ball(1).centre);
        QVERIFY(geometryAt(replay.shapes[0], again.obstacles().at(0)) == s.shown(0));
        // The other modes' ghosts get the input too.
        for (const ModeResult& ghost : s.editor.playback.frame()->ghosts)
            VERIFY_NEAR(ghost.poses.at(0).motion.position, (Vec2{50, 0}), 1e-6);
        s.document().load(replay);
        s.widget<QPushButton>("Clear the recorded input").click();
        QVERIFY(s.scene() == scene);
    }

    void scrubbingBackRestoresABrick() {
        Scene scene = sceneOf({Ball{{100, 300}, 10, {100, 0}}, Rect{210, 250, 60, 100}});
        scene.shapes[1].hits = 1;
        Session s(scene);
        const QColor brick = s.pixelAt({253, 273});
        s.seek(1.5);
        QVERIFY(!s.document().shown().isSeen(1) && s.pixelAt({253, 273}) != brick);
        s.seek(0.5);
        QCOMPARE(s.pixelAt({253, 273}), brick);
        s.seek(1.5);
        s.keys("Ctrl+K");
        QCOMPARE(s.scene().shapes.size(), 1U);
    }

    void theSpinHandleWindsUpABall() {
        Session s(paddleAndBall());
        s.click({400, 300});
        const double seconds = s.editor.preferences.options().arrowSeconds;
        s.press(SpinArc::of(*s.document().shown().body(1), s.window.canvas().camera(), seconds).handle);
        for (const Vec2 way : {Vec2{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 0}})
            s.move(Vec2{400, 300} + way * 60);
        s.release({460, 300});
        VERIFY_NEAR(s.ball(1).spin * seconds, 450.0, 1.0);
        // Its mark points right at first, and down after a quarter turn.
        const QColor plain = s.pixelAt({400, 311});
        QVERIFY(s.pixelAt({411, 300}) != plain);
        s.seek(90 / s.ball(1).spin);
        QVERIFY(s.pixelAt({411, 300}) == plain && s.pixelAt({400, 311}) != plain);
    }

    void aDriveIsChosenDraggedAndCarriedAlong() {
        Session s(paddleAndBall());
        s.click({215, 250});
        s.window.panels().bringForward(PanelId::Properties);
        QVERIFY(!s.widget<QLineEdit>("Offset x").isVisible() && !s.widget<QLineEdit>("Inertia").isVisible());
        s.widget<QPushButton>("Moving").click();
        QVERIFY(s.widget<QLineEdit>("Offset x").isVisible() && !s.widget<QLineEdit>("Pivot x").isVisible());
        s.drag(pathEndOf(s, 0), {295, 360});
        QVERIFY(s.scene().shapes[0].drive->offset == (Vec2{80, 60}));
        activate(s, "Motion", "Swings");
        s.drag({215, 300}, {216, 398});
        QVERIFY(s.scene().shapes[0].drive->pivot == (Vec2{215, 400}));
        const Vec2 end = pathEndOf(s, 0);
        s.drag(end, Vec2{215, 400} + rotated(end - Vec2{215, 400}, direction(-15)));
        QCOMPARE(s.scene().shapes[0].drive->swing, 45.0);
        s.drag({215, 250}, {115, 250}, Qt::ControlModifier);
        s.trigger("flip-down");
        QVERIFY(s.scene().shapes[0].drive->pivot == (Vec2{115, 200}) &&
                s.scene().shapes[0].drive->swing == -45);
        s.type("x", "150");
        QVERIFY(s.scene().shapes[0].drive->pivot == (Vec2{165, 200}));
        s.document().history().setIndex(0);
        QVERIFY(s.scene() == paddleAndBall());
    }

    void aPausedEditOfAMoverChangesItsDrawnPose() {
        Scene scene = paddleAndBall();
        scene.shapes[0].drive = Drive{.kind = Drive::Kind::Spin, .spin = 90};
        Session s(scene);
        s.seek(1);
        s.click({150, 300});
        s.type("Own friction", "0.5");
        QVERIFY(s.scene().shapes[0].geometry == scene.shapes[0].geometry);
        s.drag({150, 300}, {150, 250}, Qt::ControlModifier);
        s.settle();
        VERIFY_NEAR(bounds(s.shown(0)).min, (Vec2{115, 235}), 1e-9);
        VERIFY_NEAR(anchorOf(s.scene().shapes[0].geometry), (Vec2{200, 150}), 1e-9);
        s.keys("Ctrl+Z");
        s.settle();
        VERIFY_NEAR(bounds(s.shown(0)).min, (Vec2{115, 285}), 1e-9);
    }

    void aPathKeepsItsStartWhenItsEndIsDraggedInARun() {
        Scene scene = paddleAndBall();
        scene.shapes[0].drive = Drive{.kind = Drive::Kind::Shuttle, .offset = {-100, 0}, .period = 4};
        Session s(scene);
        s.seek(0.5);
        s.click({190, 250});
        s.press(pathEndOf(s, 0));
        for (const Vec2 end : {Vec2{75, 300}, {55, 300}}) {
            s.move(end);
            s.settle();
        }
        s.release({55, 300});
        QVERIFY(s.scene().shapes[0].geometry == scene.shapes[0].geometry);
        QVERIFY(s.scene().shapes[0].drive->offset == (Vec2{-160, 0}));
    }

    void aSwingsSweepIsShownWhereADragLeftIt() {
        Scene scene = paddleAndBall();
        scene.shapes[0].drive = Drive{.kind = Drive::Kind::Swing, .swing = 30, .key = "z"};
        Session s(scene);
        const Vec2 end = pathEndOf(s, 0);
        s.keys("Space");
        s.drag({215, 250}, {165, 270});
        s.wait(3);
        VERIFY_NEAR(pathEndOf(s, 0), (end + Vec2{-50, 20}), 1e-6);
    }

    void aRefusedMotionIsNotLeftInItsBox() {
        Scene scene = paddleAndBall();
        scene.settings.simulation.edges.modes.fill(EdgeMode::Periodic);
        Session s(scene);
        s.click({215, 250});
        s.window.panels().bringForward(PanelId::Properties);
        s.widget<QPushButton>("Moving").click();
        activate(s, "Motion", "Glides");
        VERIFY_HAS(s.widget<QLabel>("Notice").text(), "periodic side");
        QCOMPARE(s.widget<QComboBox>("Motion").currentText(), "Shuttles");
    }

    void frictionAndAMoversWorkAreExplained() {
        Scene scene = sceneOf({Ball{{100, 490}, 10, {70, 100}, 1, 0, 0, 0.4}, Rect{0, 550, 800, 50}});
        scene.settings.simulation.friction = 0.5;
        scene.shapes[1].drive = Drive{.kind = Drive::Kind::Glide, .velocity = {0, -25}};
        Session s(scene);
        s.keys("Ctrl+.");
        s.settle();
        // The slip of 70 ends with an impulse of 70 / 3.5, and the floor does 25 × 250 of work.
        for (const char* words :
             {"ends the slip", "friction's impulse Q 20 ", "Spin (°/s)", "286.5", "work done by b 6250"})
            VERIFY_HAS(s.explanation(), words);
    }

    void settingsThatCannotWorkTogetherAreRefused() {
        Session s(paddleAndBall());
        s.window.panels().bringForward(PanelId::Simulation);

        s.type("Friction", "0.2");
        s.type("Table drag", "50");
        s.type("Gravity y", "980");
        QVERIFY(s.scene().settings.simulation.gravity == Vec2{});
        VERIFY_HAS(s.widget<QLabel>("Notice").text(), "“Table drag” is for a table");
    }
};

CAROM_TEST_SUITE(PlayTest)
#include "play_test.moc"
