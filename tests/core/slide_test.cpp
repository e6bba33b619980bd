// Move-and-slide, by its properties.

#include "support/checks.h"
#include "support/seeds.h"
#include "support/shape_sets.h"

using namespace carom;
using namespace carom::test;

namespace {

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

} // namespace

class SlideTest : public QObject {
    Q_OBJECT
private slots:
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

    void aJumpIntoASlopedCeilingShiftsNothing() {
        for (const int body : {0, 1, 2})
            for (const double degrees : {5.0, 30.0, 45.0}) {
                const Vec2 normal = direction(90 - degrees);
                const Vec2 touch = normal * -reachOf(body, normal) + Vec2{0, -3};
                const ShapeSet set = setOf(
                    {Polyline{{touch - perpendicular(normal) * 99, touch + perpendicular(normal) * 99}}});
                const SlideResult jump = set.moveAndSlide(bodyAt(body, {}), {0, -20}, {.up = upward});
                VERIFY_NEAR(jump.offset, (Vec2{0, -3}), 1e-9);
                QVERIFY(jump.onCeiling && !jump.onWall);
                for (const double run : {-2.0, 2.0})
                    VERIFY_NEAR(set.moveAndSlide(bodyAt(body, {}), {run, -20}, {.up = upward}).offset.x, run,
                                1e-9);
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

CAROM_TEST_SUITE(SlideTest)
#include "slide_test.moc"
