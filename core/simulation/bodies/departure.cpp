// Bodies that leave through a side, or that a pocket or a crush takes.

#include "simulation/bodies/steps.h"

namespace carom::bodies {
namespace {

/// The point of a body that is farthest along `way`, from its centre.
Vec2 farthestPointOf(const Body& body, const Path& path, Vec2 way) {
    const Vec2 turn = path.turn();
    Vec2 farthest;
    for (const Hull& hull : body.figure->hulls)
        for (const Vec2 corner : hull.corners)
            if (const Vec2 point = rotated(corner, turn) + way * hull.radius; dot(point - farthest, way) > 0)
                farthest = point;
    return farthest;
}

} // namespace

void passSide(State& state, Index index) {
    Body& body = state.bodies[index];
    const Stage& stage = *state.stage;
    const Side side = body.passedSide;
    const Vec2 in = inward(side);
    Path& path = state.restart(index);
    const Vec2 last = path.position + farthestPointOf(body, path, in);
    state.journal.log({.time = state.epoch + state.now,
                       .kind = EventKind::Edge,
                       .ball = index,
                       .side = side,
                       .position = path.position,
                       .normal = in,
                       .point = last,
                       .angle = body.baseAngle + path.angle});
    if (stage.settings.edges[side] != EdgeMode::Wrap)
        return lose(state, index, stage.settings.edges[side] == EdgeMode::Respawn);
    const Vec2 first = path.position + farthestPointOf(body, path, -in);
    path.position += in * distanceInside(stage.world, opposite(side), first);
    // At the top of its arc, rounding or a slope could point it back and wrap it to and fro for ever.
    path.velocity -= in * std::max(dot(path.velocity, in), 0.0);
    if (-dot(path.velocity, in) <= tuning::restingSpeed * state.slowSpeed())
        body.passesAfter = state.now + state.tick();
    arrive(state, index);
    stepIsland(state, index, StepReason::Event);
}

void lose(State& state, Index index, bool respawns) {
    Body& body = state.bodies[index];
    leaveRoom(state, index);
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
