// Piles of bodies, and rough piles of balls. CAROM_SCENES sets how many random ones are tried.

#include "geometry/shapes.h"
#include "machine/avx2.h"
#include "simulation/bodies/figure.h"
#include "simulation/run.h"
#include "support/body_scenes.h"
#include "support/checks.h"
#include "support/overlap.h"
#include "support/random_scenes.h"
#include "support/seeds.h"
#include "tuning.h"

#include <carom/contacts.h>

#include <QScopedValueRollback>

using namespace carom;
using namespace carom::test;

namespace {

/// A heap with any friction, of balls for an even seed and of bodies for an odd one.
Scene anyHeap(int seed) {
    const Scene scene = roughened(heapScene(seed), seed);
    return seed % 2 == 0 ? scene : embodied(scene, seed);
}

/// In px.
double deepestOverlapOf(Scene scene, const Simulation& simulation) {
    for (const BodyState& state : freeStates(simulation))
        setMotion(scene.shapes[state.shape], {state.position, state.angle});
    double deepest = 0;
    for (const Contact& contact : findContacts(scene).pairs)
        deepest = std::max(deepest, -contact.separation.distance);
    return deepest;
}

Vec2 meanPositionOf(const Simulation& simulation) {
    const std::vector<BodyState> states = freeStates(simulation);
    Vec2 sum;
    for (const BodyState& state : states)
        sum += state.position;
    return sum / static_cast<double>(states.size());
}

/// 528 boxes in 32 rows, which are too many for the exact solver. The last shape is their shelf, at y = 600.
Scene pyramidOnShelf() {
    Scene scene = pyramid(32);
    scene.settings.world = {0, -500, 1200, 2500};
    scene.shapes.push_back({"shelf", Rect{0, 600, 1000, 10}});
    return scene;
}

/// Boxes of side 20 that stand square on each other, and touch their neighbours. Their base is at y =
/// `floor`.
Scene blockOf(int columns, int rows, double restitution, double floor) {
    Scene scene = fallingScene({}, 0.5, restitution);
    scene.settings.world = {0, -400, 800, 1000};
    for (int row = 1; row <= rows; ++row)
        for (int column = 0; column < columns; ++column)
            scene.shapes.push_back(
                bodyOf(concat("b", row, "-", column), Rect{300.0 + 20 * column, floor - 20 * row, 20, 20}));
    return scene;
}

double farthestSidewaysAfter(const Scene& scene, double seconds) {
    Simulation simulation(scene);
    simulation.advanceTo(seconds);
    double farthest = 0;
    for (const BodyState& state : simulation.bodies())
        farthest =
            std::max(farthest, std::abs(state.position.x - motionOf(scene.shapes[state.shape]).position.x));
    return farthest;
}

} // namespace

class PilesTest : public QObject {
    Q_OBJECT
private slots:
    void aThousandBoxesLandAndComeToRest() {
        const Scene scene = tumble(1000);
        Simulation simulation(scene);
        simulation.advanceTo(4);
        VERIFY_NEAR(deepestOverlapOf(scene, simulation), 0.0, 0.01 * 7);
        simulation.advanceTo(10);
        QCOMPARE(simulation.totals().kinetic, 0);
    }

    void aThousandRoughBallsLandAndComeToRest() {
        const Scene scene = roughPile(1000);
        Simulation simulation(scene);
        simulation.advanceTo(4);
        VERIFY_NEAR(deepestOverlapOf(scene, simulation), 0.0, 0.01 * 6);
        simulation.advanceTo(10);
        QCOMPARE(simulation.totals().kinetic, 0);
    }

    /// Sweeps that are enough for a wide pile would let these 180 layers sink into each other.
    void aNarrowPileCarriesManyLayers() {
        const Scene scene = pile(1100, 5);
        Simulation simulation(scene);
        simulation.advanceTo(4);
        VERIFY_NEAR(deepestOverlapOf(scene, simulation), 0.0, 0.03 * 6);
    }

    void nothingSinksOrGainsEnergy_data() { addSeeds(6); }
    void nothingSinksOrGainsEnergy() {
        QFETCH(int, seed);
        const Scene scene = anyHeap(seed);
        double lift = 0; // What lifting each shape by 1% of its half thickness takes.
        for (const Shape& shape : scene.shapes)
            if (isFree(shape))
                lift += massOf(shape).mass * length(scene.settings.simulation.gravity) * 0.01 *
                        figureOf(shape.geometry).depth;
        Simulation simulation(scene);
        double last = simulation.totals().energy();
        double lowest = last;
        for (int look = 1; look <= 25; ++look) {
            QVERIFY(simulation.advanceTo(look / 10.0, {}, endless));
            const Overlaps overlaps = deepestOverlaps(scene, simulation);
            VERIFY_NEAR(overlaps.inWalls, 0.0, 0.1);
            VERIFY_NEAR(overlaps.inEachOther, 0.0, 0.25);
            // A bounce comes a step after its landing, so one look can fall into a dip.
            const Totals now = simulation.totals();
            QVERIFY2(now.energy() <= lowest + lift + 1e-4 * now.kinetic,
                     concat("gained ", now.energy() - lowest, " of ", lift).c_str());
            lowest = std::min(lowest, std::max(std::exchange(last, now.energy()), now.energy()));
        }
    }

    void moversCrushButNeverPassThrough_data() { addSeeds(4); }
    void moversCrushButNeverPassThrough() {
        QFETCH(int, seed);
        Scene scene = anyHeap(seed);
        // A paddle stirs the heap, and a piston comes in from the right.
        Random random(seed);
        const double width = scene.settings.world.width;
        scene.shapes.push_back(
            {.id = "paddle",
             .geometry = Rect{width / 2 - 40, 540, 80, 6},
             .drive = Drive{.kind = Drive::Kind::Spin, .spin = random.between(-400, 400)}});
        scene.shapes.push_back({.id = "piston",
                                .geometry = Rect{width, 490, 400, 200},
                                .drive = Drive{.velocity = {-random.between(0, 80), 0}}});
        Simulation simulation(scene);
        const std::size_t count = freeStates(simulation).size();
        for (int look = 1; look <= 20; ++look) {
            QVERIFY(simulation.advanceTo(look / 10.0, {}, endless));
            VERIFY_NEAR(deepestOverlaps(scene, simulation).inWalls, 0.0, seed % 2 == 0 ? 0.5 : 0.35);
        }
        QCOMPARE(freeStates(simulation).size() + simulation.count(EventKind::Crush), count);
    }

    void onlyTheSceneDecidesTheBits_data() { addSeeds(4); }
    void onlyTheSceneDecidesTheBits() {
        QFETCH(int, seed);
        Scene scene = anyHeap(seed);
        Simulation straight(scene);
        straight.advanceTo(1.5);
        // The same scene backward, without AVX2, in frames, and in slices that each go on from a copy.
        const QScopedValueRollback plain(useAvx2, false);
        std::ranges::reverse(scene.shapes);
        Simulation stepped(scene);
        for (int frame = 1; frame <= 21; ++frame)
            while (!stepped.advanceTo(frame / 14.0, {}, 200'000))
                stepped = Simulation(stepped);
        std::vector<BodyState> states = freeStates(stepped);
        std::ranges::reverse(states);
        for (BodyState& state : states)
            state.shape = static_cast<Index>(scene.shapes.size() - 1 - state.shape);
        QVERIFY(states == freeStates(straight));
    }

    /// The paths part within a second, as they would for any change of rounding. The height of the heap must
    /// not.
    void aPileSettlesAsHighAsAPlainIsland_data() {
        QTest::addColumn<bool>("hasBodies");
        QTest::newRow("balls") << false;
        QTest::newRow("boxes") << true;
    }
    void aPileSettlesAsHighAsAPlainIsland() {
        QFETCH(bool, hasBodies);
        const Scene scene = hasBodies ? tumble(200) : roughPile(400);
        const auto heightAfterLanding = [&] {
            Simulation simulation(scene);
            simulation.advanceTo(1.5);
            return scene.settings.world.height - meanPositionOf(simulation).y;
        };
        const double fast = heightAfterLanding();
        const QScopedValueRollback plain(useShortcuts, false);
        const double reference = heightAfterLanding();
        QVERIFY(fast != reference);
        VERIFY_NEAR(fast / reference, 1.0, 0.05);
    }

    // By symmetry, nothing would move sideways in these two. Bouncing magnifies the solver's error.
    void tallStacksStandSideBySide() {
        VERIFY_NEAR(farthestSidewaysAfter(blockOf(18, 30, 0, 600), 3), 0.0, 0.5);
    }
    void aBlockThatLandsFlatStaysWhole() {
        VERIFY_NEAR(farthestSidewaysAfter(blockOf(12, 10, 0.5, 500), 1.5), 0.0, 5.0);
    }

    void theForcesOnEachBoxOfAPileBalance() {
        Simulation simulation(pyramidOnShelf());
        simulation.advanceTo(0.4);
        std::vector<Vec2> sums(528);
        for (const Force& force : runOf(simulation).forces())
            sums[force.shape] += force.force;
        for (const Vec2 sum : sums)
            VERIFY_NEAR(sum, Vec2{}, 0.02 * 980);
    }

    void aPileFallsFreelyOnceItsShelfGoes() {
        Simulation simulation(pyramidOnShelf());
        simulation.advanceTo(0.3);
        const Vec2 start = meanPositionOf(simulation);
        simulation.remove(528);
        simulation.advanceTo(1.3);
        VERIFY_NEAR(meanPositionOf(simulation), (start + Vec2{0, 490}), 0.1);
    }

    void aPileRidesOnALift() {
        Scene scene = pyramidOnShelf();
        const Vec2 velocity{30, -100};
        scene.shapes.back().drive = Drive{.velocity = velocity};
        for (Shape& box : std::span(scene.shapes).first(528))
            setVelocity(box, velocity);
        Simulation simulation(scene);
        simulation.advanceTo(2);
        for (const BodyState& state : simulation.bodies())
            VERIFY_NEAR(state.position, motionOf(scene.shapes[state.shape]).position + velocity * 2, 0.06);
    }

    /// Tilting gravity by 30° makes the floor a slope. The boxes are rough, so they slide as one block.
    void aPileSlidesOverSeamsAtItsOwnAcceleration() {
        Scene scene = fallingScene({}, 2, 0);
        scene.settings.world.width = 4400;
        scene.settings.simulation.gravity = direction(60) * 980;
        for (int box = 0; box < 540; ++box) {
            const int row = box / 180;
            scene.shapes.push_back(bodyOf(
                concat("b", box), Rect{20.0 * (box % 180) + 10 * (row % 2), 550.0 - 10 * row, 20, 10}));
        }
        for (int tile = 0; tile < 110; ++tile)
            scene.shapes.push_back(
                {.id = concat("t", tile), .geometry = Rect{40.0 * tile, 560, 40, 40}, .friction = 0.2});
        Simulation simulation(scene);
        const Vec2 start = meanPositionOf(simulation);
        simulation.advanceTo(1.5);
        const Vec2 shift{980 * (0.5 - 0.2 * std::sqrt(0.75)) * square(1.5) / 2, 0};
        VERIFY_NEAR(meanPositionOf(simulation), start + shift, 0.1);
    }

    void theFirstHitOnAQuietPileIsAnExactEvent() {
        Scene scene = pyramidOnShelf();
        scene.shapes.push_back({.id = "ball",
                                .geometry = Ball{{531, -45 - 490 * square(0.25)}, 5, {}, 0.01},
                                .restitution = 0.5});
        Simulation simulation(scene);
        std::vector<Event> hits;
        simulation.advanceTo(0.3, [&](const Event& event) { hits.push_back(event); });
        QCOMPARE(hits.size(), 1U);
        VERIFY_NEAR(hits[0].time, 0.25, 0.06 / 245); // The pyramid may sink by 0.06 px.
        VERIFY_NEAR(hits[0].impact.otherAfter.y, -0.5 * 245, 1.0);
    }

    void aFastBallDoesNotPassThroughAPile() {
        Scene scene = pyramidOnShelf();
        scene.settings.world = {-20'000, -500, 21'200, 2500};
        scene.shapes.push_back({"bullet", Ball{{-15'000, 450}, 8, {50'000, 0}, 0.001}});
        Simulation simulation(scene);
        simulation.advanceTo(0.32);
        QVERIFY(simulation.balls()[0].position.x < 530);
    }

    void aPocketDrainsAPile() {
        Scene scene = tumble(150, 10);
        const Box world = scene.settings.world.box();
        Shape drain{"drain", Rect{0, world.max.y + 150, world.max.x, 3}};
        drain.sensor = true;
        drain.pocket = Pocket::Remove;
        drain.drive = Drive{.velocity = {0, -100}};
        scene.shapes.push_back(drain);
        Simulation simulation(scene);
        simulation.advanceTo(1.4);
        QCOMPARE(simulation.bodies().size(), 150U);
        simulation.advanceTo(3);
        QCOMPARE(simulation.count(EventKind::Pocket), 150U);
    }

    void aJointLiftsABoxOffAPile() {
        Simulation simulation(pyramidOnShelf());
        simulation.advanceTo(0.2);
        const Index crane = simulation.add({"", Rect{521, -200, 20, 20}});
        const Vec2 top = simulation.body(527)->position;
        simulation.addJoint({.type = Joint::Type::Rod, .from = top, .to = Vec2{top.x, -190}}, 527, crane);
        simulation.setVelocity(crane, {0, -20});
        simulation.advanceTo(0.4);
        VERIFY_NEAR(simulation.body(527)->position, (top + Vec2{0, -4}), 0.05);
    }

    /// Work is a count, and the same on any machine. The editor takes tuning::sliceWork for a few
    /// milliseconds.
    void aFastRoughDrumTakesLittleWork() {
        Simulation simulation(fastDrum());
        simulation.advanceTo(3);
        QVERIFY(simulation.advanceTo(4, {}, 100 * tuning::sliceWork));
        QCOMPARE(simulation.balls().size(), 60U);
    }
};

CAROM_TEST_SUITE(PilesTest)
#include "piles_test.moc"
