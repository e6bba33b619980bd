// The player of Walk, on ladders, stairs and platforms, and at doors.

#include "level/game.h"
#include "level/walker.h"
#include "support/checks.h"

using namespace carom;
using namespace carom::test;

namespace {

/// A player of 12 by 12 that walks at 60 px/s, on a floor at y = 100 that begins at x = 0.
struct Stroll {
    Stroll(const std::vector<Collider>& more, Vec2 home, bool dropThrough = false)
        : level(levelWith(more, dropThrough), std::nullopt), walker(level, gait, home) {}

    static Level levelWith(const std::vector<Collider>& more, bool dropThrough) {
        Level level{{.player = Vec2{12, 12}, .dropThrough = dropThrough}, {{0, 0}, {300, 200}}};
        level.colliders = more;
        level.colliders.push_back({Rect{0, 100, 300, 16}});
        return level;
    }
    void go(int frames, const Steering& steering = {}) {
        for (int frame = 0; frame < frames; ++frame)
            walker.step(level, gait, steering, 1.0 / 60);
    }

    Gait gait{.hasGravity = true, .speed = 5, .jumpHeight = 3, .stepHeight = 0.3};
    WalkLevel level;
    Walker walker;
};

Collider oneWayAt(const Rect& rect) {
    return {rect, {}, {.isOneWay = true}};
}

} // namespace

class WalkerTest : public QObject {
    Q_OBJECT
private slots:
    void aLadderLeadsThroughAShaftAndHasATop() {
        std::vector<Collider> shaft{{Rect{0, 36, 48, 16}}, {Rect{64, 36, 48, 16}}};
        for (int rung = 0; rung < 4; ++rung)
            shaft.push_back(
                {Rect{48, 36.0 + 16 * rung, 16, 16}, {}, {.role = Role::Trigger, .isLadder = true}});
        Stroll stroll(shaft, {49, 94});
        stroll.go(2);
        // It climbs at 0.6 of its speed, and hangs on.
        stroll.go(30, {.way = {0, -1}});
        VERIFY_NEAR(stroll.walker.centre.y, 76.0, 1e-9);
        stroll.go(30);
        VERIFY_NEAR(stroll.walker.centre.y, 76.0, 1e-9);
        stroll.go(120, {.way = {0, -1}});
        stroll.go(30);
        VERIFY_NEAR(stroll.walker.centre.y, 30.0, 0.02);
        stroll.go(150, {.way = {0, 1}});
        VERIFY_NEAR(stroll.walker.centre.y, 94.0, 0.02);
        stroll.go(1);
        QVERIFY(!stroll.walker.isClimbing);
    }

    void theDownKeyDropsThroughOnlyIfTheRulesSaySo() {
        for (const bool drops : {false, true}) {
            Stroll stroll({oneWayAt({0, 70, 99, 16})}, {50, 70}, drops);
            stroll.go(5);
            VERIFY_NEAR(stroll.walker.centre.y, 64.0, 0.02);
            stroll.go(1, {.way = {0, 1}, .tapsDown = true});
            stroll.go(60);
            VERIFY_NEAR(stroll.walker.centre.y, drops ? 94.0 : 64.0, 0.02);
            stroll.go(1, {.jumps = true});
            stroll.go(90);
            VERIFY_NEAR(stroll.walker.centre.y, 64.0, 0.02);
        }
    }

    void itClimbsStairsUpToItsStepHeight() {
        Stroll stroll({{Rect{40, 96.5, 200, 3.5}}, {Rect{80, 92.5, 99, 4}}}, {10, 94});
        stroll.go(120, {.way = {1, 0}});
        VERIFY_NEAR(stroll.walker.centre, (Vec2{74, 90.5}), 0.02);
    }

    void aMovingObstacleCarriesIt() {
        Stroll stroll({{Rect{0, 50, 40, 2}}}, {20, 44});
        stroll.go(2);
        for (int frame = 1; frame <= 10; ++frame) {
            stroll.level.moves.clear();
            stroll.level.update(0, Rect{25.0 * frame, 50.0 - 3 * frame, 40, 2});
            stroll.go(1);
        }
        VERIFY_NEAR(stroll.walker.centre, (Vec2{270, 14}), 0.02);
    }

    void fromTheSideADoorWaitsForTheDownKeyExceptAtTheEdge() {
        const Verdict trigger{.role = Role::Trigger};
        Stroll stroll({{Rect{0, 60, 16, 40}, {}, trigger}, {Rect{60, 60, 16, 40}, {}, trigger}}, {8, 94});
        stroll.level.doors = {{0, {}}, {1, {}}};
        const auto takenWithin = [&](int frames, const Steering& steering) {
            for (int frame = 0; frame < frames && (frame == 0 || !stroll.walker.doorTaken); ++frame)
                stroll.go(1, steering);
            return stroll.walker.doorTaken;
        };
        QCOMPARE(takenWithin(60, {.way = {1, 0}}), std::nullopt);
        QCOMPARE(stroll.walker.doorAtHand, 1U);
        QCOMPARE(takenWithin(1, {.tapsDown = true}), 1U);
        QCOMPARE(takenWithin(60, {.way = {-1, 0}}), 0U);
    }
};

CAROM_TEST_SUITE(WalkerTest)
#include "walker_test.moc"
