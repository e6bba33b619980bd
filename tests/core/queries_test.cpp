// ShapeSet: its index against brute force, and casts in closed form. tests/reference checks casts on random
// scenes.

#include "geometry/nearest_parts.h"
#include "machine/avx2.h"
#include "support/checks.h"
#include "support/seeds.h"
#include "support/shape_sets.h"
#include "support/workloads.h"

#include <QScopedValueRollback>

#include <future>
#include <unordered_set>

using namespace carom;
using namespace carom::test;

class QueriesTest : public QObject {
    Q_OBJECT
private slots:
    void aStaleHandleNamesNothing() {
        ShapeSet set;
        const ShapeHandle first = set.add(Circle{{0, 0}, 1}, {.tag = 7});
        const ShapeSet copy = set;
        QVERIFY(set.remove(first));
        const ShapeHandle second = set.add(Circle{{5, 0}, 1});
        QVERIFY(second != first && set.contains(second) && !set.contains(first) && !set.contains({}));
        QVERIFY(!set.contains({~std::uint64_t{0}}) && set.handles() == Handles{second});
        VERIFY_HAS(errorOf([&] { set.moveBy(first, {1, 0}); }), "removed");
        QVERIFY(!set.remove(first) && set.size() == 1);
        VERIFY_HAS(errorOf([&] { set.tag(first); }), "removed");
        QVERIFY(copy.tag(first) == 7 && copy.findAt({0, 0}) == Handles{first});
        QCOMPARE((std::unordered_set{first, second, first}).size(), 2U);
        set = {};
        QVERIFY(!set.contains(second));
    }

    void badInputIsRefusedAndChangesNothing() {
        const double nan = std::numeric_limits<double>::quiet_NaN();
        ShapeSet set;
        const Circle circle{{0, 0}, 1};
        const ShapeHandle shape = set.add(circle);
        VERIFY_HAS(errorOf([&] { set.add(Rect{0, nan, 1, 1}); }), R"(the shape: "y" must be between)");
        VERIFY_HAS(errorOf([&] { set.add(Polygon{}); }), "1 to 10000 points");
        VERIFY_HAS(errorOf([&] { set.setGeometry(shape, Circle{{}, -1}); }), "negative");
        VERIFY_HAS(errorOf([&] { set.moveBy(shape, {nan, 0}); }), "offset");
        VERIFY_HAS(errorOf([&] { set.moveBy(shape, {2e12, 0}); }), "offset");
        VERIFY_HAS(errorOf([&] { set.findAt({infinity, 0}); }), "point");
        VERIFY_HAS(errorOf([&] { set.castRay({}, {0, nan}); }), "move");
        VERIFY_HAS(errorOf([&] { set.castShape(Capsule{{}, {}, nan}, {}); }), "radius");
        VERIFY_HAS(errorOf([&] { set.moveAndSlide(Point{}, {}); }), "with an area");
        VERIFY_HAS(errorOf([&] { set.moveAndSlide(Circle{{1e12, 0}, 1e-3}, {}); }), "too thin");
        VERIFY_HAS(errorOf([&] { set.moveAndSlide(circle, {}, {.maxSlope = 90}); }), "maxSlope");
        QVERIFY(set.size() == 1 && set.geometry(shape) == Geometry(circle));
    }

    void aSceneKeepsItsLayersAndSensors() {
        Scene scene = sceneOf({Rect{10, 0, 1, 9}, Rect{20, 0, 1, 9}, Rect{30, 0, 1, 9}, Rect{40, 0, 1, 9}});
        scene.settings.layers = {{.name = "glass", .ignores = {"light", ""}}};
        scene.shapes[0].sensor = true;
        scene.shapes[1].layer = "glass";
        const ShapeSet set(scene);
        const auto firstFor = [&](const QueryFilter& filter) {
            return scene.shapes[set.tag(set.castRay({0, 5}, {50, 0}, filter).value().shape)].id;
        };
        QCOMPARE(firstFor({}), "b");
        QCOMPARE(firstFor({.sensors = true}), "a");
        QCOMPARE(firstFor({.layer = "light"}), "c");
        QCOMPARE(firstFor({.layer = ""}), "c");
        QCOMPARE(firstFor({.layer = "light", .ignored = set.handles()[2]}), "d");
        QCOMPARE(firstFor({.accepts = [&](ShapeHandle shape) { return set.tag(shape) == 3; }}), "d");
        QVERIFY(set.findIn({{0, 0}, {50, 9}}, {.solids = false, .sensors = true}) ==
                Handles{set.handles()[0]});
        QVERIFY(set.isSensor(set.handles()[0]) && !set.isSensor(set.handles()[1]));
    }

    void theIndexAgreesWithBruteForce_data() { addSeeds(6); }
    void theIndexAgreesWithBruteForce() {
        QFETCH(int, seed);
        Random random(seed);
        const Vec2 origin{seed % 3 == 0 ? 1e9 : 0, 0};
        const auto anyShape = [&] {
            return randomObstacle(random, origin + within(random, 400), random.between(1, 90));
        };
        ShapeSet set;
        std::map<ShapeHandle, Geometry> kept;
        // The set fills, and then empties again.
        for (int step = 0; step < 4000; ++step) {
            const auto choice = random.next() % 10;
            if (kept.empty() || choice < (step < 2000 ? 4U : 1U)) {
                const Geometry geometry = anyShape();
                QVERIFY(kept.emplace(set.add(geometry), geometry).second);
                continue;
            }
            const auto one = std::next(kept.begin(), static_cast<int>(random.next() % kept.size()));
            if (choice < 5) {
                set.remove(one->first);
                kept.erase(one);
            } else if (choice == 5) {
                set.setGeometry(one->first, one->second = anyShape());
            } else {
                const Vec2 offset = within(random, choice == 6 ? 200 : 5);
                set.moveBy(one->first, offset);
                one->second = translated(one->second, offset);
            }
            if (step % 40 != 0)
                continue;
            const Geometry probe = step % 80 == 0 ? anyShape() : Point{origin + within(random, 400)};
            const Vec2 move = within(random, 300);
            Handles meeting;
            double first = infinity;
            for (const auto& [shape, geometry] : kept) {
                if (overlaps(bounds(geometry), bounds(probe)) && nearestParts(geometry, probe).distance <= 0)
                    meeting.push_back(shape);
                if (overlaps(bounds(geometry), grown(bounds(probe), 300)))
                    if (const auto hit = setOf({geometry}).castShape(probe, move))
                        first = std::min(first, hit->time);
            }
            QVERIFY(set.size() == kept.size() && set.findOverlapping(probe) == meeting);
            const std::optional<CastHit> hit = set.castShape(probe, move);
            QCOMPARE(hit.has_value(), first != infinity);
            if (hit)
                VERIFY_NEAR(hit->time, first, origin.x == 0 ? 1e-12 : 1e-5);
            const QScopedValueRollback plain(useAvx2, false);
            QVERIFY(set.castShape(probe, move) == hit && set.findOverlapping(probe) == meeting);
        }
    }

    void castsInClosedForm() {
        const ShapeSet set = setOf({Circle{{0, 0}, 5}, Rect{100, -10, 20, 20}});
        const CastHit ray = set.castRay({-24, 3}, {40, 0}).value();
        VERIFY_NEAR(ray.time, 0.5, 1e-15);
        VERIFY_NEAR(ray.point, (Vec2{-4, 3}), 1e-14);
        VERIFY_NEAR(ray.normal, (Vec2{-0.8, 0.6}), 1e-15);
        VERIFY_NEAR(set.castRay({-24, 3}, {1e12, 0}).value().point, (Vec2{-4, 3}), 1e-13);
        const CastHit box = set.castShape(Rect{50, 4, 10, 20}, {80, 0}).value();
        QVERIFY(box == (CastHit{set.handles()[1], 0.5, {100, 7}, {-1, 0}}));
        const CastHit corner = set.castShape(Circle{{86, -13}, 5}, {20, 0}).value();
        VERIFY_NEAR(corner.time, 0.5, 1e-15);
        VERIFY_NEAR(corner.point, (Vec2{100, -10}), 1e-13);
        QVERIFY(set.castRay({1, 1}, {}).value().startedInside && !set.castRay({-24, 3}, {19.9, 0}));
        QVERIFY(!set.castRay(ray.point, ray.normal) && set.castRay(ray.point, -ray.normal).value().time == 0);
        QVERIFY(!set.castShape(Rect{50, -20, 10, 10}, {100, 0}));
    }

    void aPolygonThatCrossesItselfHasAnInside() {
        const ShapeSet set = setOf({Polygon{{{0, 0}, {40, 40}, {40, 0}, {0, 40}}}});
        QVERIFY(set.findAt({5, 20}).size() == 1 && set.findAt({20, 5}).empty());
        QVERIFY(set.castShape(Circle{{5, 20}, 1}, {1, 0}).value().startedInside);
    }

    void noRayPassesASeamOrAJoint() {
        QVERIFY(setOf({Rect{0, 0, 8, 8}, Rect{8, 0, 8, 8}}).castRay({8, -4}, {0, 16}).value().time == 0.25);
        Random random(1);
        for (int i = 0; i < 5000; ++i) {
            const Vec2 joint = within(random, i % 2 == 0 ? 10 : 1e7);
            const Vec2 way = direction(random.between(0, 360));
            const auto arm = [&](double side) {
                return joint + rotated(way, direction(side * random.between(5, 175))) * random.between(1, 50);
            };
            const auto hit = setOf({Polyline{{arm(1), joint, arm(-1)}}}).castRay(joint - way * 70, way * 140);
            VERIFY_NEAR(hit.value().time, 0.5, 1e-8);
        }
    }

    void threadsShareASet() {
        const ShapeSet set(scatter(400));
        const auto moves = [&] {
            Random random(1);
            std::vector<SlideResult> results;
            results.reserve(300);
            for (int i = 0; i < 300; ++i)
                results.push_back(
                    set.moveAndSlide(bodyAt(i, Vec2{200, 200} + within(random, 200)), {30, 20}));
            return results;
        };
        auto other = std::async(std::launch::async, moves);
        const std::vector<SlideResult> own = moves();
        QVERIFY(own == other.get());
    }
};

CAROM_TEST_SUITE(QueriesTest)
#include "queries_test.moc"
