#pragma once

// The ball engine's whole state, as a value.
//
// Every awake ball is on a parabola, and each has one pending event. Fast contacts are events. Balls in
// lasting contact (resting, sliding, rolling) are also "held": on a fixed tick of simulated time a solver
// gives them impulses so that they do not sink. Looking at the state never changes it, so the frame rate
// cannot change the path.
//
// On a table with drag each ball has a parabola of its own, which ends where it stops.
//
// Times are seconds since `epoch`, which moves on every second so that they stay precise.
//
// The engine's words:
//   hop       the tiny parabola on which a resting ball flies from one tick to the next
//   island    balls in lasting contact with each other, which are solved together
//   pile      a large island that keeps its contacts from tick to tick; see piles/pile.h
//   collapse  an inelastic collapse or a jam: hits that would never end, so the solver ends them
//   squeeze   an island for which a mover leaves no room; see contact/squeeze.cpp
//   speck     one of a few balls that are far smaller than the rest; see contact/specks.cpp
//   image     a copy of a ball or an obstacle, one period away in a periodic world
//   work      a count of effort that is the same on any machine; a unit is about one test of a pair

#include "simulation/balls/events/ball_grid.h"
#include "simulation/balls/piles/pile.h"
#include "simulation/batches/batch_solver.h"
#include "simulation/event_queue.h"
#include "simulation/friction.h"
#include "simulation/journal.h"
#include "simulation/ride.h"
#include "simulation/scratch.h"

namespace carom::balls {

/// What the innermost loops need of a ball: one cache line.
struct alignas(64) HotBall {
    Vec2 position; ///< At `time`.
    Vec2 velocity;
    double time = 0; ///< Of the last change of path, in seconds since the epoch.
    double radius = 0;
    double inverseMass = 1;
    std::uint32_t version = 0; ///< Counts changes of path; an event made for an older one is stale.
    bool held : 1 = false;     ///< Is in lasting contact, so the solver visits it at each tick.
    bool packed : 1 = false;   ///< Another ball pushed it in the last solve, or that solve ended a collapse.
    bool asleep : 1 = false;   ///< Stands still, without gravity, until a ball comes to its island.
    /// Was placed amid many other balls, and passes through those that it overlaps.
    bool crowded : 1 = false;
    bool gone : 1 = false; ///< Has been removed from the run. A ball that a game adds may take its place.
    bool hasFilter : 1 = false; ///< Does not meet every other ball; see Stage::bodiesMeet().
    bool supported : 1 = false; ///< Is on a hop, which smoothedMotion() takes out by ContactCache::support.
    bool squeezed : 1 = false;  ///< A mover leaves it no room, and its contacts there make no events.
    bool speck : 1 = false;  ///< Is far smaller than most balls, and has finer thresholds; see Stage::scales.
    bool listed : 1 = false; ///< Is in State::held.
};

static_assert(sizeof(HotBall) == 64);

/// A ball's rotation. It is kept apart because HotBall's cache line is full, and most scenes have no spin.
struct Spin {
    Rotation rotation; ///< At `time`.
    double time = 0;
    /// The steady angular acceleration that would equal the solver's impulses, in degrees a second squared.
    double support = 0;
};

/// What a ball can be in contact with.
struct ColliderId {
    /// A Feature is a face or a corner of an obstacle that stands still. A Mover is one of an obstacle that
    /// moves.
    enum class Kind : std::uint8_t { Ball, Feature, Side, Mover };
    Index index = 0; ///< A ball, a feature or a Side, by `kind`. For a Mover see Mover::firstFeature.
    Kind kind = Kind::Ball;
    Step image{}; ///< Which periodic image of the other ball is meant.
    bool operator==(const ColliderId&) const = default;
};

/// A ball's next event, and when it leaves its cell; the earlier of the two is queued.
struct Pending {
    enum class Kind : std::uint8_t {
        Impact,
        Passage, ///< The ball leaves through a side that does not bounce.
        Sensor,  ///< The ball's outline crosses a sensor's.
        Sinking, ///< A held ball is about to sink too deep into a wall.
        /// The collider is asleep and must wake. When a mover comes, the collider is the sleeper itself.
        Waking,
        Pinch,   ///< A lasting contact may have become too deep.
        Pocket,  ///< A pocket takes the ball.
        Stop,    ///< Drag has brought the ball to rest.
        Recheck, ///< The search for an event ran out of steps here, and must go on.
    };
    double time = infinity;
    ColliderId collider{};
    std::uint32_t colliderVersion = 0; ///< The other ball's HotBall::version when the event was predicted.
    Kind kind = Kind::Impact;
    BallGrid::Crossing crossing{}; ///< Set if the ball leaves its cell before `time`.

    bool isWithBall() const {
        return collider.kind == ColliderId::Kind::Ball &&
               (kind == Kind::Impact || kind == Kind::Waking || kind == Kind::Pinch);
    }
};

/// A ball's recent hits: they show when bouncing is turning into lasting contact.
struct HitHistory {
    double windowStart = -infinity; ///< When the present window, one tick long, began.
    double lastHit = -infinity;
    std::uint16_t hitsInWindow = 0;      ///< Damped or slow hits since `windowStart`.
    std::uint16_t hitsWithoutTravel = 0; ///< Hits in a row with next to no travel between them.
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
    alignas(64) Vec2 support;  ///< The steady acceleration that would equal the solver's impulses, in px/s².
    double supportedSince = 0; ///< When the present hop began, in seconds since the epoch.
    Vec2 anchor;               ///< Where the ball was when it became still. It can sleep if it stays near.
    std::int64_t anchoredAt = 0; ///< The value of State::ticksDone when the ball became still.
    /// The ball counts as being in a collapse until State::ticksDone passes this.
    std::int64_t collapsingUntil = -1;
    std::int64_t solvedAt = -1; ///< The value of State::ticksDone at the last tick that solved the ball.
    std::array<WarmStart, maxWarmStarts> warmStarts{}; ///< The last solution, as the next one's first guess.
    double stoppedAt = -infinity; ///< When stopSinking() last acted, in seconds of the whole run.
    /// The value of State::speckRounds when the ball was last in a speck's solve.
    std::int64_t speckSolvedAt = -1;
    int quickStops = 0; ///< How often in a row stopSinking() has acted with next to no time between.
    /// While the ball is squeezed: how fast the last solve left its contacts closing, in px/s.
    double squeezeSpeed = 0;
    Index nextAsleep = noBall; ///< The next ball in a circular list of its sleeping island.
    std::uint8_t warmStartCount = 0;
};

/// What friction adds to a ContactCache::WarmStart.
struct FrictionWarmStart {
    double force = 0;
    double torque = 0;
};

/// The fields of a ball that few events need, kept out of HotBall's cache line.
struct ColdBall {
    Random random{0};
    /// Until this time no side wraps or respawns the ball again, and no pocket takes it.
    double passesAfter = 0;
    double sensorsKnownUntil = 0;  ///< The journal knows which sensors the ball is in up to this time.
    Index slot = 0;                ///< Its place in the Group being built, or 0.
    int moverBounces = 0;          ///< Hits on movers within one tick's time; see tuning::maxMoverBounces.
    double moverBouncesUntil = 0;  ///< When the count of `moverBounces` expires.
    const Solid* pocket = nullptr; ///< A pocket that the ball is in, and that is about to take it.
};

/// What a ball remembers of the walls that it rides on; see contact/riding.cpp.
struct Rider {
    Ride ride;
    double hopEnergy = 0; ///< Of the hop that the last solve began, for a mass of 1.
};

struct State {
    explicit State(const Stage& runStage)
        : stage(&runStage), journal(runStage), epoch(runStage.startTime), drag(runStage.settings.drag),
          scenery(runStage.scenery) {}

    const Stage* stage;
    Journal journal;
    double epoch;   ///< The time of the run, in seconds, from which all other times here count.
    double drag;    ///< The table drag, in px/s².
    double now = 0; ///< Seconds since the epoch, from 0 to 1.
    std::uint64_t work = 0;
    /// The square of the highest speed of any ball in this epoch, as seen in free fall since the epoch began.
    double topSpeedSquared = 0;

    std::vector<HotBall> balls;
    std::vector<Pending> pending;
    std::vector<HitHistory> histories;
    std::vector<ColdBall> cold;
    std::vector<Spin> spins;   ///< Empty if no ball can ever spin.
    std::vector<Rider> riders; ///< Empty until a ball first touches a wall, on a stage with obstacles.
    BallGrid grid;
    EventQueue queue;
    Scenery scenery;
    std::vector<Index> broken; ///< Shapes that the present impact has broken, and that go when it is over.

    std::vector<ContactCache> caches; ///< Empty until a ball is first held.
    /// Friction's part of each cache's warm starts. Empty until a ball is first held, and always empty
    /// without friction.
    std::vector<std::array<FrictionWarmStart, ContactCache::maxWarmStarts>> frictionWarmStarts;
    /// The held balls. It may also list some that have been released since the last tick.
    std::vector<Index> held;
    int nextTick = 0; ///< The next tick's number within this epoch. Meaningful while `held` is not empty.
    std::int64_t ticksDone = 0;
    std::int64_t speckRounds = 0; ///< How often settleSpecks() has gone through all the specks.
    Piles piles;
    Scratch<BatchSolver> solver;

    Vec2 gravity() const { return stage->settings.gravity; }
    const Scales& scales() const { return stage->scales; }
    /// When the next tick is due or, while no ball is held, when the epoch ends.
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
            return {stage->bodies[ball].start.angle};
        return turnedOn(spins[ball].rotation, stage->bodies[ball], drag, time - spins[ball].time);
    }
    /// Sets a ball's spin from now on, in degrees a second. Its path and its version stay as they are.
    void setSpin(Index ball, double spin) {
        if (spins.empty())
            return;
        spins[ball].rotation = {rotationAt(ball, now).angle, spin};
        spins[ball].time = now;
    }
    /// The offset from a ball to one of its periodic images.
    Vec2 shiftOf(Step image) const {
        return image == Step{} ? Vec2{}
                               : Vec2{image.x * sizeOf(stage->world).x, image.y * sizeOf(stage->world).y};
    }

    /// Restates a ball's path from now, ready for a change. Events made for the old path become stale.
    HotBall& restart(Index index) {
        assert(index < balls.size());
        HotBall& ball = balls[index];
        const Flight flight = flightAt(ball, now);
        ball.position = flight.position;
        ball.velocity = flight.velocity;
        ball.time = now;
        ++ball.version;
        return ball;
    }

    /// Raises `topSpeedSquared` to cover a ball's present path.
    void noteSpeed(Index ball) {
        const Vec2 velocity = balls[ball].velocity - gravity() * balls[ball].time;
        topSpeedSquared = std::max(topSpeedSquared, dot(velocity, velocity));
    }

    /// Updates the grid and the piles after a restarted ball's position was changed.
    void relocate(Index ball) {
        if (grid.relocate(ball, balls[ball].position))
            piles.noteNewcomer(ball);
    }

    bool mayMeet(Index ball, Index other) const {
        return ball != other &&
               (!(balls[ball].hasFilter || balls[other].hasFilter) || stage->bodiesMeet(ball, other));
    }

    /// Calls `visit(others, image)` with batches of the balls near `ball`, which may include `ball` itself.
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
