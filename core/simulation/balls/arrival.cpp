// Places balls that start, respawn or wrap, so that none begins inside an obstacle, and removes those that
// leave.

#include "geometry/free_place.h"
#include "simulation/balls/steps.h"

namespace carom::balls {
namespace {

/// The deepest overlap of a ball at `centre` with an obstacle or a bouncing side.
Overlap deepestAnywhere(const State& state, Index ball, Vec2 centre) {
    const Stage& stage = *state.stage;
    Overlap deepest = deepestOverlap(stage, state.scenery, state.now, ball, centre);
    for (const Side side : allSides)
        if (stage.settings.edges[side] == EdgeMode::Bounce)
            if (const double depth = -stage.roomAt(side, centre, stage.bodies[ball].radius);
                depth > deepest.depth)
                deepest = {depth, inward(side)};
    return deepest;
}

bool isClear(const State& state, Index ball, Vec2 centre) {
    return deepestAnywhere(state, ball, centre).depth <= 1e-3 * (tuning::slop * state.stage->smallestRadius);
}

/// Pushes a ball out of its deepest overlap, up to eight times. Returns nothing if it is still not clear.
std::optional<Vec2> pushedOut(const State& state, Index ball, Vec2 centre) {
    for (int push = 0; push < 8; ++push) {
        const Overlap overlap = deepestAnywhere(state, ball, centre);
        if (const PlacedSolid& with = overlap.with; with.solid && with.solid->parts) {
            // In a concave shape, the way out may lead past more than its nearest edge.
            const Circle circle{with.transform.toOwn(centre), state.stage->bodies[ball].radius};
            const Separation way = separation(*with.solid->parts, convexPartsOf(circle), 0);
            centre -= rotated(way.normal, with.transform.turn) * way.distance;
        } else {
            centre += overlap.normal * overlap.depth;
        }
        if (isClear(state, ball, centre))
            return centre;
    }
    return std::nullopt;
}

/// Wraps a position into the world along each periodic axis.
Vec2 insidePeriods(const Stage& stage, Vec2 centre) {
    for (const int axis : {0, 1}) {
        const double period = along(sizeOf(stage.world), axis);
        const double offset = along(centre - stage.world.min, axis);
        if (stage.isPeriodic(axis) && (offset < 0 || offset > period))
            centre -= onAxis(axis, std::floor(offset / period) * period);
    }
    return centre;
}

void respawn(State& state, Index ball) {
    release(state, ball);
    state.balls[ball].position = state.stage->emitter.position;
    state.balls[ball].velocity = state.stage->respawnVelocity(state.cold[ball].random);
    state.setSpin(ball, 0);
    arrive(state, ball, true);
}

} // namespace

Vec2 clearPlace(const State& state, Index ball, Vec2 centre, Vec2 velocity) {
    const Stage& stage = *state.stage;
    centre = insidePeriods(stage, centre);
    const Overlap deepest = deepestAnywhere(state, ball, centre);
    const bool buried =
        deepestOverlap(stage, state.scenery, state.now, ball, centre).depth >= stage.bodies[ball].radius;
    const bool leaves = dot(velocity - deepest.with.transform.velocityAt(centre), deepest.normal) > 0;
    if (!buried && (deepest.depth <= stage.scalesOf(ball).slop() || leaves))
        return centre;
    if (const std::optional<Vec2> clear = pushedOut(state, ball, centre))
        return insidePeriods(stage, *clear);
    const Box everything = merged(merged(stage.world, state.scenery.boxAt(state.now)), {centre, centre});
    const std::optional<Vec2> way =
        nearestFreeOffset(stage.smallestRadius / 2, 2 * longerSide(everything),
                          [&](Vec2 offset) { return isClear(state, ball, centre + offset); });
    return insidePeriods(stage, centre + way.value_or(Vec2{}));
}

void arrive(State& state, Index ball, bool respawned) {
    assert(!state.balls[ball].gone && state.balls[ball].time == state.now);
    const Stage& stage = *state.stage;
    HotBall& hot = state.balls[ball];
    const Vec2 aimedAt = std::exchange(hot.position, clearPlace(state, ball, hot.position, hot.velocity));
    const bool displaced = hot.position != aimedAt;
    state.work += displaced ? 5000 : 10;
    // A ball that arrives beyond a side, from an emitter out there or out of an obstacle, could otherwise
    // be passed on endlessly at one instant.
    for (const Side side : allSides)
        if ((respawned || displaced) && stage.settings.edges[side] != EdgeMode::Bounce &&
            stage.roomAt(side, hot.position, hot.radius) <= stage.scalesOf(ball).slop())
            state.cold[ball].passesAfter = state.now + stage.scales.tick();
    state.relocate(ball);
    noteOverlaps(state, ball);
}

void digOut(State& state, Index ball) {
    const Flight flight = state.flightAt(state.balls[ball], state.now);
    if (clearPlace(state, ball, flight.position, flight.velocity) == flight.position)
        return;
    const Motion motion = smoothedMotion(state, ball, state.now);
    release(state, ball);
    state.restart(ball).velocity = motion.velocity;
    arrive(state, ball, false);
}

void noteOverlaps(State& state, Index ball) {
    std::size_t overlapped = 0;
    const HotBall& own = state.balls[ball];
    state.forEachNeighbour(ball, [&](Index other, Step image) {
        const HotBall& neighbour = state.balls[other];
        const Vec2 offset =
            own.position - state.flightAt(neighbour, state.now).position - state.shiftOf(image);
        const double reach = own.radius + neighbour.radius - scalesOf(state, {ball, {other}, {}}).slop();
        if (reach > 0 && dot(offset, offset) < square(reach))
            ++overlapped;
    });
    if (overlapped == 0)
        return;
    hold(state, ball);
    state.balls[ball].crowded = overlapped > tuning::maxOverlaps;
}

void removeBall(State& state, Index ball) {
    assert(!state.balls[ball].gone);
    release(state, ball);
    state.restart(ball).gone = true;
    state.grid.remove(ball);
    predict(state, ball);
}

void passSide(State& state, Index ball, Side side) {
    const Stage& stage = *state.stage;
    const EdgeMode mode = stage.settings.edges[side];
    assert(mode != EdgeMode::Bounce && mode != EdgeMode::Open);
    HotBall& hot = state.restart(ball);
    state.journal.sideReached(state.epoch + state.now, ball, hot.position, side);
    if (mode == EdgeMode::Remove)
        return removeBall(state, ball);
    if (mode == EdgeMode::Respawn) {
        respawn(state, ball);
        return resume(state, ball);
    }
    hot.position -= inward(side) * stage.roomAt(side, hot.position, hot.radius);
    hot.position += stage.jumpFrom(side, hot.radius);
    // At the top of its arc, rounding could point it back and wrap it to and fro for ever.
    hot.velocity -= inward(side) * std::max(dot(hot.velocity, inward(side)), 0.0);
    if (mode == EdgeMode::Periodic)
        state.relocate(ball);
    else
        arrive(state, ball, false);
    resume(state, ball);
}

void fallIntoPocket(State& state, Index ball) {
    assert(state.cold[ball].pocket != nullptr);
    const Solid& pocket = *std::exchange(state.cold[ball].pocket, nullptr);
    if (state.balls[ball].asleep)
        wakeIsland(state, ball);
    state.journal.pocketed(state.epoch + state.now, ball, state.restart(ball).position, pocket);
    loseBall(state, ball, pocket.pocket == Pocket::Respawn);
}

void loseBall(State& state, Index ball, bool respawns) {
    if (!respawns)
        return removeBall(state, ball);
    respawn(state, ball);
    // The emitter may be in a pocket or a squeeze, or next to one.
    state.cold[ball].passesAfter = state.now + state.scales().tick();
    resume(state, ball);
}

} // namespace carom::balls
