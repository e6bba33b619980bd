// Finds each body's next event.

#include "simulation/bodies/steps.h"

#include <utility>

namespace carom::bodies {
namespace {

/// A rough speed for a hull's points, in px/s, for bounds on rounding.
double speedOf(const Sweep& sweep, double time) {
    const Path path = sweep.path.at(time);
    return taxicabLength(path.velocity) + std::abs(path.omega()) * sweep.hull.reach;
}

/// The rounding in the places of a hull's corners, in px. Times are rounded too, by about 1e-16 s.
double noiseOf(const Sweep& sweep, double speed) {
    const double extent = sweep.hull.isHalfPlane ? 0 : sweep.hull.reach + sweep.hull.radius;
    return 1e-15 * (taxicabLength(sweep.path.position) + extent + speed);
}

/// The seconds for which a value stays in the range from `low` to `high`, if its acceleration changes by no
/// more than `swerve`.
double timeWithin(double value, double rate, double acceleration, double swerve, double low, double high) {
    if (value < low || value > high)
        return 0;
    return std::min(fallTime(value - low, rate, acceleration - swerve),
                    fallTime(high - value, -rate, -acceleration - swerve));
}

double roomEndOf(const State& state, const Body& body) {
    const Path path = body.path.at(state.now);
    const Room& room = body.room;
    // A body that cannot leave within its step is looked at again then.
    if (body.stepEnd < infinity && !path.curve) {
        const double left = body.stepEnd - state.now;
        const double travel = (taxicabLength(path.velocity) + taxicabLength(path.acceleration) * left) * left;
        const double turn = (std::abs(path.spin) + std::abs(path.spinRate) * left) * left;
        if (contains(room.centre, boxAround(path.position, travel)) &&
            std::abs(path.angle - room.angle) + turn < room.maxTurn)
            return room.until;
    }
    const double span = path.curve ? body.stepEnd - state.now : 0;
    double stay = infinity;
    for (const int axis : {0, 1})
        stay = std::min(stay, timeWithin(along(path.position, axis), along(path.velocity, axis),
                                         along(path.acceleration, axis), path.jerk() * span,
                                         along(room.centre.min, axis), along(room.centre.max, axis)));
    if (room.maxTurn < infinity)
        stay = std::min(stay, timeWithin(path.angle - room.angle, path.spin, path.spinRate,
                                         path.spinJerk() * span, -room.maxTurn, room.maxTurn));
    return std::min(state.now + stay, room.until);
}

void predictPassage(State& state, Index index) {
    Body& body = state.bodies[index];
    const Stage& stage = *state.stage;
    body.passage = {};
    for (const Side side : allSides) {
        const EdgeMode mode = stage.settings.edges[side];
        const Box& centres = body.room.centre;
        if (mode == EdgeMode::Bounce || mode == EdgeMode::Open ||
            distanceInside(stage.world, side, centres) > 0)
            continue;
        const Sweep sweep{body.hulls[0], body.path};
        const double touch = tuning::simultaneousGap * body.depth + noiseOf(sweep, speedOf(sweep, state.now));
        const Prediction found = passing(body.hulls, body.path, pointOn(stage.world, side), inward(side),
                                         std::max(state.now, body.passesAfter), body.horizon(), touch);
        state.work += 4 * body.hulls.size();
        if (found.time < body.passage.time) {
            body.passage = found;
            body.passedSide = side;
        }
    }
}

/// Whether the discs around two bodies' hulls stay apart up to `until`.
bool staysClear(const State& state, const Pair& pair, double until) {
    const double now = state.now;
    const Path p = state.bodies[pair.a].path.at(now);
    const Path q = state.bodies[pair.b].path.at(now);
    const double distance = length(p.position - q.position);
    const double gap = distance - state.reachOf(pair);
    if (gap <= 1e-6 * distance)
        return false;
    const Vec2 normal = (p.position - q.position) / distance;
    return now + fallTime(gap, dot(p.velocity - q.velocity, normal),
                          dot(p.acceleration - q.acceleration, normal) -
                              (p.jerk() + q.jerk()) * (until - now)) >
           until;
}

/// The time of a body's next event, apart from those of its pairs.
double ownEventOf(const State& state, Index index) {
    const Body& body = state.bodies[index];
    assert(!body.isGone);
    const bool isInPocket = state.scenery.hasSensors() && pocketOf(state, index);
    return std::min(
        {body.roomEnd, body.stepEnd, body.passage.time, isInPocket ? body.passesAfter : infinity});
}

} // namespace

bool countsHits(const State& state, const Pair& pair) {
    const Solid* solid = pair.wall ? pair.wall->solid.get() : nullptr;
    return (solid && (solid->material.kick > 0 || solid->hits)) ||
           state.either(pair, [](const Body& body) { return body.isSticky; });
}

Allowance allowanceOf(const State& state, const Pair& pair) {
    const Scales scales = state.scalesOf(pair);
    const Sweep a = state.sweepOfA(pair);
    const Sweep b = state.sweepOfB(pair);
    const double speeds = speedOf(a, state.now) + speedOf(b, state.now);
    Allowance allowance{tuning::simultaneousGap * scales.radius + noiseOf(a, speeds) + noiseOf(b, 0)};
    // A held body slides over a step as high as it has sunk, and so over the seams of its floor.
    const double tolerance =
        std::max(state.bodies[pair.a].tolerance, pair.wall ? 0 : state.bodies[pair.b].tolerance);
    allowance.depth = std::max(allowance.touch, std::min(tolerance, scales.margin()));
    if (pair.isWithSensor()) {
        allowance.slow = tolerance > 0 ? state.slowSpeed() : 0;
        allowance.inset = 16 * allowance.touch;
        return allowance;
    }
    const auto is = [&](bool (Heat::*test)(double) const) {
        return state.either(pair, [&](const Body& body) { return (body.heat.*test)(state.now); });
    };
    const bool isInPile =
        state.bodies[pair.a].isInPile && (pair.wall || state.bodies[pair.b].isInPile) && pair.isDull();
    if (is(&Heat::isJammed) || ((isInPile || is(&Heat::isCrowded)) && !countsHits(state, pair))) {
        allowance.slow = infinity;
        allowance.depth = std::max(allowance.touch, scales.margin());
        return allowance;
    }
    const bool isSettling =
        is(&Heat::isRattling) || state.either(pair, [](const Body& body) { return body.isPacked; });
    const double share = isSettling ? 1 : pair.load.isPressed() ? tuning::pressedSpeed : tuning::restingSpeed;
    allowance.slow = share * state.slowSpeed() + 1e-14 * speeds;
    return allowance;
}

void predict(State& state, Pair& pair) {
    pair.next = {};
    ++state.work;
    if (pair.isSolved)
        return;
    const Sweep a = state.sweepOfA(pair);
    const Sweep b = state.sweepOfB(pair);
    const double until =
        std::min(state.bodies[pair.a].horizon(), pair.wall ? infinity : state.bodies[pair.b].horizon());
    // A body whose horizon is now predicts all its pairs again before time goes on.
    if (until <= state.now || state.staysApart(pair, until, 0) ||
        (!pair.wall && staysClear(state, pair, until)) ||
        (a.path.isStill() && b.path.isStill() && !pair.isWithSensor()))
        return;
    const double speed = speedBound(a, b, state.now, until - state.now);
    const double travel = speed * (until - state.now);
    Allowance allowance = allowanceOf(state, pair);
    allowance.slow = std::max(allowance.slow, pair.allowedSpeed);
    if (!pair.wall && state.bodies[pair.a].isInPile && state.bodies[pair.b].isInPile &&
        allowance.slow == infinity)
        allowance.depth = std::max(allowance.depth, tuning::pileSinking * state.scalesOf(pair).radius);
    if (speed < allowance.slow && travel < allowance.depth && !pair.isWithSensor())
        return;
    pair.next = pair.isInside ? predictLeaving(state, pair, until)
                              : state.searcher.meeting(a, b, state.now, until, allowance);
    assert(pair.next.time >= state.now);
}

void predict(State& state, std::span<const Index> bodies) {
    for (const Index body : bodies)
        state.bodies[body].roomEnd = roomEndOf(state, state.bodies[body]);
    const std::uint64_t visit = ++state.visit;
    for (const Index body : bodies) {
        for (const Index pair : state.bodies[body].pairs)
            if (std::exchange(state.pairs[pair].visit, visit) != visit)
                predict(state, state.pairs[pair]);
        predictPassage(state, body);
        schedule(state, body);
    }
}

void predictAlone(State& state, Index index) {
    state.bodies[index].roomEnd = roomEndOf(state, state.bodies[index]);
    predictPassage(state, index);
    state.queue.set(index, std::max(ownEventOf(state, index), state.now));
}

void predictPairs(State& state, std::span<const Index> pairs) {
    for (const Index index : pairs) {
        Pair& pair = state.pairs[index];
        predict(state, pair);
        for (const Index body : {pair.a, pair.b})
            if (body != noBody && pair.next.time < state.queue.timeOf(body))
                state.queue.set(body, pair.next.time);
    }
}

void schedule(State& state, Index index) {
    double time = ownEventOf(state, index);
    for (const Index pair : state.bodies[index].pairs)
        time = std::min(time, state.pairs[pair].next.time);
    state.queue.set(index, std::max(time, state.now));
}

} // namespace carom::bodies
