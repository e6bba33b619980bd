// Free bodies in flight and in single hits, against theory and against plain searches.

#include "geometry/convex_parts.h"
#include "geometry/lamina.h"
#include "scene/body.h"
#include "support/body_scenes.h"
#include "support/checks.h"
#include "support/event_list.h"
#include "support/overlap.h"
#include "support/random_scenes.h"
#include "support/seeds.h"

using namespace carom;
using namespace carom::test;

namespace {

/// Two random bodies in open space, which fly at each other and spin at up to `spin` degrees a second.
Scene twoBodies(Random& random, double spin) {
    Scene scene;
    scene.settings.simulation.edges.modes.fill(EdgeMode::Open);
    for (const double side : {-1, 1}) {
        const Vec2 velocity{-side * random.between(50, 200), random.between(-20, 20)};
        scene.shapes.push_back(
            {.id = side < 0 ? "a" : "b",
             .geometry = outlineWithin(random, {40 * side, 0}, random.between(10, 30)),
             .body = RigidBody{random.between(0.2, 5), velocity, random.between(-spin, spin)}});
    }
    return scene;
}

double angularMomentumOf(const Scene& scene, const Simulation& simulation) {
    double sum = 0;
    for (const BodyState& state : simulation.bodies()) {
        const MassData mass = massOf(scene.shapes[state.shape]);
        sum +=
            mass.mass * cross(state.position, state.velocity) + mass.inertia * state.spin * radiansPerDegree;
    }
    return sum;
}

} // namespace

class BodyImpactsTest : public QObject {
    Q_OBJECT
private slots:
    void massIsThatOfAFineGrid_data() { addSeeds(16); }
    void massIsThatOfAFineGrid() {
        QFETCH(int, seed);
        Random random(seed);
        const Geometry geometry = outlineWithin(random, {30, -20}, 10);
        const ConvexParts parts = convexPartsOf(geometry);
        std::vector<Vec2> inside;
        for (int sample = 1; sample <= 40'000; ++sample) { // An even scatter, by the plastic number.
            const Vec2 point =
                Vec2{20, -30} +
                Vec2{std::fmod(sample * 0.7548776662, 1), std::fmod(sample * 0.5698402910, 1)} * 20;
            if (separationFromOutline(parts, {point, 0}).distance < 0)
                inside.push_back(point);
        }
        const auto count = static_cast<double>(inside.size());
        Vec2 centre;
        for (const Vec2 point : inside)
            centre += point / count;
        double gyration = 0;
        for (const Vec2 point : inside)
            gyration += dot(point - centre, point - centre) / count;
        const Lamina lamina = laminaOf(geometry);
        VERIFY_NEAR(lamina.area, count / 100, 0.01 * lamina.area);
        VERIFY_NEAR(lamina.centroid, centre, 0.05);
        VERIFY_NEAR(lamina.gyration, gyration, 0.01 * gyration);
    }

    /// The plain search steps by the distance over the top speed, so it cannot pass a hit.
    void theFirstHitIsAtTheFirstTouch_data() { addSeeds(40); }
    void theFirstHitIsAtTheFirstTouch() {
        QFETCH(int, seed);
        Random random(seed);
        Scene scene = twoBodies(random, std::pow(10, 2 + seed % 5));
        const Vec2 gravity{0, 100.0 * (seed % 2)};
        scene.settings.simulation.gravity = gravity;
        const auto at = [&](Index shape, double time) {
            const Motion start = motionOf(scene.shapes[shape]);
            return posed(
                scene.shapes[shape],
                {start.position + (start.velocity + gravity * (time / 2)) * time, start.spin * time});
        };
        const double speed = length(motionOf(scene.shapes[0]).velocity - motionOf(scene.shapes[1]).velocity);
        double topSpeed = speed;
        for (const Shape& shape : scene.shapes)
            if (!std::holds_alternative<Circle>(shape.geometry))
                topSpeed += std::abs(shape.body->spin) * radiansPerDegree * massOf(shape).reach;
        const double reaches = massOf(scene.shapes[0]).reach + massOf(scene.shapes[1]).reach;
        double time = 0;
        for (double gap = 1; time < 1 && gap > 1e-10;) {
            const double apart =
                length(laminaOf(at(0, time)).centroid - laminaOf(at(1, time)).centroid) - reaches;
            gap = apart > 1e-3 ? apart : separation(at(0, time), at(1, time), 0).distance;
            time += gap / (apart > 1e-3 ? speed : topSpeed);
        }
        Simulation simulation(scene);
        const std::vector<Event> events = eventsUpTo(simulation, std::min(time + 1e-7, 1.0));
        QCOMPARE(events.empty(), time >= 1);
        if (time < 1) {
            VERIFY_NEAR(events[0].time, time, 1e-10);
            for (const Index shape : {0, 1})
                VERIFY_NEAR(separation(at(shape, events[0].time), Point{events[0].point}).distance, 0.0,
                            1e-7);
        }
    }

    void aHitKeepsBothMomentaAndAddsNoEnergy_data() { addSeeds(200); }
    void aHitKeepsBothMomentaAndAddsNoEnergy() {
        QFETCH(int, seed);
        Random random(seed);
        Scene scene = twoBodies(random, 600);
        scene.settings.simulation.friction = random.between(0, 1.5);
        scene.settings.simulation.restitution = seed % 2 == 0 ? 1 : random.between(0, 1);
        scene.settings.simulation.tangentialRestitution = seed % 3 == 0 ? random.between(0, 1) : 0;
        Simulation scout(scene);
        const std::vector<Event> events = eventsUpTo(scout, 1);
        Simulation simulation(scene);
        const Totals before = simulation.totals();
        const double turning = angularMomentumOf(scene, simulation);
        simulation.advanceTo(events.empty() ? 1 : events[0].time);
        VERIFY_NEAR(simulation.totals().momentum, before.momentum, 1e-10);
        VERIFY_NEAR(angularMomentumOf(scene, simulation), turning, 1e-8);
        QVERIFY(simulation.totals().energy() <= before.energy() * (1 + 1e-13));
        for (const Event& event : events)
            QVERIFY(std::abs(event.impact.frictionImpulse) <=
                    scene.settings.simulation.friction * event.impact.impulse * (1 + 1e-9));
    }

    void aFlatLandingIsOneHitUnderTheCentre_data() {
        QTest::addColumn<bool>("isConcave");
        QTest::newRow("a box") << false;
        QTest::newRow("a table on two legs") << true;
    }
    void aFlatLandingIsOneHitUnderTheCentre() {
        QFETCH(bool, isConcave);
        const Polygon table{
            {{100, 470}, {160, 470}, {160, 500}, {150, 500}, {150, 480}, {110, 480}, {110, 500}, {100, 500}}};
        Scene scene{{.simulation = {.restitution = 0.5, .friction = 0.5}},
                    {bodyOf("a", isConcave ? Geometry(table) : Rect{100, 470, 60, 30}, {2, {0, 100}})}};
        Simulation simulation(scene);
        const std::vector<Event> events = eventsUpTo(simulation, 2);
        QCOMPARE(events.size(), 1U);
        VERIFY_NEAR(events[0].point, (Vec2{130, 600}), 1e-9);
        VERIFY_NEAR(events[0].impact.impulse, 2 * 1.5 * 100, 1e-9);
        QCOMPARE(events[0].impact.frictionImpulse, 0.0);
        VERIFY_NEAR(simulation.bodies()[0].spin, 0.0, 1e-9);
    }

    void aCornerThatLandsOnASeamMeetsOneFloor() {
        const Polygon kite{{{200, 400}, {170, 350}, {200, 330}, {250, 360}}};
        Scene tiled{{.simulation = {.restitution = 0.7, .friction = 0.3}},
                    {bodyOf("a", kite, {1, {0, 100}})}};
        Scene plain = tiled;
        tiled.shapes.insert(tiled.shapes.end(),
                            {{"left", Rect{0, 500, 200, 40}}, {"right", Rect{200, 500, 200, 40}}});
        plain.shapes.push_back({"floor", Rect{0, 500, 400, 40}});
        Simulation onTiles(tiled);
        Simulation onFloor(plain);
        const std::vector<Event> events = eventsUpTo(onTiles, 1.05);
        onFloor.advanceTo(1.05);
        QVERIFY(!events.empty());
        for (const Event& event : events)
            VERIFY_NEAR(event.normal, (Vec2{0, -1}), 1e-15);
        VERIFY_NEAR(onTiles.bodies()[0].velocity, onFloor.bodies()[0].velocity, 1e-9);
        VERIFY_NEAR(onTiles.bodies()[0].spin, onFloor.bodies()[0].spin, 1e-9);
    }

    void aBodyThatDoesNotTurnBouncesOnACornerAsABallWould() {
        Simulation simulation({{.simulation = {.restitution = 0.5}},
                               {bodyOf("a", Rect{100, 500, 60, 20, 20}, {1, {0, 100}, 50, false})}});
        simulation.advanceTo(2);
        VERIFY_NEAR(simulation.bodies()[0].velocity, (Vec2{0, -50}), 1e-12);
        QCOMPARE(simulation.bodies()[0].angle, 0);
    }

    void aSpinningBatStrikesWithItsSurfaceSpeed() {
        // The bat is upright at t = 0.5 s, when its face meets that of the box.
        Scene scene{{}, {bodyOf("a", Rect{402, 150, 20, 20}, {.turns = false})}};
        scene.shapes.push_back({.id = "bat",
                                .geometry = Rect{398, 160, 4, 280, -45},
                                .drive = Drive{.kind = Drive::Kind::Spin, .spin = 90}});
        Simulation simulation(scene);
        const std::vector<Event> events = eventsUpTo(simulation, 0.51);
        VERIFY_NEAR(events.at(0).time, 0.5, 1e-12);
        VERIFY_NEAR(simulation.bodies()[0].velocity, (Vec2{2 * 140 * std::numbers::pi / 2, 0}), 1e-6);
    }

    void bumpersKickAndBricksBreak() {
        Scene scene{{.simulation = {.restitution = 0.5}},
                    {bodyOf("a", Rect{100, 100, 20, 40}, {1, {100, 0}})}};
        scene.shapes.push_back({.id = "brick", .geometry = Rect{220, 0, 20, 300}, .kick = 150, .hits = 1});
        Simulation simulation(scene);
        const std::vector<Event> events = eventsUpTo(simulation, 1.5);
        QVERIFY(events.size() == 2 && events[0].kind == EventKind::Shape &&
                events[1].kind == EventKind::Break);
        VERIFY_NEAR(simulation.bodies()[0].velocity, (Vec2{-200, 0}), 1e-9);
        VERIFY_NEAR(simulation.bodies()[0].spin, 0.0, 1e-9);
        QVERIFY(simulation.obstacles().at(0).gone);
    }

    void aSensorIsEnteredAndLeftAtItsOutline() {
        // The bar turns a quarter in each second. It lies level when it enters, and stands upright when it
        // leaves.
        Scene scene{{}, {bodyOf("a", Capsule{{100, 270}, {100, 330}, 5}, {1, {200, 0}, 90})}};
        scene.shapes.push_back({.id = "gate", .geometry = Rect{335, 0, 160, 600}, .sensor = true});
        Simulation simulation(scene);
        const std::vector<Event> events = eventsUpTo(simulation, 3);
        QVERIFY(events.size() == 2 && events[0].kind == EventKind::Enter &&
                events[1].kind == EventKind::Leave);
        VERIFY_NEAR(events[0].time, 1.0, 1e-9);
        VERIFY_NEAR(events[1].time, 2.0, 1e-9);
    }

    void aPocketTakesABodyButNotThroughTheFloorAboveIt() {
        Scene scene = fallingScene(
            {bodyOf("a", Rect{100, 400, 20, 20}, {1, {100, 0}}), {"floor", Rect{0, 500, 400, 20}}}, 0, 0.3);
        scene.shapes.push_back(
            {.id = "pit", .geometry = Rect{0, 500, 800, 100}, .sensor = true, .pocket = Pocket::Remove});
        Simulation simulation(scene);
        simulation.advanceTo(2.8);
        QCOMPARE(simulation.count(EventKind::Enter), 0U);
        simulation.advanceTo(3.5);
        QVERIFY(simulation.bodies().empty() && simulation.count(EventKind::Pocket) == 1 &&
                simulation.count(EventKind::AllGone) == 1);
    }

    void aSideTakesABodyOnceItsLastCornerHasPassed() {
        // At t = 1 s it has turned from level to upright, so its last corners are 5 px behind its centre.
        Scene scene{{}, {bodyOf("a", Rect{175, 295, 60, 10}, {1, {600, 0}, 90})}};
        scene.settings.simulation.edges.modes.fill(EdgeMode::Respawn);
        scene.settings.simulation.emitter = Emitter{{400, 100}, {0, 0}, {20, 20}};
        Simulation simulation(scene);
        const std::vector<Event> events = eventsUpTo(simulation, 1.5);
        QVERIFY(events.size() == 1 && events[0].kind == EventKind::Respawn);
        VERIFY_NEAR(events[0].time, 1.0, 1e-12);
        VERIFY_NEAR(simulation.bodies()[0].position, (Vec2{400, 110}), 1e-9);
        QCOMPARE(simulation.bodies()[0].spin, 0);
    }

    void layersAndBallCollisionsChooseWhatMeets() {
        Scene scene{{.simulation = {.ballCollisions = false}, .layers = {{.name = "ghost", .ignores = {""}}}},
                    {{"a", Ball{{100, 100}, 10, {100, 0}}},
                     {"b", Ball{{150, 100}, 10}},
                     bodyOf("c", Rect{180, 90, 20, 20}),
                     bodyOf("d", Rect{210, 90, 20, 20})}};
        scene.shapes[2].layer = "ghost";
        Simulation simulation(scene);
        const std::vector<Event> events = eventsUpTo(simulation, 2);
        QVERIFY(events.size() == 1 && events[0].ball == 0 && events[0].other == 3);
        VERIFY_NEAR(simulation.body(3)->velocity, (Vec2{100, 0}), 1e-12);
    }

    void aBodyThatStartsInAWallJumpsOut() {
        Simulation simulation({{},
                               {bodyOf("a", Rect{100, 492, 20, 20}),
                                {"left", Rect{0, 500, 110, 40}},
                                {"right", Rect{110, 500, 200, 40}}}});
        simulation.advanceTo(0.1);
        VERIFY_NEAR(simulation.bodies()[0].position, (Vec2{110, 490}), 1e-4);
        QVERIFY(simulation.bodies()[0].velocity == Vec2{});
    }

    void twoGearsOnOneSpotPartInBoundedWork() {
        Polygon gear;
        for (int corner = 0; corner < 1000; ++corner)
            gear.points.push_back(Vec2{400, 300} + direction(0.36 * corner) * (corner % 2 == 0 ? 80 : 70));
        Simulation simulation({{}, {bodyOf("a", gear), bodyOf("b", gear)}});
        QVERIFY(simulation.advanceTo(0.01, {}, 20'000'000));
        VERIFY_NEAR(length(simulation.bodies()[0].position - simulation.bodies()[1].position), 160.0, 10);
    }

    void bodiesThatStartOnOneSpotPartWithoutEnergy() {
        const Polygon ell{{{400, 300}, {410, 300}, {410, 320}, {430, 320}, {430, 330}, {400, 330}}};
        Scene scene;
        for (int copy = 0; copy < 24; ++copy)
            scene.shapes.push_back(
                bodyOf(concat("b", copy), copy % 6 == 0 ? Geometry(ell) : Rect{400, 300, 20, 16}));
        Simulation simulation(scene);
        QVERIFY(simulation.advanceTo(20, {}, endless));
        QCOMPARE(simulation.totals().energy(), 0);
        VERIFY_NEAR(deepestOverlaps(scene, simulation).inEachOther, 0.0, 0.01);
    }
};

CAROM_TEST_SUITE(BodyImpactsTest)
#include "body_impacts_test.moc"
