// Free bodies in lasting contact, and under a game's changes, against theory.

#include "simulation/timeline.h"
#include "support/body_scenes.h"
#include "support/checks.h"
#include "support/event_list.h"
#include "support/overlap.h"
#include "support/seeds.h"
#include "support/workloads.h"

using namespace carom;
using namespace carom::test;

namespace {

/// Boxes of side 20 on the floor, each up to 1 px off the middle.
Scene towerOf(int boxes) {
    Scene scene = fallingScene({}, 0.6, 0);
    scene.settings.world = {0, -2000, 800, 2600};
    for (int box = 0; box < boxes; ++box)
        scene.shapes.push_back(
            bodyOf(concat("b", box), Rect{390 + direction(137.0 * box).y, 580.0 - 20 * box, 20, 20}));
    return scene;
}

double farthestShift(const Scene& scene, const Simulation& simulation) {
    double farthest = 0;
    for (const BodyState& state : simulation.bodies())
        farthest = std::max(farthest, length(state.position - motionOf(scene.shapes[state.shape]).position));
    return farthest;
}

} // namespace

class BodyContactTest : public QObject {
    Q_OBJECT
private slots:
    void aBlockSlidesUpASlopeAndBack() {
        // Tilting gravity by 30° makes the floor a slope.
        Scene scene = fallingScene({bodyOf("a", Rect{300, 580, 40, 20}, {1, {300, 0}})}, 0.2, 0);
        scene.settings.simulation.gravity = direction(120) * 980;
        const double up = 980 * (0.5 + 0.2 * std::sqrt(0.75));
        const double down = 980 * (0.5 - 0.2 * std::sqrt(0.75));
        Simulation simulation(scene);
        simulation.advanceTo(1.2);
        VERIFY_NEAR(simulation.bodies()[0].position.x,
                    320 + square(300) / up / 2 - down * square(1.2 - 300 / up) / 2, 1e-6);
    }

    /// Housner's block: each landing keeps 1 - 1.5 sin² α of the spin, where tan α is the width over the
    /// height.
    void aRockingBlockLosesSpinAtEachLanding() {
        Scene scene = fallingScene({bodyOf("a", Rect{400, 520, 20, 80})}, 1, 0);
        const Vec2 arm = rotated({-10, -40}, direction(8));
        setMotion(scene.shapes[0], {Vec2{420, 600} + arm, 8});
        Simulation simulation(scene);
        std::vector<Event> hits;
        simulation.advanceTo(0.6, [&](const Event& event) { hits.push_back(event); });
        const double fall = 980 * (-arm.y - 40);
        VERIFY_NEAR(hits.at(0).impact.spinBefore, -std::sqrt(2 * fall / (4.0 / 3 * 1700)) / radiansPerDegree,
                    0.01);
        VERIFY_NEAR(hits[0].impact.spinAfter / hits[0].impact.spinBefore, 1 - 1.5 * 100 / 1700, 1e-4);
    }

    void aFreeWedgeSlidesAwayUnderABlock() {
        // On a smooth 45° wedge of mass M, a block of mass m gives it the acceleration m g / (2 M + m).
        Scene scene =
            fallingScene({bodyOf("wedge", Polygon{{{200, 400}, {400, 600}, {200, 600}}}, {3}),
                          bodyOf("block", Polygon{{{220, 420}, {230, 410}, {250, 430}, {240, 440}}})},
                         0, 0);
        Simulation simulation(scene);
        simulation.advanceTo(0.5);
        VERIFY_NEAR(simulation.body(0)->velocity, (Vec2{-980.0 / 7 * 0.5, 0}), 1e-7);
        VERIFY_NEAR(simulation.totals().momentum.x, 0.0, 1e-9);
    }

    void nothingCatchesOnASeam_data() {
        QTest::addColumn<int>("kind");
        QTest::addColumn<int>("floor");
        for (int kind = 0; kind < 4; ++kind)
            for (int floor = 0; floor < 3; ++floor)
                QTest::addRow("%s on %s", std::array{"box", "disc", "capsule", "table"}[kind],
                              std::array{"tiles", "a comb", "free boxes"}[floor])
                    << kind << floor;
    }
    void nothingCatchesOnASeam() {
        QFETCH(int, kind);
        QFETCH(int, floor);
        const std::array<Geometry, 4> sliders{
            Rect{10, 540, 40, 20}, Circle{{30, 550}, 10}, Capsule{{20, 550}, {50, 550}, 10},
            Polygon{
                {{10, 520}, {70, 520}, {70, 560}, {50, 560}, {50, 540}, {30, 540}, {30, 560}, {10, 560}}}};
        Scene scene =
            fallingScene({bodyOf("a", translated(sliders[kind], {0, 0.005}), {1, {300, 0}})}, 0, 0.5);
        Polygon comb{{{800, 560}, {0, 560}}}; // Its teeth point down, so its top is cut into many pieces.
        for (int tile = 0; tile < 20; ++tile) {
            comb.points.insert(comb.points.end(), {{40.0 * tile, 570}, {40.0 * tile + 20, 590}});
            if (floor != 1)
                scene.shapes.push_back({.id = concat("t", tile),
                                        .geometry = Rect{40.0 * tile, 560, 40, 40},
                                        .body = floor == 2 ? RigidBody{} : Rare<RigidBody>()});
        }
        if (floor == 1)
            scene.shapes.push_back({"comb", comb});
        Simulation simulation(scene);
        int hits = 0;
        simulation.advanceTo(2, [&](const Event&) { ++hits; });
        QCOMPARE(hits, 0);
        VERIFY_NEAR(simulation.body(0)->velocity.x, 300.0, 1e-6);
        VERIFY_NEAR(simulation.body(0)->position, (motionOf(scene.shapes[0]).position + Vec2{600, 0}), 0.01);
    }

    void aBoxFallsIntoAShaftOfItsOwnWidth() {
        Simulation simulation(fallingScene({bodyOf("a", Rect{100, 380, 20, 20}),
                                            {"left", Rect{60, 400, 40, 200}},
                                            {"right", Rect{120, 400, 40, 200}}},
                                           0.5, 0));
        simulation.advanceTo(0.5);
        VERIFY_NEAR(simulation.bodies()[0].position, (Vec2{110, 390 + 490 * 0.25}), 1e-6);
    }

    void aTallTowerStands() {
        const Scene scene = towerOf(50);
        Simulation simulation(scene);
        simulation.advanceTo(5);
        VERIFY_NEAR(farthestShift(scene, simulation), 0.0, 1e-5);
        QCOMPARE(simulation.totals().kinetic, 0);
    }

    void lightBoxesCarryAnyWeight_data() {
        QTest::addColumn<double>("mass");
        for (const double mass : {1e6, 1e14, 1e30})
            QTest::addRow("%g", mass) << mass;
    }
    void lightBoxesCarryAnyWeight() {
        QFETCH(double, mass);
        Scene scene = towerOf(5);
        scene.shapes.push_back(bodyOf("weight", Rect{372, 400, 60, 60}, {mass}));
        Simulation simulation(scene);
        simulation.advanceTo(3);
        VERIFY_NEAR(simulation.body(5)->position, (Vec2{402, 470}), 1e-4);
        VERIFY_NEAR(simulation.body(0)->position, (Vec2{400, 590}), 1e-4);
    }

    void aSleepingPileCostsNothingUntilItsSupportGoes() {
        Scene scene = pyramid(8);
        scene.settings.world.height = 800;
        scene.shapes.push_back({"shelf", Rect{0, 600, 800, 10}});
        Simulation simulation(scene);
        simulation.advanceTo(1);
        QVERIFY(simulation.advanceTo(1.99, {}, 1));
        simulation.remove(36);
        simulation.advanceTo(2.49);
        for (const BodyState& state : simulation.bodies())
            VERIFY_NEAR(state.velocity, (Vec2{0, 490}), 0.1);
    }

    void aBallBouncesOnAHeapThatIsStillLanding() {
        Scene scene = tumble(150);
        scene.settings.world = {0, -1000, 816, 1000 + scene.settings.world.height};
        scene.shapes.push_back(
            {.id = "lid", .geometry = Rect{300, 10, 200, 20}, .body = RigidBody{.mass = 20, .turns = false}});
        scene.shapes.push_back({.id = "ball", .geometry = Ball{{400, -60}, 8, {}, 0.01}, .restitution = 0.8});
        Simulation simulation(scene);
        const auto closing = [&] {
            return simulation.balls()[0].velocity.y - simulation.body(150)->velocity.y;
        };
        double fastest = 0;
        for (int tick = 1; tick <= 240 && closing() > -10; ++tick) {
            fastest = std::max(fastest, closing());
            simulation.advanceTo(tick / 240.0);
        }
        VERIFY_NEAR(-closing() / fastest, 0.8, 0.05);
    }

    void aPistonCrushesABoxOnlyWhenItHasNoRoom() {
        Scene scene = fallingScene({bodyOf("a", Rect{700, 580, 20, 20})}, 0.3, 0);
        scene.shapes.push_back(
            {.id = "piston", .geometry = Rect{560, 400, 20, 200}, .drive = Drive{.velocity = {100, 0}}});
        Simulation simulation(scene);
        simulation.advanceTo(1.99);
        VERIFY_NEAR(simulation.bodies().at(0).position, (Vec2{789, 590}), 1e-6);
        simulation.advanceTo(2.1);
        QVERIFY(simulation.bodies().empty() && simulation.count(EventKind::Crush) == 1);
    }

    void aGameAddsPushesAndReadsBodies() {
        Simulation simulation(Scene{});
        const Index ball = simulation.add({"", Ball{{100, 100}, 10, {100, 0}}});
        const Index lift = simulation.add({"", Rect{0, 500, 50, 10}});
        simulation.setVelocity(lift, {0, -10});
        simulation.advanceTo(1.25);
        const Shape bar = bodyOf("", Rect{300, 295, 60, 10}, {2});
        const Index body = simulation.add(bar);
        const Index target = simulation.add(bodyOf("", Rect{310, 90, 20, 20}));
        QVERIFY(simulation.applyImpulse(body, {0, 20}, Vec2{360, 300}));
        Simulation copy = simulation;
        for (Simulation* run : {&simulation, &copy}) {
            run->advanceTo(2.25);
            const double spin = 30 * 20 / (2 * 3700.0 / 12) / radiansPerDegree;
            VERIFY_NEAR(run->body(body)->position, (Vec2{330, 310}), 1e-12);
            VERIFY_NEAR(run->body(body)->angle, spin, 1e-12);
            VERIFY_NEAR(std::get<Rect>(geometryAt(bar, *run->body(body))).rotation, spin, 1e-12);
            VERIFY_NEAR(run->ball(ball)->position, (Vec2{300, 100}), 1e-9);
            VERIFY_NEAR(run->body(target)->position, (Vec2{345, 100}), 1e-9);
            VERIFY_NEAR(run->obstacles().at(0).offset, (Vec2{0, -22.5}), 1e-12);
        }
        QVERIFY(!simulation.ball(body) && !simulation.body(ball) && simulation.bodies().size() == 2);
        QVERIFY(simulation.moveBy(body, {0, 1000}) && simulation.setVelocity(body, {}) &&
                simulation.setSpin(body, 0));
        VERIFY_NEAR(bounds(geometryAt(bar, *simulation.body(body))).max.y, 600.0, 1e-9);
        QVERIFY(simulation.remove(body) && !simulation.body(body) && !simulation.applyImpulse(body, {1, 0}));
        VERIFY_HAS(errorOf([&] { simulation.applyImpulse(lift, {1, 0}); }), "is an obstacle");
        VERIFY_HAS(errorOf([&] { simulation.applyImpulse(ball, {1e20, 0}); }), "must be between");
    }

    void changesAtOneInstantActTogether() {
        Simulation simulation(
            fallingScene({bodyOf("a", Rect{100, 580, 40, 20}), bodyOf("b", Rect{140, 580, 40, 20})}, 0, 0.5));
        simulation.advanceTo(2);
        for (const Index box : {0, 1}) {
            simulation.applyImpulse(box, {100, 50});
            simulation.applyImpulse(box, {0, -50});
        }
        QVERIFY(eventsUpTo(simulation, 3).empty());
        VERIFY_NEAR(simulation.body(0)->position, (Vec2{220, 590}), 1e-9);
    }

    void theFirstBodyChangesNoBallsSensorsAndRepeatsNoRespawn() {
        Scene scene = fallingScene(
            {{"a", Ball{{200, 490}, 10}}, {"floor", Rect{150, 500, 100, 10}}, {"b", Ball{{700, 100}, 5}}}, 0,
            0);
        scene.shapes.push_back({.id = "edge", .geometry = Rect{209.99, 400, 20, 100}, .sensor = true});
        scene.settings.simulation.edges[Side::Bottom] = EdgeMode::Respawn;
        scene.settings.simulation.emitter = Emitter{{600, 500}, {-50, 50}, {0, 0}};
        Simulation simulation(scene);
        std::set<double> exits;
        const auto note = [&](const Event& event) {
            if (event.kind == EventKind::Respawn)
                exits.insert(std::round(event.position.x * 1e6));
        };
        simulation.advanceTo(3, note);
        simulation.add(bodyOf("", Rect{160, 490, 10, 10}));
        simulation.advanceTo(6, note);
        QCOMPARE(exits.size(), simulation.count(EventKind::Respawn));
        QVERIFY(simulation.count(EventKind::Enter) == 1 && simulation.count(EventKind::Leave) == 0);
    }

    void aBallReboundsFromARestingOneAsFromTheFloor() {
        Simulation simulation(fallingScene(
            {bodyOf("a", Circle{{100, 590}, 10}), {"b", Ball{{100, 447.5}, 10, {}, 3}}}, 0, 0.8));
        simulation.advanceTo(0.6);
        VERIFY_NEAR(simulation.balls()[0].velocity.y, -0.8 * 490 + 98, 1e-9);
    }

    void aPointMassSlidesOffADome() {
        // It leaves where the cosine is 2/3 of that at the start, at the speed √(g R cos).
        Scene scene = fallingScene({{"a", Ball{{400 + 100 * 0.28, 300 - 100 * 0.96}, 0}},
                                    {"dome", Circle{{400, 300}, 100}},
                                    bodyOf("far", Rect{0, 590, 10, 10})},
                                   0, 0);
        Simulation simulation(scene);
        simulation.advanceTo(0.8);
        VERIFY_NEAR(simulation.balls()[0].velocity.x, std::sqrt(980 * 100 * 0.64) * 0.64, 0.5);
    }

    void aBoxSlipsOnAShuttleThatTurnsRound() {
        // The shuttle runs at ±100 px/s, and friction changes the box's speed by 490 px/s².
        Scene scene = fallingScene({bodyOf("a", Rect{300, 480, 40, 20}, {1, {100, 0}})}, 0.5, 0);
        scene.shapes.push_back(
            {.id = "belt",
             .geometry = Rect{100, 500, 500, 20},
             .drive = Drive{.kind = Drive::Kind::Shuttle, .offset = {100.1, 0}, .period = 2.002}});
        Simulation simulation(scene);
        simulation.advanceTo(1.9);
        VERIFY_NEAR(simulation.bodies()[0].position.x, 320 + 100.1 - 100 * (1.9 - 1.001 - 200.0 / 490), 1e-6);
    }

    void aBodyWiderThanTheWorldSettlesMidway() {
        Simulation simulation({{}, {bodyOf("a", Circle{{400, 280}, 350})}});
        simulation.advanceTo(1);
        VERIFY_NEAR(simulation.bodies()[0].position, (Vec2{400, 300}), 0.1);
    }

    void aRunThatCannotTakeABodySaysWhyAndGoesOn() {
        Scene scene = twoBalls();
        scene.settings.simulation.drag = 1;
        Simulation simulation(scene);
        VERIFY_HAS(errorOf([&] { simulation.add(bodyOf("", Circle{{}, 5})); }), R"(table "drag")");
        QCOMPARE(simulation.add({"", Circle{{}, 5}}), 2U);
    }

    void aPushedBoxCarriesTheOneOnTopByFriction() {
        Simulation simulation(fallingScene(
            {bodyOf("cart", Rect{100, 580, 200, 20}, {3}), bodyOf("load", Rect{200, 560, 40, 20})}, 0, 0));
        simulation.advanceTo(1);
        Shape rough = bodyOf("", Rect{240, 560, 40, 20});
        rough.friction = 0.5;
        const Index top = simulation.add(rough);
        simulation.remove(1);
        simulation.setVelocity(0, {100, 0});
        simulation.advanceTo(2);
        VERIFY_NEAR(simulation.body(top)->velocity, (Vec2{75, 0}), 1e-6);
        VERIFY_NEAR(simulation.body(0)->velocity, (Vec2{75, 0}), 1e-6);
    }

    void anEditLeavesTheOtherBodiesAsTheyWere() {
        Scene scene = towerOf(6);
        scene.shapes.push_back(bodyOf("flyer", Polygon{{{0, 0}, {30, 5}, {10, 40}}}, {1, {50, -900}, 200}));
        scene.shapes.back().geometry = translated(scene.shapes.back().geometry, {100, 0});
        Simulation unedited(scene);
        unedited.advanceTo(1.5);
        Timeline timeline(std::make_shared<const Scene>(scene));
        timeline.seek(0.7);
        scene.shapes.push_back({"far", Rect{700, -1900, 10, 10}});
        timeline.amend(std::make_shared<const Scene>(scene), {});
        timeline.seek(1.5);
        for (const BodyState& state : timeline.simulation().bodies()) {
            VERIFY_NEAR(state.position, unedited.body(state.shape)->position, 1e-6);
            VERIFY_NEAR(state.angle, unedited.body(state.shape)->angle, 1e-6);
            VERIFY_NEAR(bounds(geometryAt(timeline.scene()->shapes[state.shape], state)).min,
                        bounds(geometryAt(scene.shapes[state.shape], state)).min, 1e-9);
        }
    }
};

CAROM_TEST_SUITE(BodyContactTest)
#include "body_contact_test.moc"
