// Bodies in the Explain panel, the tables and the plots.
#include "recording/plot.h"
#include "support/body_scenes.h"
#include "support/session.h"

#include <QTableView>

using namespace carom;
using namespace carom::test;

class BodyHitsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { isolateApplication(); }

    void aRodsHitIsWorkedOut() {
        Session s(ballAndRod());
        press(s, "Ctrl+.");
        for (const char* words :
             {"a hits b at 1 s", "contact point (425, 285)", "inertia I (kg·px²) 50 3750",
              "arm r (px) (0, 10) (25, -15)", "lever r×n (px) 0 25", "closing speed u at the point 100 px/s",
              "1/m₁ + 1/m₂ + (r₁×n)²/I₁ + (r₂×n)²/I₂", "(1 + 0.5)·100", "1/1 + 1/2 + 0 + 25²/3750",
              "impulse J 90 kg·px/s", "energy lost = ½·J·u·(1 − e) 2250", "momentum y (kg·px/s) 100 100",
              "contact point before after of travel 0 -2250 of spin 0 2250 total (kg·px²/s) 0 0",
              "of travel 5000 2075 of spin 0 675 total (kg·px²/s²) 5000 2750"})
            VERIFY_HAS(s.explanation(), words);
    }

    void aBodyThatCannotTurnHasNoTermForTurning() {
        Scene scene = ballAndRod();
        scene.shapes[1].body = RigidBody{.mass = 2, .turns = false};
        Session s(scene);
        press(s, "Ctrl+.");
        VERIFY_HAS(s.explanation(), "b cannot turn");
        VERIFY_HAS(s.explanation(), "1/1 + 1/2 + 0 impulse J 100 ");
    }

    void aBumpersKickIsInTheFormula() {
        Scene scene = boxOnItsCorner();
        scene.settings.world.height = 700;
        scene.shapes.push_back({.id = "bumper", .geometry = Rect{0, 600, 800, 50}, .kick = 30});
        Session s(scene);
        press(s, "Ctrl+.");
        for (const char* words : {"(1 + 0.5)·100 + 30", "1/1 + 14²/833.3", "impulse J 145.7 "})
            VERIFY_HAS(s.explanation(), words);
    }

    void aRoughFlatLandingHasNoLeverInItsFormula() {
        Scene scene = sceneOf({Rect{60, 440, 80, 60}}, {}, 0.5);
        scene.shapes[0].body = RigidBody{.mass = 2, .velocity = {300, 100}};
        scene.settings.simulation.friction = 0.2;
        Session s(scene);
        press(s, "Ctrl+.");
        // The impulse acts μ times half the height ahead of the centre.
        for (const char* words :
             {"lever r×n 6 px", "the levers drop out", "1/2 impulse J 300 ", "friction's impulse Q 60 "})
            VERIFY_HAS(s.explanation(), words);
    }

    void noFormulaIsShownThatDoesNotHold() {
        Scene rough = boxOnItsCorner();
        rough.settings.simulation.friction = 0.1;
        Scene onFloor = sceneOf({Ball{{410, 400}, 10}, Rect{360, 540, 80, 60}}, {0, 980}, 0.5);
        onFloor.shapes[1].body = RigidBody{};
        for (const auto& [scene, reason] :
             {std::pair(rough, "Friction has a turning effect"), {onFloor, "Other contacts push"}}) {
            Session s(scene);
            press(s, "Ctrl+.");
            VERIFY_HAS(s.explanation(), reason);
            QVERIFY(!has(s.explanation(), "(1 + e)") && !has(s.explanation(), "(1 − e"));
        }
    }

    void eachHitDownARowOfBoxesIsAStop() {
        Scene scene = sceneOf({Rect{160, 280, 40, 40}, Rect{300, 280, 40, 40}, Rect{340, 280, 40, 40}});
        for (Shape& shape : scene.shapes)
            shape.body = RigidBody{.velocity = {shape.id == "a" ? 100.0 : 0.0, 0}};
        Session s(scene);
        for (const auto& [words, moving] : {std::pair("a hits b", 1U), {"b hits c", 2U}}) {
            press(s, "Ctrl+.");
            VERIFY_HAS(s.explanation(), words);
            VERIFY_HAS(s.explanation(), "Head-on");
            for (Index box = 0; box < 3; ++box)
                VERIFY_NEAR(s.document().shown().body(box)->velocity.x, box == moving ? 100.0 : 0.0, 1e-9);
        }
    }

    void aBodyThatLeavesIsExplained_data() {
        QTest::addColumn<EdgeMode>("mode");
        QTest::addColumn<QString>("words");
        QTest::newRow("wrap") << EdgeMode::Wrap << "x -= width + size 841.67 → -38.333";
        QTest::newRow("remove") << EdgeMode::Remove << "a is removed at the right side";
        QTest::newRow("respawn") << EdgeMode::Respawn << "pos = emitter";
    }

    void aBodyThatLeavesIsExplained() {
        QFETCH(EdgeMode, mode);
        QFETCH(QString, words);
        Scene scene = sceneOf({Rect{700, 290, 80, 20}});
        scene.shapes[0].body = RigidBody{.velocity = {100, 0}};
        scene.settings.simulation.edges.modes.fill(mode);
        Session s(scene);
        press(s, "Ctrl+.");
        VERIFY_HAS(s.explanation(), "▸if (x - r >= right) 801.67 ≥ 800");
        VERIFY_HAS(s.explanation(), words.toStdString());
    }

    void theTableAndThePlotsKeepTheConservationLaws() {
        Session s(ballAndRod());
        press(s, "F4");
        const auto& table = s.widget<QTableView>("Table");
        const int last = table.model()->columnCount() - 1;
        QVERIFY(!table.isColumnHidden(last));
        // The ball passes 50/3 from the common centre of mass, with a momentum of 100.
        for (const double time : {0.5, 2.0}) {
            s.seek(time);
            QCOMPARE(table.model()->index(0, last).data(), "1667");
        }
        const auto lastOf = [&](Quantity quantity, std::size_t curve) {
            return plotOf(quantity, s.editor.playback.frame(), s.scene(), {}, 10)
                .curves.at(curve)
                .points.back()
                .y();
        };
        VERIFY_NEAR(lastOf(Quantity::Energy, 0), 2750.0, 1e-8);
        VERIFY_NEAR(lastOf(Quantity::Energy, 2), 675.0, 1e-8);
        VERIFY_NEAR(lastOf(Quantity::Kinetic, 1), 2025.0 + 675, 1e-8);
        VERIFY_NEAR(lastOf(Quantity::Py, 1), 90.0, 1e-9);
        VERIFY_NEAR(lastOf(Quantity::Spin, 1), 0.6 / radiansPerDegree, 1e-9);
    }

    void comparingModesLeavesBodiesWithoutGhosts() {
        Session s(ballAndRod());
        s.editor.preferences.set(&Options::compare, true);
        s.seek(2);
        QVERIFY(s.editor.playback.frame()->ghosts.empty());
        VERIFY_NEAR(s.document().shown().body(1)->velocity, (Vec2{0, 45}), 1e-9);
    }
};

CAROM_TEST_SUITE(BodyHitsTest)
#include "body_hits_test.moc"
