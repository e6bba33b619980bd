// What a game does to a running Simulation. CAROM_SCENES sets the number of random scenes.

#include "geometry/shapes.h"
#include "scene/body.h"
#include "scene/drive.h"
#include "simulation/scenery/course.h"
#include "support/checks.h"
#include "support/event_list.h"
#include "support/overlap.h"
#include "support/random_scenes.h"
#include "support/seeds.h"
#include "support/workloads.h"

#include <carom/simulation.h>

#include <map>
#include <set>

using namespace carom;
using namespace carom::test;

namespace {

constexpr Vec2 earth{0, 980};

Shape shapeOf(Geometry geometry) {
    return {"", std::move(geometry)};
}

/// The balls that a mover overlaps, by their indices in the scene.
std::vector<Index> pressedBalls(const Scene& scene) {
    std::vector<Index> pressed;
    for (const Shape& mover : scene.shapes)
        for (Index ball = 0; ball < scene.shapes.size(); ++ball)
            if (mover.drive && !mover.sensor && isFree(scene.shapes[ball]) &&
                separation(mover.geometry, scene.shapes[ball].geometry).distance < -0.01)
                pressed.push_back(ball);
    return pressed;
}

/// Makes random changes to a simulation, and keeps every shape that it has ever had.
class ChangingGame {
public:
    ChangingGame(const Scene& start, int seed) : simulation(start), all(start), random_(seed) {}

    Simulation simulation;
    Scene all;

    void changeSomething(bool mayOverlap) {
        const auto kind = random_.next() % 8;
        const Vec2 place{random_.between(40, all.settings.world.width - 40), random_.between(40, 560)};
        const Vec2 way = direction(random_.between(0, 360));
        const auto shape = static_cast<Index>(random_.next() % (all.shapes.size() + 1));
        if (kind < 3 || shape == all.shapes.size()) {
            Shape added = shapeOf(kind == 0 ? randomObstacle(random_, place, random_.between(20, 120))
                                            : Ball{place, std::exp2(random_.between(2, 5)), way * 200});
            added.id = concat("added", all.shapes.size());
            added.sensor = random_.next() % 8 == 0;
            if (kind == 0 && random_.next() % 4 == 0)
                added.drive = Drive{.kind = Drive::Kind::Spin, .spin = 90};
            if (mayOverlap || isClear(added.geometry, shape + all.shapes.size())) {
                QCOMPARE(simulation.add(added), all.shapes.size());
                all.shapes.push_back(added);
            }
        } else if (kind == 3) {
            const bool wasThere = geometryNow(shape).has_value();
            QCOMPARE(simulation.remove(shape), wasThere);
            removed_.insert(shape);
        } else if (kind < 6) {
            if (const auto now = geometryNow(shape);
                now && (mayOverlap || isClear(translated(*now, way * 30), shape)))
                QVERIFY(simulation.moveBy(shape, way * 30));
        } else if (kind == 6 && (simulation.ball(shape) || !hasPeriodicSide())) {
            simulation.setVelocity(shape, way * (simulation.ball(shape) ? 300 : 20));
        } else {
            simulation.setSpin(shape, 60 * way.x);
        }
    }

    std::optional<Geometry> geometryNow(Index shape) const {
        const Shape& drawn = all.shapes[shape];
        if (const auto ball = simulation.ball(shape))
            return geometryAt(drawn, *ball);
        const std::vector<ObstacleState> states = simulation.obstacles();
        const ObstacleState* state = findState(states, shape);
        if (isFree(drawn) || removed_.contains(shape) || (state && state->gone))
            return std::nullopt;
        return geometryAt(drawn, state ? *state : ObstacleState{});
    }

    /// A scene that starts as the simulation is now, and the number that each of its shapes has there. A
    /// scene cannot have an obstacle that both travels and turns, so any such one stops travelling first.
    std::pair<Scene, std::vector<Index>> snapshot() {
        for (const ObstacleState& state : simulation.obstacles())
            if (state.spin != 0 && state.velocity != Vec2{})
                simulation.setVelocity(state.shape, {});
        std::pair<Scene, std::vector<Index>> copy{Scene{all.settings}, {}};
        const std::vector<ObstacleState> states = simulation.obstacles();
        for (Index index = 0; index < all.shapes.size(); ++index)
            if (const auto geometry = geometryNow(index)) {
                Shape& shape = copy.first.shapes.emplace_back(all.shapes[index]);
                copy.second.push_back(index);
                shape.geometry = *geometry;
                shape.drive = {};
                const ObstacleState* state = findState(states, index);
                if (state && state->spin != 0)
                    shape.drive = Drive{.kind = Drive::Kind::Spin,
                                        .spin = state->spin,
                                        .pivot = pivotOf(all.shapes[index]) + state->offset};
                else if (state && state->velocity != Vec2{})
                    shape.drive = Drive{.velocity = state->velocity};
            }
        return copy;
    }

private:
    bool hasPeriodicSide() const {
        return std::ranges::count(all.settings.simulation.edges.modes, EdgeMode::Periodic) > 0;
    }

    bool isClear(const Geometry& geometry, std::size_t self) const {
        for (Index other = 0; other < all.shapes.size(); ++other)
            if (const auto now = geometryNow(other);
                now && other != self && (isFree(all.shapes[other]) || isFree(shapeOf(geometry))) &&
                separation(*now, geometry).distance < 1)
                return false;
        return placement(geometry, all.settings.world.box()) == Placement::Inside;
    }

    Random random_;
    std::set<Index> removed_;
};

} // namespace

class ChangesTest : public QObject {
    Q_OBJECT
private slots:
    void aRunCanStartEmpty_data() {
        QTest::addColumn<int>("mode");
        QTest::newRow("exact") << static_cast<int>(BounceMode::Exact);
        QTest::newRow("clamp") << static_cast<int>(BounceMode::Clamp);
    }
    void aRunCanStartEmpty() {
        QFETCH(int, mode);
        Scene scene = sceneOf({Rect{410, 0, 20, 600}});
        scene.settings.simulation.bounce = static_cast<BounceMode>(mode);
        const double error = mode == 0 ? 1e-9 : 2; // A stepped mode is off by up to a frame's travel.
        Simulation simulation(scene);
        simulation.advanceTo(2.5);
        const Index ball = simulation.add(shapeOf(Ball{{300, 300}, 10, {100, 0}}));
        const Index wall = simulation.add(shapeOf(Rect{180, 0, 10, 600}));
        QCOMPARE(ball, 1U);
        QCOMPARE(wall, 2U);
        const std::vector<Event> hits = eventsUpTo(simulation, 6);
        QCOMPARE(hits.size(), 2U);
        QCOMPARE(std::pair(hits[0].other, hits[1].other), std::pair(0U, wall));
        VERIFY_NEAR(simulation.ball(ball)->position, (Vec2{250, 300}), 2 * error);
        QVERIFY(simulation.remove(wall));
        QVERIFY(simulation.setVelocity(ball, {-50, 0}));
        QVERIFY(simulation.moveBy(ball, {0, 7}));
        simulation.advanceTo(8);
        VERIFY_NEAR(simulation.ball(ball)->position, (Vec2{150, 307}), 2 * error);
        QVERIFY(simulation.remove(ball));
        QVERIFY(!simulation.ball(ball) && simulation.balls().empty());
        QCOMPARE(simulation.add(shapeOf(Ball{{300, 300}, 10})), 3U);
        for (const Index gone : {ball, wall})
            QVERIFY(!simulation.remove(gone) && !simulation.moveBy(gone, {1, 0}) &&
                    !simulation.setSpin(gone, 1));
        QCOMPARE(simulation.balls().size(), 1U);
    }

    void aSteeredObstacleBatsBalls() {
        Simulation simulation(sceneOf({Rect{100, 250, 20, 100}, Ball{{230, 300}, 10}}));
        simulation.advanceTo(0.5);
        simulation.setVelocity(0, {100, 0});
        simulation.advanceTo(2);
        VERIFY_NEAR(simulation.ball(1)->position, (Vec2{330, 300}), 1e-9);
        VERIFY_NEAR(simulation.obstacles()[0].offset, (Vec2{150, 0}), 1e-9);

        // A bar 200 long turns about its middle, and after a quarter turn meets a ball 80 from there.
        Simulation flipper(sceneOf({Polyline{{{300, 200}, {500, 200}}}, Ball{{390, 380}, 10}}));
        flipper.moveBy(0, {0, 100});
        flipper.setSpin(0, 90);
        const Event hit = eventsUpTo(flipper, 1.1).at(0);
        VERIFY_NEAR(hit.time, 1.0, 1e-9);
        VERIFY_NEAR(hit.impact.after, (Vec2{-2 * 80 * std::numbers::pi / 2, 0}), 1e-6);
    }

    void aFlipperKeepsTheTickShortBetweenItsStrokes() {
        Course course({}, {}, 0);
        course.steer(0.2, {}, -1500);
        course.steer(0.3, {}, 0);
        QCOMPARE(course.turningSpeed(), 1500.0);
    }

    void addedTilesAreOneFloorWithTheRest() {
        // The scene has every other tile.
        std::vector<Geometry> tiles;
        for (int tile = 0; tile < 20; tile += 2)
            tiles.emplace_back(Rect{40.0 * tile, 400, 40, 40});
        Simulation simulation(sceneOf(tiles, earth, 0.5));
        std::map<int, Index> added;
        for (int tile = 1; tile < 20; tile += 2)
            added[tile] = simulation.add(shapeOf(Rect{40.0 * tile, 400, 40, 40}));
        QVERIFY(simulation.setVelocity(2, {}) && simulation.setSpin(added[3], 0) &&
                simulation.obstacles().empty());
        const Index ball = simulation.add(shapeOf(Ball{{20, 390}, 10, {300, 0}}));
        Simulation withHole = simulation;
        QVERIFY(eventsUpTo(simulation, 2).empty());
        VERIFY_NEAR(simulation.ball(ball)->position, (Vec2{620, 390}), 1e-6);

        // The corners beside a hole stop a ball again, whichever kind of tile it was.
        withHole.remove(ball);
        for (const auto& [tile, left] : {std::pair{added[5], 200.0}, std::pair{5U, 400.0}}) {
            withHole.remove(tile);
            const double start = withHole.time();
            const Index dropped = withHole.add(shapeOf(Ball{{left + 6, 392 - 4.9}, 10}));
            const Event hit = eventsUpTo(withHole, start + 0.11).at(0);
            VERIFY_NEAR(hit.time - start, 0.1, 1e-9);
            VERIFY_NEAR(hit.normal, (Vec2{0.6, -0.8}), 1e-9);
            withHole.remove(dropped);
        }
    }

    void anAddedBrickThatBreaksLeavesNothing_data() { aRunCanStartEmpty_data(); }
    void anAddedBrickThatBreaksLeavesNothing() {
        QFETCH(int, mode);
        Scene scene = sceneOf({Ball{{100, 300}, 10, {100, 0}}});
        scene.settings.simulation.bounce = static_cast<BounceMode>(mode);
        Simulation simulation(scene);
        Shape brick = shapeOf(Rect{210, 200, 20, 200});
        brick.hits = 1;
        const Index still = simulation.add(brick);
        brick.geometry = Rect{20, 200, 20, 200};
        brick.drive = Drive{.velocity = {0, 10}};
        const Index moving = simulation.add(brick);
        simulation.advanceTo(5);
        QCOMPARE(simulation.count(EventKind::Break), 2U);
        QVERIFY(simulation.obstacles().empty() && !simulation.remove(still) && !simulation.remove(moving));
    }

    void whatSleepsWakes() {
        Simulation simulation(
            sceneOf({Rect{300, 400, 200, 20}, Ball{{400, 390}, 10}, Ball{{400, 370}, 10}}, earth, 0));
        simulation.advanceTo(3);
        Simulation withoutShelf = simulation;
        simulation.remove(1);
        withoutShelf.remove(0);
        simulation.advanceTo(3.1);
        withoutShelf.advanceTo(3.1);
        // A ball leaves lasting contact with an error of up to half a tick of gravity.
        const double error = 0.1 * 980 / 480 + 0.015;
        VERIFY_NEAR(simulation.ball(2)->position.y, 374.9, error);
        VERIFY_NEAR(withoutShelf.ball(2)->position.y, 374.9, error);
        QVERIFY(withoutShelf.obstacles().at(0).gone);
    }

    void aRestingBallThatIsPushedHitsLevel() {
        Simulation simulation(sceneOf({Ball{{200, 590}, 10}, Ball{{400, 590}, 10}}, earth));
        simulation.advanceTo(2.001);
        simulation.setVelocity(0, {180, 0});
        simulation.advanceTo(4.001);
        VERIFY_NEAR(simulation.ball(0)->position, (Vec2{380, 590}), 1e-9);
        VERIFY_NEAR(simulation.ball(1)->position, (Vec2{580, 590}), 1e-9);
    }

    void anObstacleThatIsPutOnABallMovesItAside() {
        Simulation simulation(sceneOf({Ball{{110, 150}, 5}}));
        simulation.advanceTo(1);
        const Index box = simulation.add(shapeOf(Rect{100, 100, 100, 100}));
        VERIFY_NEAR(simulation.ball(0)->position, (Vec2{95, 150}), 1e-9);
        simulation.moveBy(box, {-20, 0});
        VERIFY_NEAR(simulation.ball(0)->position, (Vec2{75, 150}), 1e-9);
        simulation.moveBy(0, {100, 0});
        VERIFY_NEAR(simulation.ball(0)->position, (Vec2{185, 150}), 1e-9);
    }

    void theEventsOfAChangeComeWithTheNextStep() {
        Simulation simulation(sceneOf({Ball{{100, 100}, 5}}));
        simulation.advanceTo(1);
        Shape zone = shapeOf(Circle{{100, 100}, 50});
        zone.sensor = true;
        const Index sensor = simulation.add(zone);
        simulation.moveBy(sensor, {200, 0});
        simulation.moveBy(0, {200, 0});
        simulation.remove(sensor);
        const std::vector<Event> events = eventsUpTo(simulation, 2);
        QCOMPARE(events.size(), 4U);
        for (std::size_t i = 0; i < events.size(); ++i) {
            QCOMPARE(events[i].kind, i % 2 == 0 ? EventKind::Enter : EventKind::Leave);
            QCOMPARE(std::pair(events[i].time, events[i].other), std::pair(1.0, sensor));
        }
    }

    void theyComeEvenBeforeAnyTimeHasPassed() {
        Simulation simulation(sceneOf({Ball{{100, 100}, 5}}));
        Shape zone = shapeOf(Circle{{100, 100}, 50});
        zone.sensor = true;
        simulation.add(zone);
        QCOMPARE(eventsUpTo(simulation, 0).size(), 1U);
    }

    void aLargerBallMeetsObstaclesAcrossAPeriodicSeam() {
        Scene scene = sceneOf({Ball{{400, 50}, 1}, Rect{30, 200, 10, 200}});
        scene.settings.simulation.edges.modes.fill(EdgeMode::Periodic);
        Simulation simulation(scene);
        const Index ball = simulation.add(shapeOf(Ball{{680, 300}, 50, {100, 0}}));
        simulation.advanceTo(2);
        VERIFY_NEAR(simulation.ball(ball)->position, (Vec2{680, 300}), 1e-9);
        VERIFY_HAS(errorOf([&] { simulation.setVelocity(1, {5, 0}); }), "periodic side");
    }

    void aRoughBallMakesASmoothRunRough() {
        // A disc that slides ends up rolling at two thirds of its speed.
        Simulation simulation(sceneOf({Ball{{20, 590}, 10}}, earth));
        simulation.advanceTo(0.25);
        Shape rough = shapeOf(Ball{{100, 590}, 10, {150, 0}});
        rough.friction = 0.5;
        const Index ball = simulation.add(rough);
        simulation.advanceTo(2);
        VERIFY_NEAR(simulation.ball(ball)->velocity, (Vec2{100, 0}), 1e-6);
    }

    void aRoughBallThatIsGoneCostsNothing() {
        const auto workAfter = [](bool hadOne) {
            Simulation simulation(pile(200));
            Shape rough = shapeOf(Ball{{300, 20}, 6});
            rough.friction = hadOne ? 0.5 : 0;
            simulation.remove(simulation.add(rough));
            simulation.advanceTo(1);
            int slices = 0;
            while (!simulation.advanceTo(2, {}, 10'000))
                ++slices;
            return slices;
        };
        QVERIFY(workAfter(true) < 1.5 * workAfter(false));
    }

    void aPileThatIsPouredAndDugSettles() {
        Scene scene = sceneOf({}, earth, 0.3);
        scene.settings.world.width = 200;
        Simulation simulation(scene);
        Random random(5);
        for (int frame = 0; frame < 240; ++frame) {
            simulation.advanceTo(frame / 60.0);
            scene.shapes.push_back(
                shapeOf(Ball{{15.0 + frame * 37 % 170, 300}, random.between(4, 7), {0, 200}}));
            simulation.add(scene.shapes.back());
            const auto some = static_cast<Index>(random.next() % scene.shapes.size());
            if (frame % 5 == 0)
                simulation.remove(some);
            else if (const auto ball = simulation.ball(some); ball && ball->position.y > 450)
                simulation.setVelocity(some, {0, -300});
            if (frame % 20 == 19)
                VERIFY_NEAR(deepestBallOverlap(scene, simulation.balls()), 0.0, 0.05);
        }
        simulation.advanceTo(12);
        VERIFY_NEAR(deepestBallOverlap(scene, simulation.balls()), 0.0, 0.01);
    }

    void badInputIsRefusedAndChangesNothing() {
        Simulation simulation(twoBalls());
        Simulation untouched = simulation;
        VERIFY_HAS(errorOf([&] { simulation.add(shapeOf(Ball{{0, 0}, -1})); }), "radius");
        VERIFY_HAS(errorOf([&] { simulation.remove(2); }), "no shape number 2");
        VERIFY_HAS(errorOf([&] { simulation.moveBy(0, {std::nan(""), 0}); }), "offset");
        VERIFY_HAS(errorOf([&] { simulation.setVelocity(0, {0, infinity}); }), "velocity");
        VERIFY_HAS(errorOf([&] { simulation.setSpin(0, 1e30); }), "spin");
        int refusals = 0;
        simulation.advanceTo(2, [&](const Event&) {
            VERIFY_HAS(errorOf([&] { simulation.remove(0); }), "event handler");
            ++refusals;
        });
        untouched.advanceTo(2);
        QVERIFY(refusals > 0 && simulation.balls() == untouched.balls());
    }

    void aRefusedChangeLeavesEveryBit() {
        Scene scene = tidyScene(3);
        scene.settings.simulation.ballCollisions = false;
        Simulation simulation(scene);
        Simulation untouched = simulation;
        simulation.advanceTo(0.37);
        VERIFY_HAS(errorOf([&] { simulation.remove(9999); }), "no shape number");
        simulation.advanceTo(3);
        untouched.advanceTo(3);
        QVERIFY(simulation.balls() == untouched.balls());
    }

    void aChangedRunGoesOnAsANewOneWould_data() { addSeeds(16); }
    void aChangedRunGoesOnAsANewOneWould() {
        QFETCH(int, seed);
        // Elastic and fast, so that all is exact.
        Scene start = tidyScene(seed);
        start.settings.simulation = {.gravity = {0, seed % 3 == 0 ? 50.0 : 0},
                                     .ballCollisions = seed % 4 != 0};
        start.shapes.resize(std::min<std::size_t>(start.shapes.size(), 25));
        for (Shape& shape : start.shapes) {
            shape.restitution.reset();
            if (Ball* ball = std::get_if<Ball>(&shape.geometry)) // Faster ones hit too often to be compared.
                ball->velocity = ball->velocity * (2000 / std::max(2000.0, length(ball->velocity)));
        }
        ChangingGame game(start, seed);
        for (int step = 1; step <= 40; ++step) {
            game.changeSomething(false);
            // A squeeze is solved only approximately, so a ball that is in one is taken out of the game.
            const auto [squeezed, squeezedNumbers] = game.snapshot();
            for (const Index ball : pressedBalls(squeezed))
                game.simulation.remove(squeezedNumbers[ball]);
            const auto [scene, numbers] = game.snapshot();
            Simulation changed = game.simulation;
            const double from = changed.time();
            // Each hit magnifies rounding, so the runs are compared before the 40th event, if there is one.
            const std::vector<Event> events = eventsUpTo(game.simulation, step * 0.06);
            const double until = events.size() >= 40 ? events[39].time : step * 0.06;
            changed.advanceTo(until);
            Simulation fresh(scene);
            fresh.advanceTo(until - from);
            QCOMPARE(fresh.balls().size(), changed.balls().size());
            for (const BallState& ball : fresh.balls())
                VERIFY_NEAR(changed.ball(numbers[ball.shape])->position, ball.position, 0.02);
        }
    }

    void anyChangesEndStayFiniteAndRepeat_data() { addSeeds(12); }
    void anyChangesEndStayFiniteAndRepeat() {
        QFETCH(int, seed);
        Scene start = seed % 3 == 0   ? heapScene(seed)
                      : seed % 3 == 1 ? wildScene(seed)
                                      : driven(roughened(tidyScene(seed), seed), seed);
        start.settings.simulation.bounce = seed % 7 == 0 ? BounceMode::Contact : BounceMode::Exact;
        ChangingGame straight(start, seed);
        ChangingGame copied(start, seed);
        for (int step = 1; step <= 50; ++step) {
            QVERIFY(straight.simulation.advanceTo(step * 0.05, {}, endless));
            while (!copied.simulation.advanceTo(step * 0.05, {}, 50'000))
                copied.simulation = Simulation(copied.simulation);
            straight.changeSomething(true);
            copied.changeSomething(true);
            copied.simulation = Simulation(copied.simulation);
        }
        QVERIFY(copied.simulation.balls() == straight.simulation.balls());
        QVERIFY(copied.simulation.obstacles() == straight.simulation.obstacles());
        for (const BallState& ball : straight.simulation.balls())
            QVERIFY(length(ball.position) < 1e7 && length(ball.velocity) < 1e7);
    }
};

CAROM_TEST_SUITE(ChangesTest)
#include "changes_test.moc"
