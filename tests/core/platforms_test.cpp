// One-way platforms, stairs and moving platforms, in the game loop of the manual.

#include "support/checks.h"
#include "support/shape_sets.h"

using namespace carom;
using namespace carom::test;

namespace {

/// A character of one of the three kinds of bodyAt(). Speeds are in px a frame.
struct Runner {
    void step(const ShapeSet& set, SlideOptions options = {}) {
        options.up = upward;
        options.snapDistance = moved.onGround ? 2 : 0;
        velocity.y += 0.2;
        moved = set.moveAndSlide(bodyAt(kind, feet - Vec2{0, kind == 1 ? 5.0 : 7.0}), velocity, options);
        feet += moved.offset;
        if (velocity.y > 0 ? moved.onGround : moved.onCeiling)
            velocity.y = 0;
    }
    void run(const ShapeSet& set, int frames, const SlideOptions& options = {}) {
        for (int frame = 0; frame < frames; ++frame)
            step(set, options);
    }

    int kind = 0;
    Vec2 feet{};
    Vec2 velocity{};
    SlideResult moved{};
};

const Rect longFloor{-9999, 0, 19999, 9};

/// A platform from `left` to `right` with its top at `top`: a line, or a slab that is thin or thick.
Geometry slabAt(int kind, double left, double right, double top) {
    return kind == 0 ? Geometry(Polyline{{{left, top}, {right, top}}})
                     : Rect{left, top, right - left, kind == 1 ? 2.0 : 16.0};
}

} // namespace

class PlatformsTest : public QObject {
    Q_OBJECT
private slots:
    void aOneWayPlatformStopsOnlyFromAbove() {
        for (int trial = 0; trial < 9; ++trial) {
            ShapeSet set = setOf({longFloor});
            for (int tile = 0; tile < 20; ++tile)
                set.add(slabAt(trial / 3, 16 * tile, 16 * tile + 16, -20), {.oneWay = true});
            Runner walker{trial % 3, {-30, 0}, {3, 0}};
            walker.run(set, 40);
            VERIFY_NEAR(walker.feet, (Vec2{90, 0}), 1e-9);
            // A jump at the speed v rises by about v² / 0.4: 14 px, and then 38.
            for (const double speed : {2.5, 4.0}) {
                Runner jumper{trial % 3, {30, 0}, {1, -speed}};
                jumper.run(set, 120);
                VERIFY_NEAR(jumper.feet, (Vec2{150, speed > 3 ? -20.0 : 0}), usualSlop);
            }
            Runner faller{trial % 3, {32, -900}, {0, 5000}};
            faller.step(set);
            VERIFY_NEAR(faller.feet, (Vec2{32, -20}), 1e-9);
            faller.step(set,
                        {.filter = {.accepts = [&](ShapeHandle shape) { return !set.isOneWay(shape); }}});
            faller.run(set, 40);
            VERIFY_NEAR(faller.feet, (Vec2{32, 0}), 1e-9);
        }
    }

    void aRampLeadsOnToAOneWayPlatform() {
        for (int trial = 0; trial < 12; ++trial)
            for (const double speed : {0.7, 1.5, 9.0}) {
                ShapeSet set = setOf({longFloor});
                set.add(Polygon{{{20, 0}, {60, -30}, {60, 0}}}, {.oneWay = trial % 2 == 0});
                set.add(Rect{60, -30, 2000, 4}, {.oneWay = true});
                Runner runner{trial % 3, {trial * 0.37, 0}, {speed, 0}};
                runner.run(set, 150);
                VERIFY_NEAR(runner.feet, (Vec2{trial * 0.37 + 150 * speed, -30}), usualSlop);
            }
    }

    void aOneWayLiftTakesUpWhatItMeetsAtAnySpeed() {
        for (int trial = 0; trial < 9; ++trial)
            for (const double speed : {0.001, 0.5, 3.0, 40.0, 1000.0}) {
                ShapeSet set;
                const ShapeHandle lift = set.add(slabAt(trial / 3, -50, 50, 0), {.oneWay = true});
                std::array runners{Runner{trial % 3}, Runner{trial % 3, {20, -30}}};
                for (int frame = 1; frame <= 40; ++frame) {
                    set.moveBy(lift, upward * (speed / 4));
                    set.moveBy(lift, upward * (3 * speed / 4));
                    for (Runner& runner : runners)
                        runner.step(set);
                    QVERIFY(runners[0].moved.onGround && !runners[0].moved.stuck);
                }
                VERIFY_NEAR(runners[0].feet, (Vec2{0, -40 * speed}), usualSlop);
                VERIFY_NEAR(runners[1].feet, (Vec2{20, -40 * speed}), usualSlop);
            }
    }

    void aLiftThatHasStoppedTakesUpNothing() {
        ShapeSet set = setOf({longFloor});
        const ShapeHandle lift = set.add(Rect{50, 0, 50, 4}, {.oneWay = true});
        set.moveBy(lift, {0, -80});
        Runner runner{0, {}, {2, 0}};
        runner.run(set, 35);
        VERIFY_NEAR(runner.feet, (Vec2{70, 0}), 1e-9);
        runner.velocity = {0, -4};
        runner.run(ShapeSet(set), 60);
        VERIFY_NEAR(runner.feet, (Vec2{70, 0}), 1e-9);
        // Nor one that the game has put there.
        runner.feet.x = 80;
        runner.run(set, 2);
        VERIFY_NEAR(runner.feet, (Vec2{80, 0}), 1e-9);
    }

    void aCrowdOnOneSpotHidesNoMoveOfALift() {
        ShapeSet set = setOf({Rect{-999, 0, 900, 9}});
        const ShapeHandle lift = set.add(Rect{-50, 0, 100, 4}, {.oneWay = true});
        std::vector<Runner> runners(4, Runner{0, {-500, 0}});
        runners.emplace_back();
        for (int frame = 1; frame <= 30; ++frame) {
            runners.insert(runners.begin(), runners[0]);
            set.moveBy(lift, {0, -20});
            for (Runner& runner : runners)
                runner.step(set);
        }
        VERIFY_NEAR(runners.back().feet, (Vec2{0, -600}), usualSlop);
    }

    void shortTreadsAndLowDoorwaysAreClimbed() {
        for (const int kind : {0, 1, 2})
            for (const double speed : {0.5, 1.5, 6.0}) {
                ShapeSet stairs = setOf({longFloor});
                for (int stair = 1; stair <= 10; ++stair)
                    stairs.add(Rect{20.0 + 4 * stair, -4.0 * stair, 9999, 4});
                Runner runner{kind, {}, {speed, 0}};
                runner.run(stairs, 200, {.stepHeight = 4});
                VERIFY_NEAR(runner.feet.y, -40.0, usualSlop);
                runner = {kind, {}, {speed, 0}};
                runner.run(setOf({longFloor, Rect{20, -3, 9999, 3}, Rect{20, -28, 9999, 9}}), 200,
                           {.stepHeight = 8});
                VERIFY_NEAR(runner.feet, (Vec2{200 * speed, -3}), usualSlop);
            }
    }

    void stairsAreClimbedUpToTheStepHeight() {
        for (const int kind : {0, 1, 2})
            for (const double speed : {0.3, 1.5, 7.0, 45.0})
                for (const double height : {1.0, 3.0, 4.0, 4.1, 9.0}) {
                    ShapeSet set = setOf({longFloor});
                    for (int stair = 1; stair <= 5; ++stair)
                        set.add(Rect{12.0 * stair, -height * stair, 999, height});
                    const auto frames = static_cast<int>(90 / speed);
                    Runner runner{kind, {}, {speed, 0}};
                    for (int frame = 0; frame < frames; ++frame) {
                        runner.step(set, {.stepHeight = 4});
                        QVERIFY(runner.moved.onGround && (height > 4 || !runner.moved.onWall));
                    }
                    if (height > 4) {
                        QVERIFY(runner.moved.onWall && runner.feet.x < 7.2 && runner.feet.y == 0);
                        continue;
                    }
                    VERIFY_NEAR(runner.feet, (Vec2{frames * speed, -5 * height}), 2 * usualSlop);
                    runner.velocity.x = -std::min(speed, 7.0);
                    for (int frame = 0; frame < 999 && runner.feet.x > 0; ++frame) {
                        runner.step(set, {.stepHeight = 4});
                        QVERIFY(runner.moved.onGround && !runner.moved.onWall);
                    }
                    QVERIFY(runner.feet.x <= 0 && std::abs(runner.feet.y) <= usualSlop);
                }
    }

    void aStepHeightClimbsNothingButStairs() {
        for (const int kind : {0, 1, 2}) {
            const auto endAt = [&](const std::vector<Geometry>& shapes, Runner runner, int frames) {
                runner.run(setOf(shapes), frames, {.stepHeight = 4});
                return runner.feet;
            };
            const Runner walker{kind, {}, {1, 0}};
            // A steep slope; a stair with no room over it; a bevelled stair; and a ledge beside a falling
            // body.
            VERIFY_NEAR(endAt({longFloor, Polygon{{{20, 0}, {60, -70}, {60, 0}}}}, walker, 99).y, 0.0,
                        usualSlop);
            QVERIFY(endAt({longFloor, Rect{20, -3, 99, 3}, Rect{20, -21, 99, 9}}, walker, 99).x < 20);
            VERIFY_NEAR(endAt({longFloor, Polygon{{{20, 0}, {22, -4}, {999, -4}, {999, 0}}}}, walker, 99),
                        (Vec2{99, -4}), usualSlop);
            QVERIFY(endAt({Rect{5, -3.5, 99, 99}}, walker, 20).y > 9);
        }
    }

    void aPlatformCarriesItsRider() {
        for (int trial = 0; trial < 18; ++trial)
            for (const Vec2 move : {Vec2{1.5, 0}, {-300, 0}, {7, -40}, {-7, 40}}) {
                ShapeSet set;
                const ShapeOptions options{.oneWay = trial >= 9};
                // The rider stands on the seam of two tiles, and is carried once.
                const std::array tiles{set.add(slabAt(trial / 3 % 3, -50, 0, 0), options),
                                       set.add(slabAt(trial / 3 % 3, 0, 50, 0), options)};
                Runner rider{trial % 3, {}, {0.5, 0}};
                for (int frame = 0; frame < 20; ++frame) {
                    for (const ShapeHandle tile : tiles)
                        set.moveBy(tile, move);
                    rider.step(set, {.platforms = {{tiles[0], move}, {tiles[1], move}}});
                    QVERIFY(rider.moved.onGround && !rider.moved.stuck);
                }
                rider.run(set, 20);
                VERIFY_NEAR(rider.feet, (move * 20 + Vec2{20, 0}), usualSlop);
            }
    }

    void aPlatformNeverPassesThroughABody() {
        for (const int kind : {0, 1, 2})
            for (const double speed : {0.5, 6.0, 30.0, 900.0}) {
                ShapeSet set = setOf({longFloor, Rect{2000, -99, 9, 99}});
                const ShapeHandle blade = set.add(Polyline{{{-20, -50}, {-20, -1}}});
                Runner runner{kind};
                for (double at = -20 + speed; at < 1990 + speed; at += speed) {
                    set.moveBy(blade, {speed, 0});
                    runner.step(set, {.platforms = {{blade, {speed, 0}}}});
                    QCOMPARE(runner.moved.stuck, at > 1990);
                    VERIFY_NEAR(runner.feet, (Vec2{std::clamp(at + 5, 0.0, 1995.0), 0}), usualSlop);
                }
            }
    }

    void aWallScrapesARiderOff() {
        ShapeSet set = setOf({Rect{30, -99, 9, 98}});
        const ShapeHandle platform = set.add(Rect{-200, 0, 220, 4});
        Runner rider;
        set.moveBy(platform, {100, 0});
        rider.step(set, {.platforms = {{platform, {20, 0}}, {platform, {80, 0}}}});
        VERIFY_NEAR(rider.feet, (Vec2{25, 0}), 1e-9);
        QVERIFY(!rider.moved.stuck);
    }
};

CAROM_TEST_SUITE(PlatformsTest)
#include "platforms_test.moc"
