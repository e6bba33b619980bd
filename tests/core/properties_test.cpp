// What must hold in every scene, tried on seeded random ones. CAROM_SCENES sets how many.

#include "geometry/nearest_parts.h"
#include "geometry/shapes.h"
#include "scene/sides.h"
#include "simulation/timeline.h"
#include "support/checks.h"
#include "support/overlap.h"
#include "support/random_scenes.h"
#include "support/seeds.h"
#include "support/workloads.h"

#include <carom/scene_file.h>
#include <carom/simulation.h>

using namespace carom;
using namespace carom::test;

namespace {

constexpr double duration = 3;

Ball ballNow(const Scene& scene, const BallState& state) {
    Ball ball = std::get<Ball>(scene.shapes[state.shape].geometry);
    ball.centre = state.position;
    ball.velocity = state.velocity;
    return ball;
}

std::vector<Geometry> obstaclesNow(const Scene& scene, const Simulation& simulation) {
    const std::vector<ObstacleState> states = simulation.obstacles();
    std::vector<Geometry> obstacles;
    for (Index index = 0; index < scene.shapes.size(); ++index)
        if (const ObstacleState* state = findState(states, index);
            !isFree(scene.shapes[index]) && !(state && state->gone))
            obstacles.push_back(geometryAt(scene.shapes[index], state ? *state : ObstacleState{}));
    return obstacles;
}

/// As a share of the ball's radius.
double deepestOverlap(const Scene& scene, const Simulation& simulation, bool withBalls = true) {
    const std::vector<BallState> balls = simulation.balls();
    const std::vector<Geometry> obstacles = obstaclesNow(scene, simulation);
    double deepest = 0;
    for (const BallState& state : balls) {
        const Ball ball = ballNow(scene, state);
        double gap = infinity;
        for (const Side side : allSides)
            gap = std::min(gap, distanceInside(scene.settings.world.box(), side, ball.centre) - ball.radius);
        for (const Geometry& obstacle : obstacles)
            if (overlaps(bounds(obstacle), bounds(ball)))
                gap = std::min(gap, nearestParts(obstacle, ball).distance);
        for (const BallState& other : balls)
            if (withBalls && other.shape < state.shape)
                gap = std::min(gap, separation(ballNow(scene, other), ball).distance);
        deepest = std::max(deepest, -gap / ball.radius);
    }
    return deepest;
}

/// Each of the six kinds in turn.
Scene anyScene(int seed) {
    const Scene plain = seed % 2 == 0 ? wildScene(seed) : tidyScene(seed);
    const int kind = seed / 2 % 3;
    return kind == 0 ? plain : kind == 1 ? roughened(plain, seed) : driven(roughened(plain, seed), seed);
}

/// What lifting every ball by 1% of its radius would take: resting contact is exact to no more than this.
double restingEnergy(const Scene& scene) {
    double energy = 0;
    for (const Shape& shape : scene.shapes)
        if (const auto* ball = std::get_if<Ball>(&shape.geometry))
            energy += ball->mass *
                      (length(scene.settings.simulation.gravity) + scene.settings.simulation.drag) * 0.01 *
                      ball->radius;
    return energy;
}

} // namespace

class PropertiesTest : public QObject {
    Q_OBJECT
private slots:
    void nothingEscapesSinksOrGainsEnergy_data() { addSeeds(60); }
    void nothingEscapesSinksOrGainsEnergy() {
        QFETCH(int, seed);
        const Scene scene = seed % 2 == 0 ? tidyScene(seed / 2) : roughened(tidyScene(seed), seed);
        Simulation simulation(scene);
        const Totals start = simulation.totals();
        const double allowance = 1e-12 * (start.kinetic + std::abs(start.potential)) + restingEnergy(scene);
        double lowest = start.energy();
        for (int look = 1; look <= 10 * duration; ++look) {
            QVERIFY(simulation.advanceTo(look / 10.0, {}, endless));
            VERIFY_NEAR(deepestOverlap(scene, simulation), 0.0, 0.03);
            const double energy = simulation.totals().energy();
            QVERIFY2(energy <= lowest + allowance,
                     concat("gained ", energy - lowest, " of ", allowance).c_str());
            lowest = std::min(lowest, energy);
        }
    }

    void moversCrushBallsButNeverPassThroughThem_data() { addSeeds(20); }
    void moversCrushBallsButNeverPassThroughThem() {
        QFETCH(int, seed);
        const Scene scene = driven(seed % 2 == 0 ? tidyScene(seed) : roughened(tidyScene(seed), seed), seed);
        Simulation simulation(scene);
        const std::size_t balls = simulation.balls().size();
        for (int look = 1; look <= 100 * duration; ++look) {
            QVERIFY(simulation.advanceTo(look / 100.0, {}, endless));
            // The manual says that a ball is crushed at a quarter of its radius; it rests up to 1% deep.
            VERIFY_NEAR(deepestOverlap(scene, simulation, false), 0.0, 0.25 + 0.01);
        }
        QCOMPARE(simulation.balls().size() + simulation.count(EventKind::Crush), balls);
    }

    void specksAmongMoversNeitherHangNorEscape_data() { addSeeds(20); }
    void specksAmongMoversNeitherHangNorEscape() {
        QFETCH(int, seed);
        Scene scene = driven(seed % 2 == 0 ? tidyScene(seed) : roughened(tidyScene(seed), seed), seed);
        std::size_t balls = 0;
        for (Shape& shape : scene.shapes)
            if (Ball* ball = std::get_if<Ball>(&shape.geometry); ball && ++balls % 10 == 0)
                ball->radius /= std::pow(10, 1 + seed % 3);
        Simulation simulation(scene);
        for (int look = 1; look <= 10 * duration; ++look) {
            QVERIFY(simulation.advanceTo(look / 10.0, {}, endless));
            for (const BallState& ball : simulation.balls())
                QVERIFY(placement(Point{ball.position}, grown(scene.settings.world.box(), 0.1)) ==
                        Placement::Inside);
        }
        QCOMPARE(simulation.balls().size() + simulation.count(EventKind::Crush), balls);
    }

    void drumsKeepAllTheirBalls_data() {
        addSeeds(12);
        QTest::newRow("a bend that the solver leaves closing") << 52;
    }
    void drumsKeepAllTheirBalls() {
        QFETCH(int, seed);
        Scene scene = seed % 2 == 0 ? drumScene(seed) : roughened(drumScene(seed), seed);
        scene.shapes[0].hits.reset();
        Simulation simulation(scene);
        for (int look = 1; look <= 10 * duration; ++look) {
            QVERIFY(simulation.advanceTo(look / 10.0, {}, endless));
            const Polygon inside{std::get<Polyline>(obstaclesNow(scene, simulation)[0]).points};
            for (const BallState& ball : simulation.balls())
                QVERIFY(separation(inside, Point{ball.position}).distance < 0);
            VERIFY_NEAR(deepestOverlap(scene, simulation), 0.0, 0.1);
        }
        QCOMPARE(simulation.count(EventKind::Crush), 0U);
    }

    void awkwardScenesEndAndStayFinite_data() {
        addSeeds(60);
        QTest::newRow("a jam in which friction could run away") << 1588;
    }
    void awkwardScenesEndAndStayFinite() {
        QFETCH(int, seed);
        Scene scene = anyScene(2 * seed);
        for (const BounceMode mode : {BounceMode::Exact, BounceMode::Contact, BounceMode::Clamp}) {
            scene.settings.simulation.bounce = mode;
            Simulation simulation(scene);
            double lastTime = 0;
            bool inOrder = true;
            const auto note = [&](const Event& event) {
                inOrder &= std::exchange(lastTime, event.time) <= event.time;
            };
            QVERIFY(simulation.advanceTo(duration, note, endless));
            QVERIFY(inOrder);
            for (const BallState& ball : simulation.balls())
                QVERIFY(length(ball.position) < 1e7 && length(ball.velocity) < 1e7 &&
                        std::abs(ball.spin) < 1e9 && std::abs(ball.angle) < 1e9);
        }
    }

    void frameRateBudgetAndCopiesChangeNothing_data() { addSeeds(); }
    void frameRateBudgetAndCopiesChangeNothing() {
        QFETCH(int, seed);
        const Scene scene = anyScene(seed);
        Simulation straight(scene);
        straight.advanceTo(duration);
        Simulation stepped(scene);
        const double fps = seed % 5 < 2 ? 7 : 144;
        for (int frame = 1; frame <= fps * duration; ++frame)
            while (!stepped.advanceTo(frame / fps, {}, 5000))
                stepped = Simulation(stepped);
        QVERIFY(stepped.balls() == straight.balls());
        QVERIFY(stepped.obstacles() == straight.obstacles());
        QCOMPARE(stepped.count(EventKind::Ball), straight.count(EventKind::Ball));
    }

    void seekingAndLiveInputChangeNothing_data() { addSeeds(12); }
    void seekingAndLiveInputChangeNothing() {
        QFETCH(int, seed);
        Scene scene = driven(anyScene(6 * seed + 2 + seed % 2), seed + 1000);
        scene.settings.simulation.bounce = seed % 4 == 0 ? BounceMode::Clamp : BounceMode::Exact;
        Simulation straight(scene);
        straight.advanceTo(duration);
        const std::vector<RunInput> inputs = runInputsOf(std::exchange(scene.settings.input, {}), scene);
        Timeline live(std::make_shared<const Scene>(scene));
        Random random(seed);
        for (const RunInput& input : inputs) {
            if (random.next() % 30 == 0) { // A look ahead, and a move that is then taken back.
                live.seek(input.time + 0.05);
                live.give(std::array{RunInput{live.time(), KeySet{3}}});
                live.seek(input.time + 0.1);
            }
            live.seek(input.time);
            QVERIFY(live.give({&input, 1}));
        }
        for (const double time : {duration, random.between(0, duration), duration})
            live.seek(time);
        QVERIFY(live.simulation().balls() == straight.balls());
        QVERIFY(live.simulation().obstacles() == straight.obstacles());
        Simulation replayed(parseScene(formatScene(replayOf(live.history())), "replay").scene);
        replayed.advanceTo(duration);
        QVERIFY(replayed.balls() == straight.balls());
    }

    void orderInTheFileChangesNothing_data() { addSeeds(); }
    void orderInTheFileChangesNothing() {
        QFETCH(int, seed);
        Scene scene = anyScene(seed);
        Simulation forward(scene);
        std::reverse(scene.shapes.begin(), scene.shapes.end());
        Simulation backward(scene);
        forward.advanceTo(1.5);
        backward.advanceTo(1.5);
        std::vector<BallState> mirrored = backward.balls();
        std::reverse(mirrored.begin(), mirrored.end());
        for (BallState& ball : mirrored)
            ball.shape = static_cast<Index>(scene.shapes.size() - 1 - ball.shape);
        QVERIFY(forward.balls() == mirrored);
    }

    void elasticGasKeepsItsEnergy_data() { addSeeds(); }
    void elasticGasKeepsItsEnergy() {
        QFETCH(int, seed);
        Scene scene = tidyScene(seed);
        Random random(seed);
        scene.settings.simulation.restitution = 1;
        for (Shape& shape : scene.shapes) {
            shape.restitution.reset();
            if (auto* ball = std::get_if<Ball>(&shape.geometry))
                ball->velocity = direction(random.between(0, 360)) * 900;
        }
        Simulation simulation(scene);
        const Totals start = simulation.totals();
        QVERIFY(simulation.advanceTo(duration, {}, endless));
        VERIFY_NEAR(simulation.totals().energy(), start.energy(),
                    1e-12 * (start.kinetic + std::abs(start.potential)));
        VERIFY_NEAR(deepestOverlap(scene, simulation), 0.0, 1e-9);
    }
};

CAROM_TEST_SUITE(PropertiesTest)
#include "properties_test.moc"
