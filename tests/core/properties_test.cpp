// What must hold in every scene, tried on seeded random ones. CAROM_SCENES sets how many.

#include "geometry/shapes.h"
#include "scene/sides.h"
#include "support/checks.h"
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

/// As a share of the ball's radius.
double deepestOverlap(const Scene& scene, const std::vector<BallState>& balls) {
    double deepest = 0;
    for (const BallState& state : balls) {
        const Ball ball = ballNow(scene, state);
        double gap = infinity;
        for (const Side side : allSides)
            gap = std::min(gap, distanceInside(scene.settings.world.box(), side, ball.centre) - ball.radius);
        for (const Shape& shape : scene.shapes)
            if (!isBall(shape.geometry) && overlaps(bounds(shape.geometry), bounds(ball)))
                gap = std::min(gap, separation(shape.geometry, ball).distance);
        for (const BallState& other : balls)
            if (other.shape < state.shape)
                gap = std::min(gap, separation(ballNow(scene, other), ball).distance);
        deepest = std::max(deepest, -gap / ball.radius);
    }
    return deepest;
}

/// What lifting every ball by 1% of its radius would take: resting contact is exact to no more than this.
double restingEnergy(const Scene& scene) {
    double energy = 0;
    for (const Shape& shape : scene.shapes)
        if (const auto* ball = std::get_if<Ball>(&shape.geometry))
            energy += ball->mass * length(scene.settings.simulation.gravity) * 0.01 * ball->radius;
    return energy;
}

} // namespace

class PropertiesTest : public QObject {
    Q_OBJECT
private slots:
    void nothingEscapesSinksOrGainsEnergy_data() { addSeeds(); }
    void nothingEscapesSinksOrGainsEnergy() {
        QFETCH(int, seed);
        const Scene scene = tidyScene(seed);
        Simulation simulation(scene);
        const Totals start = simulation.totals();
        const double allowance = 1e-12 * (start.kinetic + std::abs(start.potential)) + restingEnergy(scene);
        double lowest = start.energy();
        for (int look = 1; look <= 10 * duration; ++look) {
            QVERIFY(simulation.advanceTo(look / 10.0, {}, endless));
            VERIFY_NEAR(deepestOverlap(scene, simulation.balls()), 0.0, 0.03);
            const double energy = simulation.totals().energy();
            QVERIFY2(energy <= lowest + allowance,
                     concat("gained ", energy - lowest, " of ", allowance).c_str());
            lowest = std::min(lowest, energy);
        }
    }

    void awkwardScenesEndAndStayFinite_data() { addSeeds(); }
    void awkwardScenesEndAndStayFinite() {
        QFETCH(int, seed);
        Scene scene = wildScene(seed);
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
                QVERIFY(length(ball.position) < 1e7 && length(ball.velocity) < 1e7);
        }
    }

    void frameRateBudgetAndCopiesChangeNothing_data() { addSeeds(); }
    void frameRateBudgetAndCopiesChangeNothing() {
        QFETCH(int, seed);
        const Scene scene = seed % 2 == 0 ? wildScene(seed) : tidyScene(seed);
        Simulation straight(scene);
        straight.advanceTo(duration);
        Simulation stepped(scene);
        const double fps = seed % 3 == 0 ? 7 : 144;
        for (int frame = 1; frame <= fps * duration; ++frame)
            while (!stepped.advanceTo(frame / fps, {}, 5000))
                stepped = Simulation(stepped);
        QVERIFY(stepped.balls() == straight.balls());
        QCOMPARE(stepped.count(EventKind::Ball), straight.count(EventKind::Ball));
    }

    void orderInTheFileChangesNothing_data() { addSeeds(); }
    void orderInTheFileChangesNothing() {
        QFETCH(int, seed);
        Scene scene = seed % 2 == 0 ? wildScene(seed) : tidyScene(seed);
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
        VERIFY_NEAR(deepestOverlap(scene, simulation.balls()), 0.0, 1e-9);
    }
};

QTEST_APPLESS_MAIN(PropertiesTest)
#include "properties_test.moc"
