// Move-and-slide where a surface ends: it turns a body aside no farther than it must.

#include "editing/contact_moves.h"
#include "support/checks.h"
#include "support/seeds.h"
#include "support/shape_sets.h"

using namespace carom;
using namespace carom::test;

namespace {

/// A floor at y = 0 from x = -100 to 400, with bumps that are ground to every body. Only those that are not
/// boxes can get over a ledge.
ShapeSet bumpyFloor(Random& random, bool hasLedges) {
    ShapeSet set;
    for (int tile = 0; tile < 32; ++tile)
        set.add(Rect{16.0 * tile - 100, 0, 16, 16});
    for (double x = 0; x < 300; x += random.between(1, 25)) {
        const double height = random.between(0.1, 1.7);
        const auto slope = [&] { return height * random.between(1, 6); };
        const double top = x + slope();
        const double width = random.next() % 2 == 0 ? 0 : random.between(0.1, 20);
        std::vector<Vec2> outline{{x, 0}, {top, -height}, {top + width, -height}, {top + width + slope(), 0}};
        if (width == 0)
            outline.erase(outline.begin() + 1);
        const double radius = height * random.between(4, 40);
        const std::array<Geometry, 6> bumps{Polygon{outline},
                                            Polyline{outline},
                                            Circle{{x, radius - height}, radius},
                                            Rect{x, -height, width + 0.1, height},
                                            Polyline{{{x, 0}, {x, -height}}},
                                            Circle{{x, -height / 2}, height / 2}};
        set.add(bumps[random.next() % (hasLedges ? 6 : 3)]);
    }
    return set;
}

/// The y of the centre of a body that is lowered on to the set at `x`.
double restingY(const ShapeSet& set, int body, double x) {
    return -50 + 100 * set.castShape(anyBodyAt(body, {x, -50}), {0, 100})->time;
}

/// How far a shape reaches along a unit vector.
double reachAlong(const Geometry& geometry, Vec2 way) {
    const Skeleton skeleton = skeletonOf(geometry);
    return project(skeleton.points, way, {}).high + skeleton.radius;
}

} // namespace

class SlideCornersTest : public QObject {
    Q_OBJECT
private slots:
    /// In the manual's game loop.
    void aLowLedgeRaisesABodyByItsHeight() {
        const ShapeSet set = setOf({Rect{-999, 7, 9999, 16}, Rect{50, 6, 9999, 1}});
        for (const int body : {1, 2, 3, 4}) {
            VERIFY_NEAR(set.moveAndSlide(anyBodyAt(body, {43, 0}), {20, 0}, {.up = upward}).offset,
                        (Vec2{20, -1}), 1e-9);
            for (const double speed : {30, 90, 300, 600, 1200, 60'000}) {
                Vec2 centre;
                Vec2 velocity{speed, 0};
                SlideResult moved;
                while (centre.x < 100) {
                    velocity.y += 800.0 / 60;
                    moved = set.moveAndSlide(anyBodyAt(body, centre), velocity / 60,
                                             {.up = upward, .snapDistance = moved.onGround ? 2.0 : 0});
                    centre += moved.offset;
                    velocity.y = moved.onGround ? 0 : velocity.y;
                    QVERIFY(centre.y >= -1 - 1e-9 && moved.onGround && !moved.onWall);
                }
                VERIFY_NEAR(centre.y, -1.0, 1e-9);
            }
        }
    }

    void aBodyFollowsTheGroundOrItsMove_data() { addSeeds(100); }
    /// The reference goes in small steps. At each, it falls by its share of the move, unless a cast finds
    /// ground above that.
    void aBodyFollowsTheGroundOrItsMove() {
        QFETCH(int, seed);
        Random random(seed);
        const ShapeSet set = bumpyFloor(random, seed % 5 != 0);
        for (int trial = 0; trial < 8; ++trial) {
            const double x = random.between(50, 250);
            const Vec2 start{x, restingY(set, seed, x)};
            const double ahead = random.between(-1, 1) * (trial % 2 == 0 ? 60 : 6);
            const Vec2 move{ahead, std::array{0.0, 0.22, 3.0, 40.0, -0.5}[random.next() % 5]};
            constexpr double stride = 0.02;
            const int steps = static_cast<int>(std::max(std::abs(ahead), 6.0) / stride);
            double y = start.y;
            for (int step = 1; step <= steps; ++step)
                y = std::min(y + move.y / steps, restingY(set, seed, x + ahead * step / steps));

            const SlideResult slid = set.moveAndSlide(anyBodyAt(seed, start), move, {.up = upward});
            // The reference can miss a peak by a stride, and the slide may use its slop.
            VERIFY_NEAR(start + slid.offset, (Vec2{x + ahead, y}), stride + 2 * usualSlop);
            QVERIFY(!slid.onWall && !slid.onCeiling);
        }
    }

    void aSmallSolidTurnsABodyOnlyUntilItIsClear_data() { addSeeds(30); }
    /// From any side: as ground, a steep slope, a ceiling, or a wall that is seen from above.
    void aSmallSolidTurnsABodyOnlyUntilItIsClear() {
        QFETCH(int, seed);
        Random random(seed);
        int passed = 0;
        for (int trial = 0; trial < 200; ++trial) {
            const Geometry solid = randomObstacle(random, {}, random.between(0.1, 12));
            const Vec2 way = direction(trial % 4 == 0 ? 22.5 * trial : random.between(0, 360));
            const Vec2 side = perpendicular(way);
            const Vec2 start = way * -40 + side * random.between(-9, 9);
            const SlideOptions options{.up = trial % 3 == 0 ? Vec2{} : upward,
                                       .maxSlope = trial % 5 == 0 ? 10.0 : 50};
            const SlideResult slid =
                setOf({solid}).moveAndSlide(anyBodyAt(seed, start), way * random.between(35, 400), options);
            if (slid.hits.empty())
                continue;
            // It ends in the solid's shadow or, once it is past, at the edge of that.
            const Geometry body = anyBodyAt(seed, start + slid.offset);
            const double gap = std::max(-reachAlong(body, -side) - reachAlong(solid, side),
                                        -reachAlong(body, side) - reachAlong(solid, -side));
            QVERIFY2(gap <= usualSlop, concat("trial ", trial, ": ", gap).c_str());
            if (-reachAlong(body, -way) > reachAlong(solid, way)) {
                VERIFY_NEAR(gap, 0.0, usualSlop);
                ++passed;
            }
        }
        QVERIFY(passed >= 20);
    }

    void aBodyEndsOnARoundHill() {
        const ShapeSet set = setOf({Circle{{0, 207}, 200}});
        for (const double ahead : {1.0, 20.0, 100.0, 160.0}) {
            const Vec2 start{-100, 207 - std::sqrt(square(207) - square(100))};
            const Vec2 end =
                start + set.moveAndSlide(anyBodyAt(3, start), {ahead, 99}, {.up = upward}).offset;
            VERIFY_NEAR(end, (Vec2{ahead - 100, 207 - std::sqrt(square(207) - square(ahead - 100))}),
                        usualSlop);
        }
    }

    /// The move passes 1,500 edges, and presses the body on to each.
    void aFinelyCutHillCostsNoSpeed() {
        Polyline hill;
        for (int point = -800; point <= 800; ++point)
            hill.points.push_back({point * 0.25, 20 * std::cos(point * 0.01)});
        const ShapeSet set = setOf({hill});
        for (const int body : {0, 1, 2}) {
            const Vec2 start{-187.5, restingY(set, body, -187.5)};
            const SlideResult slid = set.moveAndSlide(anyBodyAt(body, start), {375, 375}, {.up = upward});
            VERIFY_NEAR(slid.offset, (Vec2{375, 0}), 2 * usualSlop);
        }
    }

    /// Past the plateau, the move sinks into the slope by a 2,000th of its way.
    void aSlopeThatIsNearlyAlongTheMoveCostsNoSpeed() {
        const ShapeSet set = setOf({Rect{-99, 7, 109, 9}, Polyline{{{10, 7}, {1010, 106.5}}}});
        for (const int body : {0, 1, 2})
            VERIFY_NEAR(set.moveAndSlide(anyBodyAt(body, {}), {500, 50}, {.up = upward, .slop = 0}).offset.x,
                        500.0, 1e-6);
    }

    /// Thousands of seams are one surface, which ends with its last tile.
    void aLongRampEndsAtItsTop() {
        ShapeSet set = setOf({Rect{48'000, -24'000, 999, 16}});
        for (double x = 0; x < 48'000; x += 16)
            set.add(Polygon{{{x, -x / 2}, {x + 16, -x / 2 - 8}, {x + 16, -x / 2}}});
        for (const int body : {0, 1, 2, 3, 4}) {
            const Vec2 start{40, restingY(set, body, 40)};
            const SlideResult slid = set.moveAndSlide(anyBodyAt(body, start), {48'460, 0}, {.up = upward});
            VERIFY_NEAR(start + slid.offset, (Vec2{48'500, -24'007}), 1e-6);
        }
    }

    /// The pointer is in the floor, behind the ledge.
    void solidDragEndsOnALowLedge() {
        const auto around = [](std::size_t, const Box&) {
            return std::vector<Geometry>{Rect{-99, 7, 999, 16}, Rect{7, 6, 999, 1}};
        };
        for (const int body : {1, 2, 3, 4}) {
            const Geometry dragged = anyBodyAt(body, {});
            VERIFY_NEAR(slide({&dragged, 1}, around, {}, {60, 2}, defaultTolerance), (Vec2{60, -1}), 1e-6);
        }
    }

    void eachFaceThatTurnsABodyIsAHit() {
        const ShapeSet set = setOf({Polygon{{{5, 7}, {15, -3}, {99, -3}, {99, 7}}}});
        const SlideResult slid = set.moveAndSlide(anyBodyAt(0, {}), {40, 1}, {.up = upward});
        QCOMPARE(slid.hits.size(), 2U);
        VERIFY_NEAR(slid.hits[1].normal, upward, 0.0);
        VERIFY_NEAR(slid.hits[1].time, 0.25, 1e-9);
        VERIFY_NEAR(slid.hits[1].point, (Vec2{15, -3}), 1e-9);
    }
};

CAROM_TEST_SUITE(SlideCornersTest)
#include "slide_corners_test.moc"
