// What must hold in every scene with bodies, tried on seeded random ones. CAROM_SCENES sets how many.

#include "geometry/shapes.h"
#include "simulation/bodies/figure.h"
#include "simulation/timeline.h"
#include "support/checks.h"
#include "support/overlap.h"
#include "support/random_scenes.h"
#include "support/seeds.h"

#include <carom/scene_file.h>

using namespace carom;
using namespace carom::test;

namespace {

constexpr double runLength = 3;

Scene sometimesRough(const Scene& scene, int seed) {
    return seed % 2 == 0 ? scene : roughened(scene, seed);
}

/// Awkward starts with every edge mode, or tidy ones; two in three have movers, bumpers, pockets and input.
Scene anyBodies(int seed) {
    const Scene scene = sometimesRough(seed % 4 < 2 ? wildScene(seed) : tidyScene(seed), seed);
    return embodied(seed % 3 == 0 ? scene : driven(scene, seed), seed);
}

/// What lifting every free shape by `share` of its half thickness takes.
double liftingEnergy(const Scene& scene, double share) {
    double energy = 0;
    for (const Shape& shape : scene.shapes)
        if (isFree(shape))
            energy += massOf(shape).mass * length(scene.settings.simulation.gravity) * share *
                      figureOf(shape.geometry).depth;
    return energy;
}

bool isFinite(const BodyState& state) {
    return length(state.position) < 1e7 && length(state.velocity) < 1e7 && std::abs(state.spin) < 1e9 &&
           std::abs(state.angle) < 1e9;
}

} // namespace

class BodyPropertiesTest : public QObject {
    Q_OBJECT
private slots:
    void nothingEscapesSinksOrGainsEnergy_data() {
        addSeeds(30);
        QTest::newRow("a jam at the very end of its tick") << 1801;
        QTest::newRow("thin elastic bricks of very unequal masses") << 390;
    }
    void nothingEscapesSinksOrGainsEnergy() {
        QFETCH(int, seed);
        const bool isMasonry = seed % 10 == 0;
        const Scene scene =
            isMasonry ? masonryScene(seed / 10)
                      : embodied(sometimesRough(seed % 10 < 4 ? finelyCutScene(seed) : tidyScene(seed), seed),
                                 seed);
        Simulation simulation(scene);
        const Totals start = simulation.totals();
        const double allowance =
            1e-12 * (start.kinetic + std::abs(start.potential)) + liftingEnergy(scene, 0.01);
        double lowest = start.energy();
        double last = lowest;
        for (int look = 1; look <= 10 * runLength; ++look) {
            QVERIFY(simulation.advanceTo(look / 10.0, {}, endless));
            const Overlaps overlaps = deepestOverlaps(scene, simulation);
            VERIFY_NEAR(overlaps.inWalls, 0.0, 0.1);
            VERIFY_NEAR(overlaps.inEachOther, 0.0, 0.25);
            // A force along a curve does a little work in one step, and takes it back in the next.
            const Totals now = simulation.totals();
            QVERIFY2(now.energy() <= lowest + allowance + 1e-4 * now.kinetic,
                     concat("gained ", now.energy() - lowest, " of ", allowance).c_str());
            // In a crowd a bounce comes a tick or two after its landing, so one look can fall into a dip. A
            // wall that is knocked down has such dips all the time.
            const double held = std::max(std::exchange(last, now.energy()), now.energy());
            lowest = isMasonry ? lowest : std::min(lowest, held);
        }
    }

    void moversCrushBodiesButNeverPassThroughThem_data() { addSeeds(12); }
    void moversCrushBodiesButNeverPassThroughThem() {
        QFETCH(int, seed);
        const Scene scene = embodied(driven(sometimesRough(tidyScene(seed), seed), seed), seed);
        Simulation simulation(scene);
        const std::size_t count = freeStates(simulation).size();
        for (int look = 1; look <= 30 * runLength; ++look) {
            QVERIFY(simulation.advanceTo(look / 30.0, {}, endless));
            // A body is crushed at 25%, and that is looked at whenever it has sunk another 5%.
            VERIFY_NEAR(deepestOverlaps(scene, simulation).inWalls, 0.0, 0.25 + 2 * 0.05);
        }
        QCOMPARE(freeStates(simulation).size() + simulation.count(EventKind::Crush), count);
    }

    void thinDrumsKeepAllTheirBodies_data() {
        addSeeds(8);
        QTest::newRow("a pile whose drum turns back at 1,500 px/s") << 399;
    }
    void thinDrumsKeepAllTheirBodies() {
        QFETCH(int, seed);
        Scene scene = embodied(sometimesRough(drumScene(seed), seed), seed);
        scene.shapes[0].hits.reset();
        Simulation simulation(scene);
        for (int look = 1; look <= 10 * runLength; ++look) {
            QVERIFY(simulation.advanceTo(look / 10.0, {}, endless));
            const Polygon inside{verticesOf(geometryAt(scene.shapes[0], simulation.obstacles()[0]))};
            for (const BodyState& state : freeStates(simulation))
                QVERIFY(separation(inside, Point{state.position}).distance < 0);
        }
        QCOMPARE(simulation.count(EventKind::Crush), 0U);
    }

    void elasticBodiesKeepTheirEnergy_data() { addSeeds(20); }
    void elasticBodiesKeepTheirEnergy() {
        QFETCH(int, seed);
        Scene scene = tidyScene(seed);
        Random random(seed);
        scene.settings.simulation.restitution = 1;
        for (Shape& shape : scene.shapes) {
            shape.restitution.reset();
            if (isFree(shape))
                setMotionInPlace(shape,
                                 {{}, 0, direction(random.between(0, 360)) * 900, random.between(-900, 900)});
        }
        scene = embodied(scene, seed);
        Simulation simulation(scene);
        const Totals start = simulation.totals();
        QVERIFY(simulation.advanceTo(runLength, {}, endless));
        VERIFY_NEAR(simulation.totals().energy(), start.energy(),
                    1e-12 * (start.kinetic + std::abs(start.potential)));
        const Overlaps overlaps = deepestOverlaps(scene, simulation);
        VERIFY_NEAR(std::max(overlaps.inWalls, overlaps.inEachOther), 0.0, 1e-9);
    }

    void awkwardScenesEndAndOnlyTheSceneDecidesTheBits_data() { addSeeds(24); }
    void awkwardScenesEndAndOnlyTheSceneDecidesTheBits() {
        QFETCH(int, seed);
        Scene scene = anyBodies(seed);
        Simulation straight(scene);
        double lastTime = 0;
        bool isInOrder = true;
        QVERIFY(straight.advanceTo(
            runLength,
            [&](const Event& event) { isInOrder &= std::exchange(lastTime, event.time) <= event.time; },
            endless));
        std::vector<BodyState> states = freeStates(straight);
        QVERIFY(isInOrder && std::ranges::all_of(states, isFinite));

        // The same scene backward, through a file, in frames, and in slices that each go on from a copy.
        std::ranges::reverse(scene.shapes);
        Simulation stepped(parseScene(formatScene(scene)).scene);
        const double fps = seed % 5 < 2 ? 7 : 144;
        for (int frame = 1; frame <= fps * runLength; ++frame)
            while (!stepped.advanceTo(frame / fps, {}, 50'000))
                stepped = Simulation(stepped);
        std::ranges::reverse(states);
        for (BodyState& state : states)
            state.shape = static_cast<Index>(scene.shapes.size() - 1 - state.shape);
        QVERIFY(freeStates(stepped) == states);
        QCOMPARE(stepped.count(EventKind::Ball), straight.count(EventKind::Ball));
    }

    void seekingAndLiveInputChangeNothing_data() { addSeeds(6); }
    void seekingAndLiveInputChangeNothing() {
        QFETCH(int, seed);
        Scene scene = driven(anyBodies(seed), seed + 1000);
        Simulation straight(scene);
        straight.advanceTo(runLength);
        const std::vector<RunInput> inputs = runInputsOf(std::exchange(scene.settings.input, {}), scene);
        Timeline live(std::make_shared<const Scene>(scene));
        for (const RunInput& input : inputs) {
            live.seek(input.time);
            QVERIFY(live.give({&input, 1}));
        }
        for (const double time : {runLength, Random(seed).between(0, runLength), runLength})
            live.seek(time);
        QVERIFY(freeStates(live.simulation()) == freeStates(straight));
    }

    void aGamesChangesLeaveTheRunSound_data() { addSeeds(16); }
    void aGamesChangesLeaveTheRunSound() {
        QFETCH(int, seed);
        // Half the runs begin in the ball engine.
        Scene scene = seed % 2 == 0 ? anyBodies(seed) : driven(tidyScene(seed), seed);
        Simulation simulation(scene);
        Random random(seed);
        auto count = static_cast<Index>(scene.shapes.size());
        std::size_t inside = 0;
        const auto note = [&](const Event& event) {
            inside += event.kind == EventKind::Enter ? 1 : 0;
            inside -= event.kind == EventKind::Leave ? 1 : 0;
        };
        for (int frame = 1; frame <= 20 * runLength; ++frame) {
            QVERIFY(simulation.advanceTo(frame / 20.0, note, endless));
            const Vec2 place{random.between(0, 800), random.between(0, 600)};
            const Vec2 way = direction(random.between(0, 360)) * 200;
            const std::uint64_t kind = random.next() % 4;
            count = 1 + simulation.add(
                            {.id = "",
                             .geometry = kind == 0 ? Ball{place, 10} : outlineWithin(random, place, 25),
                             .sensor = random.next() % 8 == 0,
                             .body = kind > 1 ? RigidBody{1, way} : Rare<RigidBody>()});
            const auto shape = static_cast<Index>(random.next() % count);
            frame % 4 == 0   ? simulation.remove(shape)
            : frame % 4 == 1 ? simulation.moveBy(shape, way / 4)
            : frame % 4 == 2 ? simulation.setVelocity(shape, way)
                             : simulation.setSpin(shape, way.x);
            QVERIFY(std::ranges::all_of(freeStates(simulation), isFinite));
        }
        for (Index shape = 0; shape < count; ++shape)
            simulation.remove(shape);
        simulation.advanceTo(runLength + 1, note);
        QVERIFY(freeStates(simulation).empty());
        QCOMPARE(inside, 0U);
    }
};

CAROM_TEST_SUITE(BodyPropertiesTest)
#include "body_properties_test.moc"
