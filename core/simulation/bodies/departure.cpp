// Bodies that leave through a side, or that a pocket or a crush takes.

#include "simulation/bodies/steps.h"
#include "simulation/joints/joints.h"

namespace carom::bodies {
namespace {

/// The point of a body that is farthest along `way`, from its centre.
Vec2 farthestPointOf(const Body& body, const Path& path, Vec2 way) {
    const Vec2 turn = path.turn();
    Vec2 farthest;
    for (const Hull& hull : body.hulls)
        for (const Vec2 corner : hull.corners)
            if (const Vec2 point = rotated(corner, turn) + way * hull.radius; dot(point - farthest, way) > 0)
                farthest = point;
    return farthest;
}

/// How far the point of these bodies that is farthest along `way` is inside a side.
double insideOf(const State& state, std::span<const Index> bodies, Vec2 way, Side side) {
    std::optional<Vec2> farthest;
    for (const Index body : bodies) {
        const Path path = state.bodies[body].path.at(state.now);
        const Vec2 point = path.position + farthestPointOf(state.bodies[body], path, way);
        farthest = farthest && dot(*farthest - point, way) >= 0 ? farthest : point;
    }
    return distanceInside(state.stage->world, side, *farthest);
}

void logPassage(State& state, Index index, Side side) {
    const Body& body = state.bodies[index];
    const Path& path = state.restart(index);
    state.journal.log({.time = state.epoch + state.now,
                       .kind = EventKind::Edge,
                       .ball = index,
                       .side = side,
                       .position = path.position,
                       .normal = inward(side),
                       .point = path.position + farthestPointOf(body, path, inward(side)),
                       .angle = body.baseAngle + path.angle});
}

/// Bodies that are jointed wrap together, once the last of them is out. If they are anchored, they never do.
void wrap(State& state, Index index, Side side) {
    const Vec2 in = inward(side);
    const std::vector<Index> bodies = linkedTo(state, index);
    if (isAnchored(state, bodies) ||
        (bodies.size() > 1 && insideOf(state, bodies, in, side) > state.scalesOf(index).slop())) {
        state.bodies[index].passesAfter = state.now + state.tick();
        return predict(state, index);
    }
    const Vec2 jump = in * insideOf(state, bodies, -in, opposite(side));
    for (const Index body : bodies) {
        logPassage(state, body, side);
        Path& path = state.restart(body);
        path.position += jump;
        // At the top of its arc, rounding or a slope could point it back and wrap it to and fro for ever.
        if (bodies.size() == 1)
            path.velocity -= in * std::max(dot(path.velocity, in), 0.0);
        if (bodies.size() > 1 || -dot(path.velocity, in) <= tuning::restingSpeed * state.slowSpeed())
            state.bodies[body].passesAfter = state.now + state.tick();
    }
    for (const Index body : bodies)
        arrive(state, body);
    stepIsland(state, index, StepReason::Event);
}

} // namespace

void passSide(State& state, Index index) {
    const Side side = state.bodies[index].passedSide;
    const EdgeMode mode = state.stage->settings.edges[side];
    if (mode == EdgeMode::Wrap)
        return wrap(state, index, side);
    logPassage(state, index, side);
    lose(state, index, mode == EdgeMode::Respawn);
}

void lose(State& state, Index index, bool respawns) {
    Body& body = state.bodies[index];
    leaveRoom(state, index);
    detachAll(state, index);
    if (!respawns) {
        body.isGone = true;
        return state.queue.set(index, infinity);
    }
    Path& path = state.restart(index);
    path.position = state.stage->emitter.position;
    path.velocity = state.stage->respawnVelocity(body.random);
    path.spin = 0;
    body.heat = {};
    // The emitter may be beyond a side, or in a pocket or a squeeze.
    body.passesAfter = state.now + state.tick();
    arrive(state, index);
    wake(state, index);
}

} // namespace carom::bodies
