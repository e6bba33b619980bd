#pragma once

// The exact run's whole state, as a value.
//
// Every awake ball is on a parabola, and each has one pending event. Fast contacts are events. Balls in
// lasting contact are also "held": on a fixed tick of simulated time a solver kicks them so that they do
// not sink. Looking at the state never changes it, so the frame rate cannot change the path.
//
// On a table with drag each ball has a parabola of its own, which ends where it stops.
//
// Times are seconds since `epoch`, which moves on every second so that they stay precise.

#include "simulation/balls/events/ball_grid.h"
#include "simulation/balls/events/event_queue.h"
#include "simulation/balls/piles/pile.h"
#include "simulation/friction.h"
#include "simulation/journal.h"

namespace carom::balls {

/// What the innermost loops need of a ball: one cache line.
struct alignas(64) HotBall {
    Vec2 position; ///< At `time`.
    Vec2 velocity;
    double time = 0;
    double radius = 0;
    double inverseMass = 1;
    std::uint32_t version = 0; ///< Counts changes of path; an event made for an older one is stale.
    bool held : 1 = false;
    bool packed : 1 = false;  ///< Pushed by another ball in the last solve, or in a collapse.
    bool asleep : 1 = false;  ///< Stands still, without gravity, until a ball comes to its island.
    bool crowded : 1 = false; ///< Was put amid many others, and passes through those it overlaps.
    bool gone : 1 = false;
    bool hasFilter : 1 = false; ///< Does not meet every other ball; see Stage::ballsMeet().
    bool supported : 1 = false;
    bool squeezed : 1 = false; ///< A mover leaves it no room, and its contacts there make no events.
    bool speck : 1 = false;    ///< See Stage::scales.
    bool listed : 1 = false;   ///< Is in State::held.
};

static_assert(sizeof(HotBall) == 64);

/// A ball's turning. It is apart from HotBall, which is full, and which most scenes need alone.
struct Spin {
    Rotation rotation; ///< At `time`.
    double time = 0;
    double support = 0; ///< As ContactCache::support, in degrees a second squared.
};

/// What a ball can be in contact with.
struct ColliderId {
    /// A Feature is of the obstacles that stand still. For a Mover, the index is of one of its features too.
    enum class Kind : std::uint8_t { Ball, Feature, Side, Mover };
    Index index = 0;
    Kind kind = Kind::Ball;
    Step image{};
    bool operator==(const ColliderId&) const = default;
};

/// A ball's next event, and when it leaves its cell; the earlier of the two is queued.
struct Pending {
    enum class Kind : std::uint8_t {
        Impact,
        Passage,
        Sensor,
        Sinking,
        Waking, ///< Of its partner, which is the ball itself when a mover comes.
        Pinch,  ///< A lasting contact may have become too deep.
        Pocket,
        Stop,    ///< Drag has brought the ball to rest.
        Recheck, ///< The search got no farther.
    };
    double time = infinity;
    ColliderId collider{};
    std::uint32_t colliderVersion = 0;
    Kind kind = Kind::Impact;
    BallGrid::Crossing crossing{}; ///< Set if that comes first.

    bool isWithBall() const {
        return collider.kind == ColliderId::Kind::Ball &&
               (kind == Kind::Impact || kind == Kind::Waking || kind == Kind::Pinch);
    }
};

/// A ball's recent hits: they show when bouncing is turning into lasting contact.
struct HitHistory {
    double windowStart = -infinity;
    double lastHit = -infinity;
    std::uint16_t hitsInWindow = 0;
    std::uint16_t hitsWithoutTravel = 0;
    bool lastWasFixed = false;
    std::array<float, 2> lastNormal{};
};

/// What the solver remembers of a ball from tick to tick.
struct ContactCache {
    struct WarmStart {
        ColliderId collider;
        double force = 0;
    };
    static constexpr std::size_t maxWarmStarts = 6;
    // What every tick needs comes first, in one cache line.
    alignas(64) Vec2 support; ///< The steady acceleration that would equal the solver's impulses.
    double supportedSince = 0;
    Vec2 anchor;
    std::int64_t anchoredAt = 0;       ///< A count of ticks, like the next two.
    std::int64_t collapsingUntil = -1; ///< Until then it counts as being in a collapse.
    std::int64_t solvedAt = -1;
    std::array<WarmStart, maxWarmStarts> warmStarts{}; ///< The last solution, as the next one's first guess.
    double stoppedAt = -infinity;    ///< When stopSinking() last acted, in seconds of the whole run.
    std::int64_t speckSolvedAt = -1; ///< One of State::speckRounds.
    int quickStops = 0;              ///< How often in a row it did so with next to no time between.
    double squeezeSpeed = 0;   ///< While it is squeezed: how fast the last solve left its contacts closing.
    Index nextAsleep = noBall; ///< A ring through its sleeping island.
    std::uint8_t warmStartCount = 0;
};

/// What friction adds to a ContactCache::WarmStart.
struct FrictionWarmStart {
    double force = 0;
    double torque = 0;
};

/// What few events need of a ball.
struct ColdBall {
    Random random{0};
    double passesAfter = 0; ///< Until then no side wraps or respawns it again.
    double sensorsKnownUntil = 0;
    Index slot = 0; ///< Its place in the Group being built, or 0.
    int moverBounces = 0;
    double moverBouncesUntil = 0;  ///< The end of the tick's time in which those are counted.
    const Solid* pocket = nullptr; ///< One that it is in, and that is about to take it.
};

struct State {
    explicit State(const Stage& runStage)
        : stage(&runStage), journal(runStage), epoch(runStage.startTime), drag(runStage.settings.drag),
          scenery(runStage.scenery) {}

    const Stage* stage;
    Journal journal;
    double epoch;
    double drag;
    double now = 0;
    std::uint64_t work = 0;
    /// The square of the highest speed of any ball in this epoch, as seen in free fall since the epoch began.
    double topSpeedSquared = 0;

    std::vector<HotBall> balls;
    std::vector<Pending> pending;
    std::vector<HitHistory> histories;
    std::vector<ColdBall> cold;
    std::vector<Spin> spins; ///< Empty if no ball can ever spin.
    BallGrid grid;
    EventQueue queue;
    Scenery scenery;
    std::vector<Index> broken; ///< Shapes that the present impact has broken, and that go when it is over.

    std::vector<ContactCache> caches; ///< Empty until a ball is first held.
    std::vector<std::array<FrictionWarmStart, ContactCache::maxWarmStarts>>
        frictionWarmStarts;  ///< Likewise, and on a smooth stage.
    std::vector<Index> held; ///< May also list balls that are no longer held.
    int nextTick = 0;        ///< Within this epoch; meaningful while `held` is not empty.
    std::int64_t ticksDone = 0;
    std::int64_t speckRounds = 0; ///< How often all the specks have been settled.
    Piles piles;

    Vec2 gravity() const { return stage->settings.gravity; }
    const Scales& scales() const { return stage->scales; }
    double nextTickTime() const {
        return held.empty() ? 1 : static_cast<double>(nextTick) / scales().ticksPerSecond;
    }

    Flight flightAt(const HotBall& ball, double time) const {
        if (drag > 0) [[unlikely]]
            return slowedFlight(ball.position, ball.velocity, drag, time - ball.time);
        return Flight{ball.position, ball.velocity, ball.asleep ? Vec2{} : gravity()}.after(time - ball.time);
    }
    Rotation rotationAt(Index ball, double time) const {
        if (spins.empty())
            return {stage->balls[ball].start.angle};
        return turnedOn(spins[ball].rotation, stage->balls[ball], drag, time - spins[ball].time);
    }
    /// From now on. It does not change the ball's path.
    void setSpin(Index ball, double spin) {
        if (spins.empty())
            return;
        spins[ball].rotation = {rotationAt(ball, now).angle, spin};
        spins[ball].time = now;
    }
    Vec2 shiftOf(Step image) const {
        return image == Step{} ? Vec2{}
                               : Vec2{image.x * sizeOf(stage->world).x, image.y * sizeOf(stage->world).y};
    }

    /// Restates a ball's path from now, ready for a change. Events made for the old path become stale.
    HotBall& restart(Index index) {
        HotBall& ball = balls[index];
        const Flight flight = flightAt(ball, now);
        ball.position = flight.position;
        ball.velocity = flight.velocity;
        ball.time = now;
        ++ball.version;
        return ball;
    }

    void noteSpeed(Index ball) {
        const Vec2 velocity = balls[ball].velocity - gravity() * balls[ball].time;
        topSpeedSquared = std::max(topSpeedSquared, dot(velocity, velocity));
    }

    /// After a restarted ball's position was changed.
    void relocate(Index ball) {
        if (grid.relocate(ball, balls[ball].position))
            piles.noteNewcomer(ball);
    }

    bool mayMeet(Index ball, Index other) const {
        return ball != other &&
               (!(balls[ball].hasFilter || balls[other].hasFilter) || stage->ballsMeet(ball, other));
    }

    /// Calls `visit(others, image)` with batches of the balls near one, among which it may be itself.
    /// See BallGrid::forEachBatch().
    template <class Visit, class CoversSmaller>
    void forEachBatch(Index ball, BallGrid::Crossing entered, Visit visit, CoversSmaller coversSmaller) {
        const auto count = [&](std::span<const Index> others, Step image) {
            work += others.size();
            visit(others, image);
        };
        if (stage->settings.ballCollisions)
            grid.forEachBatch(ball, entered, count, coversSmaller);
    }

    /// Calls `visit(other, image)` for the nearby balls that this one can collide with.
    template <class Visit>
    void forEachNeighbour(Index ball, Visit visit) {
        forEachBatch(
            ball, {},
            [&](std::span<const Index> others, Step image) {
                for (const Index other : others)
                    if (mayMeet(ball, other))
                        visit(other, image);
            },
            [] { return false; });
    }
};

} // namespace carom::balls
