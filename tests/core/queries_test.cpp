// ShapeSet: its index against brute force, casts in closed form, and move-and-slide by its properties.
// tests/reference checks casts on random scenes.

#include "geometry/nearest_parts.h"
#include "machine/avx2.h"
#include "support/checks.h"
#include "support/random_scenes.h"
#include "support/seeds.h"
#include "support/workloads.h"

#include <carom/shape_set.h>

#include <QScopedValueRollback>

#include <future>
#include <unordered_set>

using namespace carom;
using namespace carom::test;

namespace {

using Handles = std::vector<ShapeHandle>;

constexpr Vec2 upward{0, -1};
constexpr double usualSlop = 0.01; ///< Of a body that is 10 thick.

ShapeSet setOf(const std::vector<Geometry>& geometries) {
    ShapeSet set;
    for (const Geometry& geometry : geometries)
        set.add(geometry);
    return set;
}

Vec2 within(Random& random, double reach) {
    return {random.between(-reach, reach), random.between(-reach, reach)};
}

/// A box, a circle or a capsule, 10 wide. The circle is as high, and the others are 14 high.
Geometry bodyAt(int kind, Vec2 centre) {
    if (kind % 3 == 0)
        return Rect{centre.x - 5, centre.y - 7, 10, 14};
    return kind % 3 == 1 ? Geometry(Circle{centre, 5}) : Capsule{centre - Vec2{0, 2}, centre + Vec2{0, 2}, 5};
}

/// From the body's centre to a wall with this normal that it touches.
double reachOf(int kind, Vec2 normal) {
    return kind % 3 == 0 ? 5 * std::abs(normal.x) + 7 * std::abs(normal.y)
                         : 5 + (kind % 3 == 1 ? 0 : 2 * std::abs(normal.y));
}

/// Adds a flat surface through `origin`, of 200 tiles of one of four kinds. Each coordinate is off by up to
/// `rounding`.
void addTiledSurface(ShapeSet& set, Random& random, int kind, Vec2 origin, Vec2 normal, double rounding) {
    const auto at = [&](int tile, double depth) {
        return origin + perpendicular(normal) * (16.0 * tile) - normal * depth + within(random, rounding);
    };
    Polyline line;
    for (int tile = -100; tile < 100; ++tile) {
        line.points.push_back(at(tile, 0));
        if (kind == 0 && normal.x * normal.y == 0)
            set.add(rectOf(boxAround(at(tile, 0), at(tile + 1, 16))));
        else if (kind <= 1)
            set.add(Polygon{{at(tile, 0), at(tile + 1, 0), (at(tile, 8) + at(tile + 1, 8)) / 2}});
        else if (kind == 2)
            set.add(Polyline{{at(tile, 0), at(tile + 1, 0)}});
    }
    if (kind == 3 && random.next() % 2 == 0)
        set.add(line);
    else if (kind == 3)
        set.add(Polygon{(line.points.push_back(at(0, 300)), line.points)});
}

/// A room of 12 by 12 tiles, closed by a line without width, and a third full of blocks, slopes and the like.
ShapeSet randomRoom(Random& random, Vec2 origin, double rounding) {
    ShapeSet set;
    const auto at = [&](double x, double y) { return origin + Vec2{x, y} * 16 + within(random, rounding); };
    set.add(Polyline{{at(0, 0), at(12, 0), at(12, 12), at(0, 12), at(0, -1)}});
    for (int cell = 0; cell < 144; ++cell) {
        const int row = cell / 12;
        const double x = cell % 12;
        const double y = row;
        std::vector corners{at(x, y), at(x + 1, y), at(x + 1, y + 1), at(x, y + 1)};
        const Rect block = rectOf(boxAround(corners[0], corners[2]));
        corners.erase(corners.begin() + static_cast<int>(random.next() % 4));
        const std::array<Geometry, 6> tiles{block,
                                            block,
                                            Polygon{corners},
                                            Polygon{corners},
                                            Polyline{corners},
                                            randomObstacle(random, at(x + 0.5, y + 0.5), 20)};
        if (const std::size_t choice = random.next() % 18; choice < tiles.size() && cell != 78)
            set.add(tiles[choice]);
    }
    return set;
}

double deepestIn(const ShapeSet& set, const Geometry& body) {
    double depth = 0;
    for (const ShapeHandle shape : set.findIn(bounds(body)))
        depth = std::max(depth, -nearestParts(set.geometry(shape), body).distance);
    return depth;
}

} // namespace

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

    void seamsCostNoSpeed_data() { addSeeds(288); }
    /// Floors, walls, ceilings and slopes; alone, or as a corridor that the body fits exactly.
    void seamsCostNoSpeed() {
        QFETCH(int, seed);
        Random random(seed);
        const int body = seed % 3;
        const int tiles = seed / 3 % 4;
        const double rounding = seed / 12 % 2 == 0 ? 0 : 5e-4;
        const bool isCorridor = seed / 24 % 2 == 1;
        const Vec2 origin = seed / 48 % 2 == 0 ? Vec2{} : Vec2{1e9, -1e9};
        // On a slope of a fraction of a degree, a box may rightly rest on a bump with its own flat side.
        const Vec2 normal = direction(45.0 * static_cast<double>(random.next() % 8) +
                                      (seed / 96 % 3 == 2 ? random.between(1, 44) : 0));
        const Vec2 tangent = perpendicular(normal);
        ShapeSet set;
        addTiledSurface(set, random, tiles, origin, normal, rounding);
        if (isCorridor)
            addTiledSurface(set, random, tiles, origin + normal * (2 * reachOf(body, normal)), -normal,
                            rounding);
        Vec2 centre = origin + normal * reachOf(body, normal);
        for (int step = 0; step < 60; ++step) {
            // Whole steps put the body's corners right on the seams.
            const double speed =
                step < 30 ? 1.0 + static_cast<double>(random.next() % 3) : random.between(0.1, 20);
            const double ahead = step % 20 == 19 ? -200 : step % 7 == 6 ? -speed : speed;
            const double press = std::array{0.0, 1e-3, 1.0, speed, 30.0}[random.next() % 5];
            const SlideResult slid = set.moveAndSlide(bodyAt(body, centre), tangent * ahead - normal * press);
            // With rounding the body dips in by up to the slop, and is lifted out by up to three times that.
            VERIFY_NEAR(dot(slid.offset, tangent), ahead, 1e-5 + (rounding > 0 ? 3 * usualSlop : 0));
            centre += slid.offset;
            VERIFY_NEAR(dot(centre - origin, normal), reachOf(body, normal),
                        rounding > 0 ? 2 * usualSlop : 1e-4);
            QVERIFY(!slid.stuck && (press < 1 || !slid.hits.empty()));
            for (const CastHit& hit : slid.hits)
                VERIFY_NEAR(dot(hit.normal, tangent), 0.0, 1e-3);
        }
    }

    void aBodyStaysOutOfSolidsAndInItsRoom_data() { addSeeds(24); }
    void aBodyStaysOutOfSolidsAndInItsRoom() {
        QFETCH(int, seed);
        Random random(seed);
        const Vec2 origin = seed % 4 == 0 ? Vec2{-1e8, 1e8} : Vec2{};
        const ShapeSet set = randomRoom(random, origin, seed / 4 % 2 == 0 ? 0 : 5e-4);
        Vec2 centre = origin + Vec2{104, 104};
        bool isFree = deepestIn(set, bodyAt(seed, centre)) == 0;
        for (int step = 0; step < 300; ++step) {
            Vec2 move = within(random, std::array{2.0, 20.0, 20.0, 300.0, 1e6}[random.next() % 5]);
            if (step % 3 == 0)
                move = {std::round(move.x / 8) * 8, std::round(move.y / 8) * 8};
            const SlideOptions options{.up = step % 2 == 0 ? upward : Vec2{}, .snapDistance = step % 4 * 2.0};
            const SlideResult slid = set.moveAndSlide(bodyAt(seed, centre), move, options);
            const Vec2 start = std::exchange(centre, centre + slid.offset);
            QVERIFY(contains(Box{origin, origin + Vec2{192, 192}}, boxAround(centre, 4.9)));
            QVERIFY(!isFree || !slid.stuck);
            QVERIFY(slid.stuck || deepestIn(set, bodyAt(seed, centre)) <= 1.01 * usualSlop);
            if (isFree && slid.hits.empty())
                VERIFY_NEAR(centre, start + move, 8 * usualSlop);
            if (isFree && options.up == Vec2{})
                QVERIFY(length(slid.offset) <= length(move) + 8 * usualSlop);
            for (const CastHit& hit : slid.hits)
                if (!slid.stuck)
                    VERIFY_NEAR(separation(set.geometry(hit.shape), Point{hit.point}).distance, 0.0, 0.5);
            isFree = !slid.stuck;
        }
    }

    void aStepThatRoundingExplainsIsASeam() {
        for (const double rounding : {0.0, 0.05}) {
            ShapeSet set = setOf({Rect{-99, 7, 119, 9}});
            set.add(Rect{20, 6.95, 99, 9}, {.rounding = rounding});
            VERIFY_NEAR(set.moveAndSlide(bodyAt(0, {}), {40, 1}, {.up = upward}).offset.x,
                        rounding > 0 ? 40.0 : 15.0, 1e-9);
        }
    }

    void aWedgeStopsABodyWhereItFits() {
        for (const double degrees : {1.0, 10.0, 30.0}) {
            const Vec2 arm = direction(90 + degrees) * -1000;
            const ShapeSet set = setOf({Polyline{{arm, {0, 0}, {-arm.x, arm.y}}}});
            for (const int body : {0, 1, 2}) {
                const double height = reachOf(body, direction(degrees)) / direction(degrees).y;
                const SlideResult fall = set.moveAndSlide(bodyAt(body, {2, -900}), {1, 2000}, {.up = upward});
                const Vec2 centre = Vec2{2, -900} + fall.offset;
                VERIFY_NEAR(centre, (Vec2{0, -height}), 1e-8);
                const SlideResult rest = set.moveAndSlide(bodyAt(body, centre), {0, 3}, {.up = upward});
                VERIFY_NEAR(rest.offset, Vec2{}, 1e-8);
                QVERIFY(fall.onGround && rest.onGround);
            }
        }
    }

    void groundHoldsAndSteepSlopesDoNot() {
        Random random(1);
        for (const int body : {0, 1, 2})
            for (const double degrees : {0.0, 30.0, 45.0, 60.0}) {
                // It rises to the right.
                const Vec2 normal = direction(-90 - degrees);
                ShapeSet set;
                addTiledSurface(set, random, 1, {}, normal, 0);
                const auto slid = [&](Vec2 move, double snap = 0) {
                    return set.moveAndSlide(bodyAt(body, normal * reachOf(body, normal)), move,
                                            {.up = upward, .snapDistance = snap});
                };
                const double rise = std::tan(degrees * radiansPerDegree);
                const bool isGround = degrees < 50;
                QVERIFY(slid({0, 3}).onGround == isGround && slid({0, 3}).onWall != isGround);
                VERIFY_NEAR(slid({0, 3}).offset, (isGround ? Vec2{} : Vec2{-3 / rise, 3}), 1e-9);
                VERIFY_NEAR(slid({40, 0}).offset, (isGround ? Vec2{40, -40 * rise} : Vec2{}), 1e-9);
                VERIFY_NEAR(slid({-4, 0}, 9).offset, (Vec2{-4, isGround ? 4 * rise : 0}), 1e-9);
                VERIFY_NEAR(slid({0, -1}, 9).offset, (Vec2{0, -1}), 1e-9);
            }
    }

    void aSlideTellsWhatItHitAndPassed() {
        ShapeSet set = setOf({Rect{-99, 7, 200, 9}, Rect{45, -99, 9, 200}, Rect{-99, -40, 200, 9}});
        const Handles solids = set.handles();
        const ShapeHandle far = set.add(Rect{30, -5, 1e-3, 9}, {.sensor = true});
        const ShapeHandle near = set.add(Point{{15, 0}}, {.sensor = true});
        set.add(Rect{60, -5, 9, 9}, {.sensor = true});
        set.add(Rect{0, -16, 40, 9}, {.sensor = true});
        const SlideResult run = set.moveAndSlide(bodyAt(0, {}), {80, 5}, {.up = upward});
        QVERIFY(run.offset == (Vec2{40, 0}) && run.onGround && run.onWall && !run.onCeiling);
        QVERIFY(run.hits ==
                (std::vector<CastHit>{{solids[0], 0, {0, 7}, {0, -1}}, {solids[1], 0.5, {45, 0}, {-1, 0}}}));
        QVERIFY(run.sensors == (Handles{near, far}));
        QVERIFY(set.moveAndSlide(bodyAt(0, {}), {0, -50}, {.up = upward}).onCeiling);
    }

    void aLiftRaisesABodyStraightUp() {
        struct Lift {
            Geometry geometry;
            double rise;
        };
        // A ramp; an edge just beside a round body's middle; and an edge under 2 px of a box's foot.
        for (const int body : {0, 1, 2})
            for (const Lift& lift :
                 {Lift{Polygon{{{-50, 45}, {50, 15}, {50, 45}}}, 1},
                  body == 0 ? Lift{Rect{3, 30, 50, 9}, 3} : Lift{Rect{0.5, 30, 50, 9}, 1}}) {
                ShapeSet set = setOf({lift.geometry});
                const Vec2 start = set.moveAndSlide(bodyAt(body, {}), {0, 99}, {.up = upward}).offset;
                Vec2 centre = start;
                for (int frame = 0; frame < 100; ++frame) {
                    set.moveBy(set.handles()[0], upward * lift.rise);
                    centre += set.moveAndSlide(bodyAt(body, centre), {0, 0.2}, {.up = upward}).offset;
                }
                VERIFY_NEAR(centre, start + upward * (100 * lift.rise), 1e-9);
            }
    }

    void aPushIsAHit() {
        const ShapeSet wall = setOf({Rect{-24, -99, 20, 200}});
        const SlideResult shoved = wall.moveAndSlide(bodyAt(0, {}), {}, {.up = upward});
        QVERIFY(shoved.onWall &&
                shoved.hits == (std::vector<CastHit>{{wall.handles()[0], 0, {-4, 0}, {1, 0}, true}}));
        const ShapeSet lift = setOf({Rect{-99, 6, 200, 9}});
        QVERIFY(lift.moveAndSlide(bodyAt(0, {}), {}, {.up = upward}).onGround);
        const SlideResult jump = lift.moveAndSlide(bodyAt(0, {}), {0, -4}, {.up = upward});
        QVERIFY(!jump.onGround && jump.hits.size() == 1);
    }

    /// By the manual's rule. The player jumps up through the platform, or walks up a ramp on to it.
    void aOneWayPlatformHolds() {
        ShapeSet set = setOf({Rect{-99, 0, 400, 9}, Polygon{{{20, 0}, {60, -30}, {60, 0}}}});
        const ShapeHandle platform = set.add(Rect{60, -30, 200, 4});
        Random random(1);
        for (int trial = 0; trial < 120; ++trial) {
            const bool jumps = trial % 2 == 0;
            const double half = reachOf(trial, upward);
            Vec2 centre{random.between(-9, 9) + (jumps ? 90 : 0), -half};
            Vec2 move{1.5, jumps ? random.between(-5.5, -4.5) : 0};
            SlideResult slid;
            for (int frame = 0; frame < 90; ++frame) {
                move.y = (slid.onGround ? 0 : move.y) + 0.2;
                const auto accepts = [&](ShapeHandle shape) {
                    return shape != platform || (move.y >= 0 && centre.y + half <= -30 + 2);
                };
                slid = set.moveAndSlide(bodyAt(trial, centre), move,
                                        {.up = upward, .filter = {.accepts = accepts}});
                centre += slid.offset;
            }
            VERIFY_NEAR(centre.y + half, -30.0, usualSlop);
        }
    }

    void aBodyThatBeginsInsideIsPushedOut() {
        Random random(1);
        ShapeSet set;
        addTiledSurface(set, random, 0, {}, upward, 0);
        for (const int body : {0, 1, 2})
            for (const double depth : {1e-3, 2.0, 8.0}) {
                const SlideResult slid =
                    set.moveAndSlide(bodyAt(body, {0, depth - reachOf(body, upward)}), {3, 1});
                VERIFY_NEAR(slid.offset, (Vec2{3, -depth}), 1e-9);
            }
        // A block crushes it against a line, which it is not pushed through.
        const ShapeSet press = setOf({Polyline{{{5, -99}, {5, 99}}}, Rect{-96, -99, 99, 200}});
        const SlideResult crushed = press.moveAndSlide(bodyAt(0, {}), {4, 2});
        QVERIFY(crushed.stuck && crushed.offset == (Vec2{0, 2}));
    }
};

QTEST_APPLESS_MAIN(QueriesTest)
#include "queries_test.moc"
