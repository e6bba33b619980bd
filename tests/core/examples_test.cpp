// The examples of bodies and joints show what their descriptions claim.

#include "scene/body.h"
#include "support/checks.h"
#include "support/event_list.h"
#include "support/random_linkages.h"
#include "support/workloads.h"

using namespace carom;
using namespace carom::test;

namespace {

Index indexOf(const Scene& scene, const std::string& id) {
    return static_cast<Index>(std::ranges::find(scene.shapes, id, &Shape::id) - scene.shapes.begin());
}

} // namespace

class ExamplesTest : public QObject {
    Q_OBJECT
private slots:
    void theDominoesFallInOrder() {
        const Scene scene = example("dominoes");
        const Index first = indexOf(scene, "domino1");
        const Rect rect = std::get<Rect>(scene.shapes[first].geometry);
        VERIFY_NEAR((std::hypot(rect.width, rect.height) - rect.height) / 2, 0.0045, 0.00005);
        const double tipping = degreesOf({rect.height, rect.width});
        Simulation run(scene);
        Index next = first;
        for (int step = 1; step <= 600; ++step) {
            run.advanceTo(step / 100.0);
            while (next < scene.shapes.size() && run.body(next)->angle > tipping)
                ++next;
            for (Index later = next + 1; later < scene.shapes.size(); ++later)
                QVERIFY(run.body(later)->angle < tipping);
        }
        QCOMPARE(next - first, 12U);
        for (const BodyState& domino : run.bodies())
            QVERIFY(domino.position.y > rect.y + rect.height / 2 + 0.2);
    }

    void blocksSlideOnlyIfTheSlopeBeatsTheirFriction() {
        const Scene scene = example("incline");
        const Vec2 down = unit({2, 1});
        Simulation run(scene);
        run.advanceTo(1);
        for (const auto& [id, claimed] : {std::pair("ice", 4.38), {"wood", 1.75}, {"rubber", 0}}) {
            const Shape& block = scene.shapes[indexOf(scene, id)];
            const double acceleration = std::max(9.8 * (down.y - *block.friction * down.x), 0.0);
            const BodyState state = *run.body(indexOf(scene, id));
            VERIFY_NEAR(acceleration, claimed, 0.005);
            VERIFY_NEAR(state.velocity, down * acceleration, 1e-6);
            VERIFY_NEAR(state.position, motionOf(block).position + down * (acceleration / 2), 1e-6);
        }
    }

    void aHitAtTheCentreOfPercussionLeavesTheFarEndAtRest() {
        const Scene scene = example("centre-of-percussion");
        Simulation run(scene);
        std::vector<Event> hits;
        run.advanceTo(1.1, [&](const Event& event) { hits.push_back(event); });
        QCOMPARE(hits.size(), 1U);
        const BodyState rod = *run.body(indexOf(scene, "rod"));
        const double length = 1.2;
        const double gyration = (square(length) + square(0.06)) / 12;
        const double arm = gyration / (length / 2);
        VERIFY_NEAR(rod.velocity, (Vec2{2 / (1 / 0.25 + 1 + arm * arm / gyration), 0}), 1e-9);
        VERIFY_NEAR(rod.velocity.x + rod.spin * radiansPerDegree * length / 2, 0.0, 1e-9);
    }

    void thePyramidStandsUntilTheBallArrives() {
        Scene scene = example("pyramid");
        const auto countMoved = [&](double distance) {
            Simulation run(scene);
            run.advanceTo(3);
            return std::ranges::count_if(run.bodies(), [&](const BodyState& box) {
                return length(box.position - motionOf(scene.shapes[box.shape]).position) > distance;
            });
        };
        QVERIFY(countMoved(0.4) > 14);
        scene.shapes.pop_back();
        QCOMPARE(scene.shapes.size(), 28U);
        QCOMPARE(countMoved(0.0025 * 0.2), 0); // The slop.
    }

    void theWelcomesCrateAndWheelFall() {
        const Scene scene = example("welcome");
        Simulation run(scene);
        run.advanceTo(4);
        for (const Index shape : {indexOf(scene, "crate"), indexOf(scene, "wheel")})
            QVERIFY(run.body(shape)->position.y > motionOf(scene.shapes[shape]).position.y + 100);
    }

    void theHeadOnBallsLeaveAsTheTextbookSays() {
        Simulation run(example("head-on"));
        run.advanceTo(1.2);
        VERIFY_NEAR(run.ball(0)->velocity, Vec2{}, 1e-12);
        VERIFY_NEAR(run.ball(1)->velocity, (Vec2{3, 0}), 1e-12);
    }

    void theStackedBallRisesAsClaimed() {
        Simulation run(example("stacked-balls"));
        const double start = run.ball(1)->position.y;
        run.advanceTo(0.4);
        const BallState small = *run.ball(1);
        const double top = small.position.y - square(small.velocity.y) / (2 * 9.8);
        VERIFY_NEAR(start + 0.2 - top, 0.2 * square((3 * 0.9 - 0.1) / (0.9 + 0.1)), 1e-6);
    }

    void theCradleSendsOutOneBallForEver() {
        Simulation run(example("newtons-cradle"));
        const double energy = run.totals().energy();
        const std::vector<Event> hits = eventsUpTo(run, 600);
        QVERIFY(hits.size() % 4 == 0 && hits.back().time > 599 &&
                hits.back().time == hits[hits.size() - 4].time);
        VERIFY_NEAR(hits.back().impact.impulse, 0.5 * std::sqrt(2 * 9.8 * 0.6 * (1 - direction(40).x)), 1e-9);
        VERIFY_NEAR(run.totals().energy(), energy, 1e-11 * energy);
        for (const Index middle : {2, 3, 4})
            VERIFY_NEAR(run.ball(middle)->velocity, Vec2{}, 1e-9);
    }

    void theBallisticPendulumRisesToItsMark() {
        const Scene scene = example("ballistic-pendulum");
        const Index block = indexOf(scene, "block");
        Simulation run(scene);
        const std::vector<Event> hits = eventsUpTo(run, 0.1 + 1e-12);
        QCOMPARE(hits.size(), 1U);
        VERIFY_NEAR(run.body(block)->velocity, (Vec2{2, 0}), 1e-9);
        VERIFY_NEAR(run.totals().kinetic, 0.25 * 10 * 10 / 2 / 5, 1e-9);
        double highest = infinity;
        for (int step = 1; step < 10'000; ++step) {
            run.advanceTo(0.1 + step / 1e4);
            highest = std::min(highest, bounds(geometryAt(scene.shapes[block], *run.body(block))).max.y);
        }
        VERIFY_NEAR(1.1 - highest, 2.0 * 2 / (2 * 9.8), 1e-7);
        VERIFY_NEAR(highest, bounds(scene.shapes[indexOf(scene, "height")].geometry).min.y, 1e-6);
    }

    void thePucksStickAndTurn() {
        Simulation run(example("sticky-pucks"));
        run.advanceTo(2);
        VERIFY_NEAR(run.totals().momentum / 3, (Vec2{0.6, 0}), 1e-12);
        // About the centre of mass, L = μ v b and I = μ d² + the two discs' own, with μ = 2/3.
        const double inertia = 0.35 * 0.35 * 2 / 3 + 0.2 * 0.2 + 0.15 * 0.15 / 2;
        VERIFY_NEAR(run.ball(1)->spin * radiansPerDegree, 0.9 * 0.24 * 2 / 3 / inertia, 1e-9);
    }

    void theLighterCartRecoilsThreeTimesAsFast() {
        Simulation run(example("recoil"));
        VERIFY_NEAR(run.totals().elastic, 1.5, 1e-12);
        run.advanceTo(1);
        VERIFY_NEAR(run.body(0)->velocity, (Vec2{-1.5, 0}), 1e-4);
        VERIFY_NEAR(run.body(1)->velocity, (Vec2{0.5, 0}), 1e-4);
    }

    void theCartsTakeTurns() {
        Simulation run(example("spring-carts"));
        const double period = 2 * std::numbers::pi * std::sqrt(0.5 / 8);
        VERIFY_NEAR(period, 1.57, 0.005);
        run.advanceTo(period / 4);
        VERIFY_NEAR(run.totals().elastic, 0.25, 1e-4);
        for (const int halves : {1, 2, 3, 4}) {
            run.advanceTo(halves * period / 2);
            VERIFY_NEAR(run.body(halves % 2)->velocity, (Vec2{1, 0}), 1e-4);
            VERIFY_NEAR(run.totals().momentum, (Vec2{1, 0}), 1e-9);
        }
    }

    void theDoublePendulumsPartAndKeepTheirEnergy() {
        Simulation run(example("double-pendulum"));
        const double energy = run.totals().energy();
        run.advanceTo(1);
        VERIFY_NEAR(run.ball(1)->position, run.ball(3)->position, 0.005);
        run.advanceTo(10);
        QVERIFY(length(run.ball(1)->position - run.ball(3)->position) > 0.5);
        QVERIFY(eventsUpTo(run, 100).empty());
        VERIFY_NEAR(run.totals().energy(), energy, 1e-11 * energy);
    }

    void onlyTheHigherBallGetsRoundTheLoop() {
        const Scene scene = example("loop-the-loop");
        const Vec2 centre{2.6, 1.15};
        std::map<std::string, double> innermost{{"high", 1}, {"low", 1}}; // While above the loop's centre.
        Simulation run(scene);
        for (int step = 1; step <= 165; ++step) {
            QVERIFY(eventsUpTo(run, step / 100.0).empty());
            for (const BallState& ball : run.balls())
                if (double& least = innermost[scene.shapes[ball.shape].id]; ball.position.y < centre.y)
                    least = std::min(least, length(ball.position - centre));
        }
        VERIFY_NEAR(innermost["high"], 0.5, 0.005 * 0.5);
        QVERIFY(innermost["low"] < 0.4 && run.ball(indexOf(scene, "high"))->position.x < centre.x - 0.49);
    }

    void theCarWaitsAndThenCrossesTheBridge() {
        Scene scene = example("bridge");
        scene.settings.input = {{2, {{"right"}}}};
        const Index car = indexOf(scene, "car");
        Simulation run(scene);
        run.advanceTo(2);
        VERIFY_NEAR(run.body(car)->position, motionOf(scene.shapes[car]).position, 0.005);
        for (int step = 1; run.body(car)->position.x < 17; ++step) {
            QVERIFY(step < 80);
            run.advanceTo(2 + step / 10.0);
            QVERIFY(std::abs(run.body(car)->angle) < 30);
            VERIFY_NEAR(widestOpening(scene, run), 0.0, 0.001);
        }
    }
};

CAROM_TEST_SUITE(ExamplesTest)
#include "examples_test.moc"
