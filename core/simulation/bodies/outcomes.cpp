#include "simulation/bodies/outcomes.h"

#include "simulation/bodies/steps.h"
#include "simulation/joints/joints.h"

#include <utility>

namespace carom::bodies {
namespace {

/// The mover's contact that carries the most force, or null if no mover pushes.
const Contact* pusherOf(const State& state, const Island& island) {
    const Contact* pusher = nullptr;
    double greatest = 0;
    for (const Contact& contact : island.contacts)
        if (const Pair& pair = state.pairs[contact.pair];
            pair.isWithMover() && pair.load.forces[0] + pair.load.forces[1] > greatest) {
            greatest = pair.load.forces[0] + pair.load.forces[1];
            pusher = &contact;
        }
    return pusher;
}

} // namespace

// An island that is solved exactly sleeps only once it has stopped, so that a slow creep goes on. Any other
// never gets quite still.
double sleepSpeedOf(const State& state, double error) {
    const double slow = state.slowSpeed();
    return error <= 10 * tuning::smallIslandTolerance * slow
               ? tuning::smallIslandSleepSpeed * slow
               : tuning::pileSleepSpeed * slow * tuning::ticksPerSecond * state.tick();
}

bool staysStill(const State& state, Body& body) {
    const double drift = length(body.path.position - body.stillAt) +
                         std::abs(body.path.angle - body.stillAngle) * radiansPerDegree * body.reach;
    if (std::exchange(body.isAsleep, false) || drift > tuning::sleepDrift * body.depth) {
        body.stillSince = state.now;
        body.stillAt = body.path.position;
        body.stillAngle = body.path.angle;
    }
    return (body.tolerance > 0 || !body.joints.empty()) &&
           state.now - body.stillSince >= tuning::sleepSeconds;
}

void putToSleep(Body& body) {
    body.path = {body.path.time, body.path.position, {}, {}, body.path.angle};
    body.stepEnd = infinity;
    body.isAsleep = true;
}

void sleepIfStill(State& state, const Island& island, const StepForces& forces) {
    const double limit = sleepSpeedOf(state, forces.error());
    bool isStill = true;
    for (const Index member : island.members) {
        Body& body = state.bodies[member];
        isStill = staysStill(state, body) && isStill;
        for (const Twist& twist : {forces.startOf(body.slot), forces.endOf(body.slot)})
            isStill = isStill && length(twist.linear) + std::abs(twist.angular) * body.reach <= limit;
    }
    if (!isStill ||
        std::ranges::any_of(
            island.contacts,
            [&](const Contact& contact) { return state.pairs[contact.pair].isWithMover(); }) ||
        std::ranges::any_of(island.joints,
                            [&](Index joint) { return !state.links.at(joint).wall.isStill(); }))
        return;
    for (const Index member : island.members)
        putToSleep(state.bodies[member]);
    for (const Index joint : island.joints)
        state.links.at(joint).tension = {state.links.at(joint).tension[0]};
}

void glideAsOne(State& state, const Island& island) {
    Vec2 momentum;
    double mass = 0;
    for (const Index member : island.members) {
        momentum += state.bodies[member].path.velocity * state.spec(member).mass;
        mass += state.spec(member).mass;
    }
    Vec2 velocity = isAnchored(state, island.members) ? Vec2{} : momentum / mass;
    const double noise = angleNoise * length(velocity);
    // It slides along the first wall that it heads into, and a second one stops it.
    bool hasSlid = false;
    for (int pass = 0; pass < 2; ++pass)
        for (const Contact& contact : island.contacts)
            if (const Pair& pair = state.pairs[contact.pair];
                pair.wall && !pair.isWithMover() && dot(velocity, contact.normal) < -noise)
                velocity = std::exchange(hasSlid, true)
                               ? Vec2{}
                               : velocity - contact.normal * dot(velocity, contact.normal);
    for (const Index member : island.members) {
        Path& path = state.bodies[member].path;
        path = {path.time, path.position, velocity,
                {},        path.angle,    state.bodies[member].isDisc ? path.spin : 0};
    }
}

void crushIfSqueezed(State& state, const Island& island, const StepForces& forces, bool isJammed) {
    const Contact* pusher = pusherOf(state, island);
    if (!pusher)
        return;
    const double speed = length(pusher->b.velocityAt(pusher->all[0].corner));
    const double unsolved =
        std::max(tuning::squeezeShortfall * speed, 10 * tuning::largeIslandTolerance * state.slowSpeed());
    bool isSqueezed = isJammed || forces.holdsMover();
    Index crushed = noBody;
    double deepest = tuning::crushDepth;
    for (std::size_t index = 0; index < island.contacts.size(); ++index) {
        const Contact& contact = island.contacts[index];
        const Pair& pair = state.pairs[contact.pair];
        for (std::size_t point = 0; point < contact.count; ++point) {
            isSqueezed = isSqueezed || forces.shortfallOf(index, point) > unsolved;
            if (const double depth = -contact.all[point].gap / state.scalesOf(pair).radius; depth > deepest) {
                deepest = depth;
                crushed = state.smallerOf(pair);
            }
        }
    }
    if (crushed == noBody || !isSqueezed)
        return;
    // A body that has no room at the emitter either is not sent there again.
    const bool respawns = state.stage->hasRespawns && state.bodies[crushed].passesAfter <= state.now;
    state.journal.crushed(state.epoch + state.now, crushed, state.restart(crushed).position,
                          *state.pairs[pusher->pair].wall->solid, respawns);
    lose(state, crushed, respawns);
}

} // namespace carom::bodies
