// Each tuned structure against the plain way to get the same answer.

#include "machine/avx2.h"
#include "scene/ids.h"
#include "simulation/event_queue.h"
#include "simulation/random.h"
#include "spatial/box_tree.h"
#include "support/checks.h"
#include "support/overlap.h"
#include "support/random_edits.h"
#include "support/random_scenes.h"
#include "support/seeds.h"
#include "support/workloads.h"
#include "tuning.h"

#include <carom/contacts.h>
#include <carom/simulation.h>

#include <QScopedValueRollback>

#include <set>

using namespace carom;
using namespace carom::test;

namespace {

std::vector<BallState> ballsAfter(const Scene& scene, double seconds) {
    Simulation simulation(scene);
    simulation.advanceTo(seconds);
    return simulation.balls();
}

/// Overlaps are shares of a radius, and energies of the first one.
struct Landing {
    double deepest = 0;
    double lastOverlap = 0;
    double energyGain = 0; ///< The most between two looks.
    double energyLost = 0;
    std::vector<BallState> balls;
};

Landing landingOf(const Scene& scene) {
    Landing landing;
    Simulation simulation(scene);
    const double start = simulation.totals().energy();
    for (int look = 1; look <= 60; ++look) {
        simulation.advanceTo(look / 13.0);
        const double lost = 1 - simulation.totals().energy() / start;
        landing.balls = simulation.balls();
        landing.lastOverlap = deepestBallOverlap(scene, landing.balls);
        landing.deepest = std::max(landing.deepest, landing.lastOverlap);
        landing.energyGain = std::max(landing.energyGain, std::exchange(landing.energyLost, lost) - lost);
    }
    return landing;
}

std::set<std::pair<Index, Index>> pairsOf(const SpatialIndex& index) {
    std::set<std::pair<Index, Index>> pairs;
    index.forEachPair([&](Index a, Index b) { return pairs.emplace(a, b).second; });
    return pairs;
}

} // namespace

class FastPathsTest : public QObject {
    Q_OBJECT
private slots:
    void vectorInstructionsChangeNoBit() {
        if (!useAvx2)
            QSKIP("This processor runs only the plain versions.");
        std::vector<Scene> scenes{gas(4000), pile(120)};
        for (std::uint64_t seed = 0; seed < 30; ++seed)
            scenes.insert(scenes.end(), {tidyScene(seed), wildScene(seed)});
        for (const Scene& scene : scenes) {
            const std::vector<BallState> fast = ballsAfter(scene, 1.5);
            const QScopedValueRollback plain(useAvx2, false);
            QVERIFY(ballsAfter(scene, 1.5) == fast);
        }
    }

    void narrowedSearchesChangeNoBit() {
        for (const double gravity : {0.0, 300.0}) {
            // Large balls amid small ones, and balls amid many obstacles.
            std::vector<Geometry> mixed{Ball{{200, 300}, 90, {50, 0}, 400},
                                        Ball{{600, 300}, 40, {0, 50}, 100}};
            Scene pegs = scatter(400);
            for (const Shape& shape : gas(1500).shapes) {
                Ball small = std::get<Ball>(shape.geometry);
                small.radius = 1.5;
                if (separation(mixed[0], small).distance > 0 && separation(mixed[1], small).distance > 0 &&
                    small.centre.y < 590)
                    mixed.emplace_back(small);
                if (small.centre.x < 100 && small.centre.y < 390)
                    pegs.shapes.push_back({"ball " + shape.id, small});
            }
            pegs.settings.simulation.gravity = {0, gravity};
            for (const Scene& scene : {sceneOf(mixed, {0, gravity}), pegs}) {
                const std::vector<BallState> fast = ballsAfter(scene, 1.5);
                const QScopedValueRollback plain(useShortcuts, false);
                QVERIFY(ballsAfter(scene, 1.5) == fast);
            }
        }
    }

    void anEditMovesShapesAsErasingAndInsertingWould() {
        Random random(4);
        Scene scene = tiledScene(random, 60);
        for (int round = 0; round < 200; ++round) {
            const Edit edit = randomEdit(random, scene);
            std::vector<Shape> expected = scene.shapes;
            for (std::size_t left = edit.removed.size(); left > 0; --left)
                expected.erase(expected.begin() + edit.removed[left - 1]);
            for (const auto& [index, shape] : edit.inserted)
                expected.insert(expected.begin() + index, shape);
            for (const auto& [index, shape] : edit.replaced)
                expected[index] = shape;
            const Scene before = scene;
            apply(scene, edit);
            QVERIFY(scene.shapes == expected && !findRepeatedId(scene.shapes));

            const ShapeMatch match(before, scene);
            for (Index index = 0; index < before.shapes.size(); ++index) {
                const auto found = std::ranges::find(expected, before.shapes[index].id, &Shape::id);
                QCOMPARE(match(index).value_or(expected.size()), found - expected.begin());
            }
        }
    }

    void aPileSettlesAsAPlainIslandDoes_data() { addSeeds(4); }
    void aPileSettlesAsAPlainIslandDoes() {
        QFETCH(int, seed);
        const Scene scene = heapScene(seed);
        const Landing fast = landingOf(scene);
        const QScopedValueRollback plain(useShortcuts, false);
        const Landing reference = landingOf(scene);
        // The paths part within a second, as they would for any change of rounding. What they add up to must
        // not.
        QVERIFY(fast.balls != reference.balls);
        VERIFY_NEAR(fast.deepest, 0.0, 0.05);
        VERIFY_NEAR(fast.lastOverlap, 0.0, 0.01);
        VERIFY_NEAR(fast.energyGain, 0.0, 1e-3);
        VERIFY_NEAR(fast.energyLost / reference.energyLost, 1.0, 0.05);
    }

    void aTreeCollectsWhatItsSearchVisitsInTheSameOrder() {
        Random random(5);
        const auto anyBox = [&](double size) {
            return boxAround({random.between(0, 1000), random.between(0, 1000)}, random.between(0, size));
        };
        std::vector<Box> boxes;
        std::array<int, 2> outcomes{}; // Searches that were too large, and those that were not.
        for (const std::size_t count : {0, 1, 8, 9, 64, 600, 5000}) {
            while (boxes.size() < count)
                boxes.push_back(anyBox(10));
            const BoxTree tree(boxes);
            for (int round = 0; round < 200; ++round) {
                const QScopedValueRollback plain(useAvx2, useAvx2 && round % 2 == 0);
                const Box area = anyBox(100);
                std::vector<Index> visited;
                tree.search(area, [&](Index box) { return visited.push_back(box), true; });
                FewPlaces found;
                const std::optional<std::size_t> size = tree.collect(area, found);
                QVERIFY(size ? std::ranges::equal(visited, std::span(found).first(*size))
                             : visited.size() > 40);
                ++outcomes[size ? 1 : 0];
            }
        }
        QVERIFY(outcomes[0] > 0 && outcomes[1] > 1000);
    }

    void aTreeFollowsBoxesThatComeAndGo() {
        Random random(6);
        std::vector<Box> boxes;
        BoxTree tree(boxes);
        for (int round = 0; round < 150; ++round) {
            // It grows from nothing, and once loses every box.
            const std::vector<Index> removed =
                someOf(random, boxes.size(), round == 20 ? boxes.size() : random.next() % 4);
            const std::size_t added = random.next() % 9;
            const Renumbering renumbering(boxes.size(), removed,
                                          someOf(random, boxes.size() - removed.size() + added, added));
            renumbering.shift(boxes);
            tree.renumber(renumbering.table(), boxes.size());
            for (const Index index : renumbering.inserted())
                tree.move(index, boxes[index] = boxAround({random.between(0, 99), random.between(0, 99)}, 4));
            QVERIFY(pairsOf(tree) == pairsOf(*makeSpatialIndex(boxes, SpatialIndexKind::BruteForce)));
        }
    }

    void indexesAgreeOnTouchingAndEmptyBoxes() {
        Random random(3);
        std::vector<Box> boxes;
        for (int i = 0; i < 700; ++i) {
            const auto whole = [&](double low, double high) { return std::floor(random.between(low, high)); };
            const Vec2 corner{whole(0, 60), whole(0, 60)};
            boxes.push_back({corner, corner + Vec2{whole(-1, 5), whole(-1, 5)}});
        }
        const auto expected = pairsOf(*makeSpatialIndex(boxes, SpatialIndexKind::BruteForce));
        QVERIFY(expected.size() > 100);
        for (const auto& [a, b] : expected)
            QVERIFY(sizeOf(boxes[a]).y >= 0 && sizeOf(boxes[b]).x >= 0);
        QVERIFY(pairsOf(*makeSpatialIndex(boxes, SpatialIndexKind::Quadtree)) == expected);
        QVERIFY(pairsOf(*makeSpatialIndex(boxes)) == expected);
        const QScopedValueRollback plain(useAvx2, false);
        QVERIFY(pairsOf(*makeSpatialIndex(boxes)) == expected);
    }

    void theQueueAlwaysGivesTheEarliest() {
        for (const std::size_t count : {1U, 7U, 500U}) {
            Random random(count);
            EventQueue queue(count);
            std::vector<double> times(count, infinity);
            double now = 0;
            for (int step = 0; step < 30'000; ++step) {
                const auto earliest = std::min_element(times.begin(), times.end());
                const EventQueue::Entry first = queue.first();
                QVERIFY(first.time == *earliest);
                if (first.time < infinity) {
                    QCOMPARE(first.body, static_cast<Index>(earliest - times.begin()));
                    now = first.time;
                }
                // Ties, bursts, lulls and balls that have nothing to come.
                const std::array delays{0.0, 1e-9, 1e-4, 0.5, infinity};
                for (const Index ball : {first.body, static_cast<Index>(random.next() % count)}) {
                    times[ball] = now + delays[random.next() % delays.size()] * random.between(1, 2);
                    queue.set(ball, times[ball]);
                }
            }
        }
    }

    void aLargeGasKeepsItsEnergyAndNeverOverlaps() {
        Scene scene = gas(25'000);
        Simulation simulation(scene);
        const double energy = simulation.totals().energy();
        simulation.advanceTo(1.1);
        VERIFY_NEAR(simulation.totals().energy() / energy, 1.0, 1e-12);
        for (const BallState& ball : simulation.balls())
            std::get<Ball>(scene.shapes[ball.shape].geometry).centre = ball.position;
        for (const Contact& contact : findContacts(scene).pairs)
            QCOMPARE(contact.relation, Relation::Touching);
    }
};

CAROM_TEST_SUITE(FastPathsTest)
#include "fast_paths_test.moc"
