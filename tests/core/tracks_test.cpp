// Gentle bends are curves to what slides or rolls along them, in the ball engine and in the body engine.

#include "support/body_scenes.h"
#include "support/checks.h"
#include "support/event_list.h"
#include "support/overlap.h"

using namespace carom;
using namespace carom::test;

namespace {

constexpr Vec2 trackCentre{400, 300};
constexpr double pathRadius = 200; // Of the centre of a disc of radius 10.

/// Where a disc rests on the face whose middle is `degrees` clockwise from the bottom of the track.
Vec2 placeOnTrack(double degrees) {
    return trackCentre + direction(90 + degrees) * pathRadius;
}

/// A disc on a round track with a face for each 2°, as the Arc tool draws it. It moves clockwise.
Scene roundTrack(bool isBody, double degrees, double speed, double restitution) {
    Polyline track;
    for (int corner = 0; corner <= 180; ++corner)
        track.points.push_back(trackCentre +
                               direction(2 * (corner % 180) + 1) * ((pathRadius + 10) / direction(1).x));
    const Vec2 velocity = direction(180 + degrees) * speed;
    return fallingScene({isBody ? bodyOf("disc", Circle{placeOnTrack(degrees), 10}, {.velocity = velocity})
                                : Shape{"disc", Ball{placeOnTrack(degrees), 10, velocity}},
                         {"track", track}},
                        0, restitution);
}

/// How far the disc is off the track at the most, in the next `seconds`.
double highestHop(Simulation& run, double seconds) {
    double highest = 0;
    for (int look = 1; look <= 200 * seconds; ++look) {
        run.advanceTo(look / 200.0);
        highest = std::max(highest, pathRadius - length(freeStates(run)[0].position - trackCentre));
    }
    return highest;
}

void addEngines() {
    QTest::addColumn<bool>("isBody");
    QTest::addColumn<double>("restitution");
    for (const bool isBody : {false, true})
        for (const double restitution : {0.0, 0.5, 1.0})
            QTest::addRow("%s, e = %g", isBody ? "body" : "ball", restitution) << isBody << restitution;
}

} // namespace

class TracksTest : public QObject {
    Q_OBJECT
private slots:
    void aDiscSwingsWithoutLossHitsOrHops_data() { addEngines(); }
    void aDiscSwingsWithoutLossHitsOrHops() {
        QFETCH(bool, isBody);
        QFETCH(double, restitution);
        Simulation run(roundTrack(isBody, 60, 0, restitution));
        const double start = run.totals().energy();
        VERIFY_NEAR(highestHop(run, 10), 0.0, 0.05);
        VERIFY_NEAR(run.totals().energy(), start, 1e-3 * 980 * pathRadius / 2);
        QCOMPARE(run.count(EventKind::Shape), 0U);
    }

    void aLoopNeedsTheTextbooksHeight_data() { addEngines(); }
    void aLoopNeedsTheTextbooksHeight() {
        QFETCH(bool, isBody);
        QFETCH(double, restitution);
        const auto runFrom = [&](double radii) {
            return Simulation(roundTrack(isBody, 0, std::sqrt(2 * 980 * radii * pathRadius), restitution));
        };
        for (const double radii : {2.5, 2.51, 2.53, 2.56, 2.6, 2.7, 3.0, 4.0}) {
            Simulation run = runFrom(radii);
            const double start = run.totals().energy();
            // A face leads up to 1° further inward than the circle. With a normal force of n times m v² / R,
            // the disc then skims up to (1°)² R / 2n off the circle, and 0.5% of R where n falls to zero.
            const double pressing = 1 - 1 / (2 * (radii - 2));
            const double skim = pathRadius * std::min(square(radiansPerDegree) / (2 * pressing), 0.005);
            VERIFY_NEAR(highestHop(run, 4), 0.0, skim + 0.01);
            VERIFY_NEAR(run.totals().energy(), start, 1e-3 * 980 * pathRadius * radii);
            QCOMPARE(run.count(EventKind::Shape), 0U);
        }
        // From lower it leaves the track at φ before the top, with cos φ = 2/3 (h / R - 1), and lands at 3φ
        // after it. The faces blur the first by a bend or two.
        for (const double radii : {2.0, 2.2, 2.4}) {
            Simulation run = runFrom(radii);
            const double leaving = std::acos(2 * (radii - 1) / 3) / radiansPerDegree;
            const Vec2 landing = unit(eventsUpTo(run, 3).at(0).position - trackCentre);
            VERIFY_NEAR(landing, direction(3 * leaving - 90), 0.15);
        }
    }

    void aRollingDiscNeedsAQuarterOfARadiusMore_data() { addEngines(); }
    void aRollingDiscNeedsAQuarterOfARadiusMore() {
        QFETCH(bool, isBody);
        QFETCH(double, restitution);
        // A third of a rolling disc's energy is spin, so m g h = 3/4 m v², and it needs h = 2.75 R.
        const auto hitsFrom = [&](double radii) {
            const double speed = std::sqrt(4 * 980 * radii * pathRadius / 3);
            Scene scene = roundTrack(isBody, 0, speed, restitution);
            scene.settings.simulation.friction = 100;
            setMotionInPlace(scene.shapes[0], {{}, 0, {-speed, 0}, -speed / 10 / radiansPerDegree});
            Simulation run(scene);
            return eventsUpTo(run, 2).size();
        };
        QCOMPARE(hitsFrom(2.8), 0U);
        QVERIFY(hitsFrom(2.65) > 0);
    }

    void aFlyingDiscBouncesOffTheFaceThatItMeets_data() { addEngines(); }
    void aFlyingDiscBouncesOffTheFaceThatItMeets() {
        QFETCH(bool, isBody);
        QFETCH(double, restitution);
        // It comes in at 1.5°, which is less than a bend, and meets the lowest face a little off its middle.
        Scene scene = roundTrack(isBody, 0, 0, restitution);
        scene.settings.simulation.gravity = {};
        const Vec2 velocity = direction(1.5) * 100;
        setMotion(scene.shapes[0], {placeOnTrack(0) + Vec2{1, 0} - velocity * 0.06, 0, velocity});
        Simulation run(scene);
        const std::vector<Event> events = eventsUpTo(run, 0.061);
        QCOMPARE(events.size(), 1U);
        VERIFY_NEAR(events[0].impact.after, (Vec2{velocity.x, -restitution * velocity.y}), 1e-9);
    }

    void aSharpBendIsAHit_data() { addEngines(); }
    void aSharpBendIsAHit() {
        QFETCH(bool, isBody);
        QFETCH(double, restitution);
        Scene scene = roundTrack(isBody, 0, -200, restitution);
        scene.settings.simulation.gravity = {};
        scene.shapes[1].geometry = Polyline{{{300, 510}, {500, 510}, Vec2{500, 510} + direction(-12) * 200}};
        Simulation run(scene);
        const std::vector<Event> events = eventsUpTo(run, 0.5);
        QVERIFY(!events.empty());
        VERIFY_NEAR(events[0].impact.impulse, (1 + restitution) * 200 * direction(12).y, 1e-9);
    }
};

CAROM_TEST_SUITE(TracksTest)
#include "tracks_test.moc"
