#include "panels/chart.h"
#include "support/session.h"

#include <carom/scene_file.h>

#include <QLabel>
#include <QLineEdit>
#include <QSlider>
#include <QTableView>

using namespace carom;
using namespace carom::test;

namespace {

/// The ball meets the wall at t = 2.
Scene ballAndWall() {
    return sceneOf({Ball{{100, 300}, 20, {120, 0}}, Rect{360, 200, 60, 200}});
}

} // namespace

class PlaybackTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { isolateApplication(); }

    void steppingNeverChangesTheScene() {
        Session s(ballAndWall());
        press(s, "., ., .");
        VERIFY_NEAR(s.ball(0).centre.x, 106.0, 1e-12);
        QCOMPARE(s.widget<QLabel>("Frame and time").text(), "frame 3 · 0.0500 s");
        press(s, ",");
        VERIFY_NEAR(s.ball(0).centre.x, 104.0, 1e-12);
        QVERIFY(s.scene() == ballAndWall() && !s.window.isWindowModified());
        press(s, "Ctrl+R");
        QCOMPARE(s.ball(0).centre.x, 100);
    }

    void scrubbingAndJumpingToHits() {
        Session s(ballAndWall());
        auto& slider = s.widget<QSlider>("Timeline");
        QTest::mouseClick(&slider, Qt::LeftButton, {}, slider.rect().center());
        s.settle();
        VERIFY_NEAR(s.editor.playback.time(), 5.0, 0.05);
        s.window.canvas().setFocus();
        press(s, "Ctrl+,");
        VERIFY_NEAR(s.editor.playback.time(), 2 + 320.0 / 120, 1e-12);
        press(s, "Ctrl+,");
        VERIFY_NEAR(s.editor.playback.time(), 2.0, 1e-12);
        QCOMPARE(s.document().shown().contacts().relationOf(1), Relation::Touching);
        press(s, "Ctrl+., Ctrl+7");
        const QAbstractItemModel& log = *s.widget<QTableView>("Events").model();
        QCOMPARE(log.rowCount(), 2);
        QCOMPARE(log.index(1, 1).data(), "a hit the left side");
    }

    void pausesOnTheSelectedBallsHit() {
        Session s(ballAndWall());
        s.click({100, 300});
        s.keys("Shift+H, Ctrl+Up, Ctrl+Up, Space");
        QVERIFY(s.editor.playback.isPlaying());
        s.wait(40); // At four times the speed, that is past the hit.
        QVERIFY(!s.editor.playback.isPlaying());
        VERIFY_NEAR(s.editor.playback.time(), 2.0, 1e-12);
    }

    void editsMidRunHoldFromNow() {
        Session s(ballAndWall());
        s.seek(1);
        s.drag({390, 300}, {330, 300}, Qt::ControlModifier);
        s.settle();
        s.seek(2);
        VERIFY_NEAR(s.ball(0).centre, (Vec2{220, 300}), 1e-9);
        s.drag({220, 300}, {220, 100}, Qt::ControlModifier);
        s.type("Gravity y", "100");
        s.settle();
        s.seek(3);
        VERIFY_NEAR(s.ball(0).centre, (Vec2{100, 150}), 1e-9);
        QVERIFY(s.scene().shapes[0] == ballAndWall().shapes[0]);
        s.seek(0.5);
        s.seek(3);
        const Ball kept = s.ball(0);
        VERIFY_NEAR(kept.centre, (Vec2{100, 150}), 1e-9);
        press(s, "Ctrl+K");
        QVERIFY(s.scene().shapes[0].geometry == Geometry(kept) && s.editor.playback.time() == 0);
        press(s, "Ctrl+Z");
        QVERIFY(s.shown(0) == ballAndWall().shapes[0].geometry);
    }

    void anEditInARunIsUndoneAfterOneFromBeforeTheRun() {
        Session s(ballAndWall());
        s.type("Gravity x", "0.5");
        s.seek(1);
        const Ball before = s.ball(0);
        s.drag(before.centre, before.centre - Vec2{0, 100}, Qt::ControlModifier);
        s.settle();
        press(s, "Ctrl+Z");
        QVERIFY(s.editor.playback.time() == 1 && s.ball(0) == before);
    }

    void undoPutsABallBackInTheRun() {
        Session s(ballAndWall());
        s.keys("T");
        s.seek(1);
        s.drag({220, 300}, {220, 100}, Qt::ControlModifier);
        press(s, "Ctrl+Z");
        VERIFY_NEAR(s.ball(0).centre, (Vec2{220, 300}), 1e-9);
        press(s, "Del, Ctrl+Z");
        VERIFY_NEAR(s.ball(0).centre, (Vec2{220, 300}), 1e-9);
        QCOMPARE(s.editor.playback.time(), 1.0);
        // Back at the start, an edit is the scene's again.
        s.seek(0);
        s.drag({100, 300}, {100, 200}, Qt::ControlModifier);
        QVERIFY(s.scene().shapes[0].geometry == Geometry(Ball{{100, 200}, 20, {120, 0}}));
    }

    void aBallIsFlungTheWayTheHandMoved() {
        Session s(sceneOf({Ball{{200, 300}, 20}}));
        s.keys("Space");
        s.wait(2);
        s.press({200, 300}, Qt::ControlModifier);
        for (int tick = 1; tick <= 10; ++tick) {
            s.wait(1);
            s.move({200.0 + 5 * tick, 300.0 - 10 * tick}, Qt::ControlModifier);
        }
        s.release({250, 200}, Qt::ControlModifier);
        VERIFY_NEAR(s.ball(0).velocity, (Vec2{300, -600}), 1e-9);
        QVERIFY(!s.window.isWindowModified());
    }

    void playKeepsToTheClock() {
        Session s(ballAndWall());
        s.keys("Space");
        s.wait(30);
        VERIFY_NEAR(s.editor.playback.time(), 0.5, 1.0 / 60);
        s.keys("Space");
        const double paused = s.editor.playback.time();
        s.wait(30);
        QCOMPARE(s.editor.playback.time(), paused);
    }

    void aShapeKeepsItsMotionThroughEditsOfTheList() {
        Session s(
            sceneOf({Rect{0, 0, 9, 9}, Ball{{100, 100}, 10, {60, 0}, 3}, Ball{{100, 300}, 20, {0, 60}}}));
        s.seek(1);
        press(s, "J, Del, J, ]");
        s.type("Radius", "15");
        s.seek(2);
        QCOMPARE(s.scene().shapes[1].id, "b");
        QVERIFY(s.shown(0) == Geometry(Ball{{100, 420}, 20, {0, 60}}));
        QVERIFY(s.shown(1) == Geometry(Ball{{220, 100}, 15, {60, 0}, 3}));
        QVERIFY(s.scene().shapes[1].geometry == Geometry(Ball{{100, 100}, 15, {60, 0}, 3}));
    }

    void thePastIsShownAsItWas() {
        Session s(twoBalls());
        s.seek(1.5);
        s.document().selection().set({0});
        s.type("Mass", "7");
        s.type("Name", "heavy");
        s.document().selection().set({1});
        press(s, "Del");
        s.seek(0.5);
        QVERIFY(s.scene().shapes.size() == 2 && s.document().saved().shapes.size() == 1);
        QCOMPARE(s.pixelAt({440, 340}).red() < 100, true);
        s.click({300, 300});
        QCOMPARE(s.widget<QLineEdit>("Mass").text(), "2");
        QCOMPARE(s.widget<QLineEdit>("Name").text(), "heavy");
        // A colour changes nothing in the run, so the later edits stay.
        s.type("Colour", "#123456");
        s.seek(2);
        QVERIFY(s.scene().shapes.size() == 1 && s.scene().shapes[0].color == "#123456");
        QCOMPARE(s.widget<QLineEdit>("Mass").text(), "7");
        s.seek(0.5);
        QVERIFY(s.editor.file.saveTo(s.folder.filePath("s.carom")));
        QCOMPARE(loadScene(toPath(s.folder.filePath("s.carom"))).scene.shapes.size(), 1U);
        press(s, "Ctrl+R");
        QCOMPARE(s.scene().shapes.size(), 1U);
    }

    void anEditInThePastReplacesLaterOnesUntilItIsUndone() {
        Session s(twoBalls());
        s.seek(1.5);
        press(s, "K, Del");
        s.seek(3);
        const Ball alone = s.ball(0);
        s.seek(0.5);
        s.type("Gravity y", "10");
        s.settle();
        VERIFY_HAS(s.widget<QLabel>("Notice").text(), "without the edits that came later");
        QVERIFY(s.document().saved().shapes == twoBalls().shapes);
        press(s, "Ctrl+Z");
        QVERIFY(s.editor.playback.time() == 0.5 && s.scene() == twoBalls() && s.selection().empty());
        s.seek(3);
        QVERIFY(s.scene().shapes.size() == 1 && s.ball(0) == alone);
    }

    void aBallMovedInThePastLeavesTheSavedSceneAlone() {
        Session s(ballAndWall());
        s.seek(1);
        press(s, "K, Del");
        s.seek(0.5);
        s.press({160, 300});
        for (const double y : {280, 250}) {
            s.move({160, y}, Qt::ControlModifier);
            s.settle();
        }
        s.release({160, 250}, Qt::ControlModifier);
        s.seek(3);
        VERIFY_NEAR(s.ball(0).centre, (Vec2{220, 250}), 1e-9);
        QVERIFY(s.scene().shapes.size() == 2 && s.document().saved().shapes.size() == 1);
    }

    void aNameGivenInThePastChangesNothingElse() {
        Scene scene = twoBalls();
        scene.settings.simulation = {.fps = 5, .bounce = BounceMode::Contact};
        Session s(scene);
        s.seek(1);
        s.document().edit({}, {.removed = {1}, .settings = Settings{}});
        s.seek(0.4);
        s.document().selection().set({1});
        s.type("Name", "late");
        VERIFY_HAS(s.widget<QLabel>("Notice").text(), "has deleted");
        s.document().selection().set({0});
        s.type("Name", "early");
        QVERIFY(s.document().saved().settings == Settings{} &&
                s.document().saved().shapes.at(0).name == "early");
    }

    void aDragThatBeganBeforeTheRunIsUndoneAtItsStart() {
        Session s(ballAndWall());
        s.press({390, 300});
        s.move({390, 100});
        s.keys("Space");
        s.wait(5);
        s.move({390, 90});
        s.release({390, 90});
        press(s, "Ctrl+Z");
        s.seek(3);
        VERIFY_NEAR(s.ball(0).centre.x, 220.0, 1e-9);
    }

    void undoGoesBackToAStateThatExisted() {
        Session s(twoBalls());
        s.seek(3);
        const std::vector<Body> untouched = s.document().shown().bodies();
        s.seek(0.5);
        const std::vector<Body> before = s.document().shown().bodies();
        s.drag({300, 300}, {360, 330}, Qt::ControlModifier);
        s.seek(3);
        const std::vector<Body> edited = s.document().shown().bodies();
        press(s, "Ctrl+Z");
        QVERIFY(s.editor.playback.time() == 0.5 && s.document().shown().bodies() == before);
        s.seek(3);
        QVERIFY(s.document().shown().bodies() == untouched && edited != untouched);
        press(s, "Ctrl+Y");
        QCOMPARE(s.editor.playback.time(), 0.5);
        s.seek(3);
        QVERIFY(s.document().shown().bodies() == edited);

        // An edit from before the run is undone at the start.
        press(s, "Ctrl+R");
        s.type("Gravity y", "10");
        s.seek(2);
        press(s, "Ctrl+Z");
        QVERIFY(s.editor.playback.time() == 0 && s.scene() == twoBalls());
    }

    void theLastBallEndsThePlay() {
        Scene scene = sceneOf({Ball{{790, 300}, 5, {600, 0}}});
        scene.settings.simulation.edges.modes.fill(EdgeMode::Remove);
        Session s(scene, std::make_unique<Clock>()); // The one test that shows the wall clock to tick.
        s.keys("Ctrl+7, F6, Space");
        VERIFY_SOON(!s.editor.playback.isPlaying());
        QCOMPARE(s.widget<QTableView>("Events").model()->index(1, 1).data(), "All free shapes are gone");
    }

    void aHeavySceneSaysSoAndPauses() {
        Session s(sceneOf({Ball{{100, 300}, 10, {1e12, 3e11}}}));
        s.keys("Space");
        // A second passes, in which the worker cannot finish its first frame.
        for (int tick = 0; tick < 60; ++tick)
            dynamic_cast<ManualClock&>(*s.editor.clock).tick();
        VERIFY_HAS(s.widget<QLabel>("Pace").text(), "Too heavy");
        VERIFY_SOON(s.editor.playback.time() > 0);
        press(s, "Space");
        QVERIFY(s.editor.playback.time() > 0 && s.editor.playback.time() < 1);
        QCOMPARE(s.editor.playback.frame()->log.size(), 500U);
    }

    void trailsGhostsAndPlots() {
        Session s(sceneOf({Ball{{780, 100}, 10, {1800, 1200}}}));
        press(s, "M, Ctrl+8, F6, .");
        const Frame& frame = *s.editor.playback.frame();
        VERIFY_NEAR(frame.own.trails[0].points[1].position, (Vec2{790, 320.0 / 3}), 1e-9);
        VERIFY_NEAR(frame.marks[0].point, (Vec2{800, 320.0 / 3}), 1e-9);
        // Precise is on the path, two thirds of a frame late. Rough is 20 px from the true ball, along x.
        const Vec2 way = unit({-1800, 1200});
        QCOMPARE(frame.ghosts[0].error.value().distance, 0.0);
        VERIFY_NEAR(frame.ghosts[0].error.value().lag, 2.0 / 180, 1e-12);
        VERIFY_NEAR(frame.ghosts[1].error.value().distance, 20 * way.y, 1e-9);
        VERIFY_NEAR(frame.ghosts[1].error.value().lag, -20 * way.x / std::hypot(1800, 1200), 1e-12);
        QCOMPARE(s.window.findChild<Chart*>()->plot().curves.at(2).points.back(),
                 QPointF(1.0 / 60, (1800.0 * 1800 + 1200 * 1200) / 2));
    }
};

CAROM_TEST_SUITE(PlaybackTest)
#include "playback_test.moc"
