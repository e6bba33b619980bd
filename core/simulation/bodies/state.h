#pragma once

// The body engine, which runs every scene that has a body, a joint or a sticky shape. A ball is a body with
// one corner and a radius.
//
// Each body is on a Path, a parabola in its position and in its angle, and has one next event. A body in
// flight keeps its path until it hits something, so flight and hits are exact. Bodies in lasting contact form
// islands. At each tick, and after each hit, the solver finds the constant forces that carry an island
// through its next step, and those give its paths. An island that only joints hold together follows power
// series instead, which are exact too; see joints/expansion.h. Looking at the run changes nothing.
//
//   room      Where a body's centre and angle may go before it looks for neighbours again.
//   pair      One hull of a body, and one hull of a neighbour that can meet it while both are in their rooms.
//   wall      A hull that no body can move: part of an obstacle or a sensor, or a bouncing side.
//   link      A joint, as the engine has it.
//   held      In lasting contact. Its path holds only to the end of the step.
//   pressed   Of a pair or a point: it carried a force in the last step.
//   packed    Pressed, in an island in which more than a few bodies press on each other.
//   pile      A large island that is crowded, or is a heap. It takes the fast steps of pile_step.cpp.
//   rattling  Hit several times within a tick. Its slow hits then become lasting contact, which ends chatter.
//   crowded   Hit too often for each hit to be an event. The solver then takes every contact within reach.
//   jammed    Still making events without end. Its island glides as one piece until the next tick.
//   ghost     Put on many others. It passes through bodies until it has room.
//
// Times are seconds since the start of the epoch, which is set back each second so that they stay precise.

#include "machine/prefetch.h"
#include "simulation/bodies/figure.h"
#include "simulation/bodies/impact_time.h"
#include "simulation/bodies/pile.h"
#include "simulation/event_queue.h"
#include "simulation/joints/link.h"
#include "simulation/journal.h"
#include "simulation/ride.h"
#include "simulation/scratch.h"

namespace carom::bodies {

struct Wall {
    Hull hull;
    Path path{};
    std::shared_ptr<const Solid> solid{}; ///< Null for a side.
    Index piece = 0;                      ///< Which of the solid's convex pieces it is, or else which Side.
    bool isSensor = false;
};

/// A hit that the solver takes in a crowd. It stops the pair over a step or two, and then gives the bounce.
struct Landing {
    double speed = 0; ///< The approach speed, in px/s.
    /// What stopping the pair had taken at the run's time `since`, and the bounce had not given back.
    double energy = 0;
    double since = 0;
    /// How fast `energy` changes. An event can cut a step short, and only the step's past part counts.
    double power = 0;

    double energyAt(double time) const {
        const double now = energy + power * (time - since);
        return now > 1e-6 * energy ? now : 0;
    }
    /// The greatest impulse of a bounce that begins at the opening speed `rate`. It gives back e² times the
    /// energy.
    double reboundLimit(double time, double restitution, double rate) const {
        return 2 * square(restitution) * energyAt(time) / (restitution * speed + std::max(rate, 0.0));
    }
};

/// What a pair carried in its last step. Forces are impulses over the step's length.
struct Load {
    Vec2 normal;
    std::array<Vec2, 2> arms{};     ///< The points, from the centre of the pair's body `a`.
    std::array<double, 2> forces{}; ///< Along the normal.
    double friction = 0;
    double rolling = 0;
    bool isStuck = false; ///< Friction held, and no hit has come since.
    Landing landing{};

    bool isPressed() const { return forces[0] > 0 || forces[1] > 0; }
    /// Gives each force to the nearest of a new contact's one or two points, unless that is on another face.
    std::array<double, 2> forcesAt(Vec2 newNormal, std::span<const Vec2> newArms) const {
        std::array<double, 2> carried{};
        if (dot(normal, newNormal) >= tuning::sameWall)
            for (const std::size_t old : {0U, 1U}) {
                const Vec2 first = newArms.front() - arms[old];
                const Vec2 last = newArms.back() - arms[old];
                carried[dot(last, last) < dot(first, first) ? 1 : 0] += forces[old];
            }
        return carried;
    }
};

/// A free body has at most 2,000 vertices, and so fewer hulls.
using HullNumber = std::uint16_t;

/// All that is read of hulls that are apart is in the first cache line.
struct alignas(64) Pair {
    Index a = noBody;
    Index b = noBody; ///< `noBody` if the pair has a wall.
    HullNumber hullOfA = 0;
    HullNumber hullOfB = 0;
    bool isInside = false;   ///< For a sensor: whether the two hulls overlap.
    bool isTouching = false; ///< The solver may have it. Otherwise `allowedSpeed` and `load` are zero.
    bool isSolved = false;   ///< It makes no event in a pile's step: it has rows, or is out of reach.
    /// In a pile: the number of the face that was the axis at the last step, plus 1. Zero if none is known.
    std::uint8_t face = 0;
    std::shared_ptr<const Wall> wall{};
    std::uint64_t visit = 0; ///< The last State::visit that reached it.
    /// The gap when it was last measured, plus both bodies' Body::travelAt() then. The hulls cannot touch
    /// before the bodies' travel has reached this.
    double clearance = -infinity;
    Prediction next{};
    /// The approach speed that the solver has allowed for, in px/s. Zero if it lacks the pair or, in a pile,
    /// does not press it.
    double allowedSpeed = 0;
    double restitution = 0;
    double friction = 0;
    Load load{};

    Index otherThan(Index body) const { return body == a ? b : a; }
    /// Whether a pile takes its hits without events, even if it is not crowded.
    bool isDull() const { return restitution <= tuning::dullRestitution; }
    bool isDamped() const { return restitution < 1 || friction > 0; }
    bool isWithSensor() const { return wall && wall->isSensor; }
    bool isWithMover() const { return wall && !wall->path.isStill(); }
};

/// Names a pair from the point of view of one of its bodies.
using PairKey = std::pair<std::uint64_t, std::uint64_t>;

struct Room {
    Box box = emptyBox;       ///< Around all of hullBoxes().
    std::vector<Box> parts{}; ///< hullBoxes() if there are several, and otherwise empty.
    Box centre = emptyBox;
    double angle = 0;        ///< The body's angle when it got the room.
    double maxTurn = 0;      ///< How many degrees it may turn from there.
    double until = infinity; ///< Movers that are no neighbours yet cannot come before this time.
    double stride = 0;       ///< About how many px the body travels in a room. It grows in open space.

    /// All that each hull can cover.
    std::span<const Box> hullBoxes() const { return parts.empty() ? std::span(&box, 1) : parts; }
};

/// The events that a body has had lately. Too many show that they would never end by themselves.
struct Heat {
    double crowdedUntil = -infinity;
    double jammedUntil = -infinity;
    double rattlesUntil = -infinity;
    double exactUntil = -infinity; ///< Its island has needed the exact solver, and forms no pile.
    /// How often events have made the solver take its island, and how often a slip has ended a step of it, in
    /// the tick that ends at `countsUntil`.
    double countsUntil = -infinity;
    std::size_t solves = 0;
    int slipEnds = 0;
    int stopSteps = 0; ///< How many steps of its island a string, a limit or a motor has ended in that tick.
    int amount = 0;
    bool lastWasWall = false;
    double since = -infinity;
    double lastHit = -infinity;
    double stiffUntil = -infinity; ///< Its joints are too stiff for a series.
    double seriesPaidAt =
        -infinity;                ///< When the time that has passed will have paid for its steps of series.
    double busyUntil = -infinity; ///< Its strings and limits end steps too often to be events.

    bool isRattling(double now) const { return rattlesUntil > now; }
    bool isCrowded(double now) const { return crowdedUntil > now; }
    bool isJammed(double now) const { return jammedUntil > now; }
    void setClockBack(double time) {
        for (double* own : {&since, &lastHit, &rattlesUntil, &exactUntil, &crowdedUntil, &jammedUntil,
                            &countsUntil, &stiffUntil, &seriesPaidAt, &busyUntil})
            *own -= time;
    }
};

/// The fields are in the order of how often they are read: first those for a neighbour's prediction, and then
/// those for a step.
struct alignas(64) Body {
    Path path;
    double travel = 0; ///< In px: no point of the outline has come farther by the path's start.
    // Copied from `figure`, which keeps the hulls alive.
    std::span<const Hull> hulls{};
    double reach = 0;
    double depth = 0;
    double roomEnd = infinity; ///< When it leaves its room, on its present path.
    double stepEnd = infinity; ///< Finite while it is held or jointed, and awake.
    /// The overlap that it slides over, in px: while it is held, the slop plus the depth to which it has
    /// sunk, and in a pile the slop again. Otherwise zero.
    double tolerance = 0;
    bool isDisc = false;
    bool meetsAll =
        false; ///< Neither its layer nor its kind keeps it from meeting any body that is no sensor.
    bool isPacked = false;
    bool isInPile = false;      ///< Its next step is tried as part of a pile.
    std::uint8_t pileTicks = 1; ///< How many ticks that step is planned for.
    bool isAsleep = false;
    bool isGone = false;
    bool isGhost = false;
    bool isSticky = false; ///< It is sticky, and has not stuck to anything.
    bool isLoner = false;  ///< Whether it is in State::loners.
    Side passedSide = Side::Left;
    std::vector<Index> pairs{};
    Room room{};
    std::vector<Index> joints{}; ///< The numbers of its links.
    double mass = 1;
    Mobility mobility{};
    Prediction passage{};      ///< When it leaves the world through `passedSide`.
    double islandSpeed = 0;    ///< The top speed in its island at the last step, in px/s.
    std::uint64_t stepped = 0; ///< State::visit when it last got a path from the solver.
    double stillSince = 0;
    Vec2 stillAt{}; ///< Where it was at `stillSince`.
    double stillAngle = 0;
    Heat heat{};

    std::uint64_t visit = 0;        ///< The last State::visit that reached it.
    Index slot = 0;                 ///< Its place in the island of that visit, counted from 1.
    std::uint64_t weldedBody = 0;   ///< Bodies that are welded together share a number here. Otherwise zero.
    double passesAfter = -infinity; ///< No side or pocket takes it before this time.
    double baseAngle = 0; ///< Added to the path's angle, which is kept small, it gives the shown angle.
    std::shared_ptr<const Figure> figure{};
    std::shared_ptr<const Curve> curve{};
    Random random{0};
    Ride ride{};

    /// Prefetches the fields that come before one of them.
    void prefetchUpTo(const auto& field) const {
        prefetchBytes(this, static_cast<std::size_t>(reinterpret_cast<const char*>(&field) -
                                                     reinterpret_cast<const char*>(this)));
    }
    void prefetchAsNeighbour() const { prefetchUpTo(room.centre); }
    void prefetchForStep() const { prefetchUpTo(heat.slipEnds); }
    double travelAt(double time) const {
        const double span = time - path.time;
        const double spinRate = std::abs(path.spinRate) + path.spinJerk() * span / 3;
        const double turn = (std::abs(path.spin) + spinRate * span / 2) * radiansPerDegree;
        const double acceleration = taxicabLength(path.acceleration) + path.jerk() * span / 3;
        return travel +
               (taxicabLength(path.velocity) + acceleration * span / 2 + (isDisc ? 0 : turn * reach)) * span;
    }
    /// The time up to which its path and its pairs hold.
    double horizon() const { return std::min({roomEnd, stepEnd, 1.0}); }
};

struct State {
    State(const Stage& runStage, Scenery startScenery, Journal startJournal, double start)
        : stage(&runStage), journal(std::move(startJournal)), scenery(std::move(startScenery)), epoch(start) {
    }

    const Stage* stage;
    Journal journal;
    Scenery scenery;
    double epoch; ///< The run's time at which `now` is zero.
    double now = 0;
    std::uint64_t work = 0;
    /// Counts the searches through bodies and pairs, each of which marks what it reaches.
    std::uint64_t visit = 0;

    std::vector<Body> bodies; ///< As Stage::bodies. Empty until the run starts.
    std::vector<Pair> pairs;
    std::vector<Index> freePairs;
    std::map<Index, Link> links; ///< By the joint's number.
    Index nextJoint = 0;
    EventQueue queue;
    /// The rooms' boxes. No two bodies in `loners` ever meet, so a swarm of them costs no search among
    /// themselves.
    DynamicTree rooms;
    DynamicTree loners;
    std::vector<Index> broken; ///< Bricks that have had their last hit, and are still to be taken away.
    /// Bodies that a game or a mover may have made close on what they touch. They are looked at before time
    /// goes on.
    std::vector<Index> jolted;
    Scratch<Searcher> searcher;
    Scratch<Pile> pile;
    Scratch<std::vector<std::pair<PairKey, Index>>> oldPairs; ///< For findNeighbours(), as is `near`.
    Scratch<std::vector<Index>> near;

    const BodySpec& spec(Index body) const { return stage->bodies[body]; }
    double tick() const { return stage->scales.tick(); }
    double slowSpeed() const { return stage->scales.slowSpeed(); }
    /// The slop and the margin follow each body's own size, or the smaller of a pair. The tick and the slow
    /// speed are the same for all.
    Scales scalesOf(Index body) const { return {bodies[body].depth, stage->scales.ticksPerSecond}; }
    Scales scalesOf(const Pair& pair) const { return scalesOf(smallerOf(pair)); }
    Index smallerOf(const Pair& pair) const {
        return pair.wall || bodies[pair.a].depth < bodies[pair.b].depth ? pair.a : pair.b;
    }
    Sweep sweepOfA(const Pair& pair) const {
        return {bodies[pair.a].hulls[pair.hullOfA], bodies[pair.a].path};
    }
    Sweep sweepOfB(const Pair& pair) const {
        return pair.wall ? Sweep{pair.wall->hull, pair.wall->path}
                         : Sweep{bodies[pair.b].hulls[pair.hullOfB], bodies[pair.b].path};
    }
    /// The hulls of two bodies are apart while their centres are farther apart than this many px.
    double reachOf(const Pair& pair) const {
        const auto of = [](const Body& body, Index hull) {
            return body.hulls.size() == 1 ? body.reach : body.hulls[hull].reach + body.hulls[hull].radius;
        };
        return of(bodies[pair.a], pair.hullOfA) + of(bodies[pair.b], pair.hullOfB);
    }
    /// A bound on how far a pair's hulls have moved, between them, by `time`. The bound for a mover is
    /// infinite.
    double travelOf(const Pair& pair, double time) const {
        return bodies[pair.a].travelAt(time) + (!pair.wall           ? bodies[pair.b].travelAt(time)
                                                : pair.isWithMover() ? infinity
                                                                     : 0);
    }
    /// Whether a pair's last measured gap shows that it stays more than `gap` px apart up to `time`.
    bool staysApart(const Pair& pair, double time, double gap) const {
        return pair.clearance * (1 - 1e-9) - travelOf(pair, time) > gap;
    }
    /// Whether `test` holds for either of a pair's bodies.
    template <class Test>
    bool either(const Pair& pair, Test test) const {
        return test(bodies[pair.a]) || (!pair.wall && test(bodies[pair.b]));
    }
    /// Describes a body's path from now, so that it can be changed. A curve ends here.
    Path& restart(Index index) {
        Body& body = bodies[index];
        assert(!body.isGone && now >= body.path.time && now <= body.stepEnd);
        body.travel = body.travelAt(now);
        body.path = body.path.at(now);
        body.path.curve = nullptr;
        if (std::abs(body.path.angle) > 720) {
            const double turns = 360 * std::round(body.path.angle / 360);
            body.baseAngle += turns;
            body.path.angle -= turns;
            body.room.angle -= turns;
            for (const Index joint : body.joints)
                links.at(joint).turn += links.at(joint).a == index ? turns : -turns;
        }
        return body.path;
    }
    Motion motionOf(Index body, double time) const {
        const Path path = bodies[body].path.at(time);
        return {path.position, bodies[body].baseAngle + path.angle, path.velocity, path.spin};
    }
    /// Calls `visitBody(body)` for the bodies whose rooms may overlap `area`, until it returns false.
    template <class Visit>
    void forEachBodyIn(const Box& area, bool withLoners, Visit visitBody) const {
        if (rooms.forEachIn(area, visitBody) && withLoners)
            loners.forEachIn(area, visitBody);
    }
};

} // namespace carom::bodies
