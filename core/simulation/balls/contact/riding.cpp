// Smooth tracks for balls; see simulation/ride.h.
//
// A held ball makes a tiny hop from each solve to the next tick. Its energy, less the energy of that hop, is
// what is shown, and is what a track must leave as it is.

#include "simulation/balls/contact/island_problem.h"
#include "simulation/balls/steps.h"

namespace carom::balls {
namespace {

/// Where a contact is on its wall. Nothing for another ball, or for a corner that is no gentle bend.
std::optional<Tread> treadOf(const State& state, const ContactPoint& contact) {
    if (!contact.isFixed() || state.scenery.isEmpty())
        return std::nullopt;
    const HotBall& ball = state.balls[contact.ball];
    Tread tread{contact.normal,
                state.flightAt(ball, state.now).position - contact.normal * (ball.radius + contact.gap)};
    if (!contact.isWithObstacle())
        return tread;
    const Mover* mover = contact.isWithMover() ? &state.scenery.moverOf(contact.collider.index) : nullptr;
    const Feature& feature = mover ? mover->obstacles.feature(contact.collider.index - mover->firstFeature)
                                   : state.scenery.obstacles().feature(contact.collider.index);
    const auto [back, ahead] = feature.shields;
    if (feature.isCorner() && (dot(back, ahead) >= 0 || std::abs(cross(back, ahead)) > tuning::gentleBend))
        return std::nullopt;
    if (mover) {
        const Transform transform = mover->transformAt(state.now);
        tread = {unrotated(tread.normal, transform.turn), transform.toOwn(tread.point)};
    }
    return tread;
}

Rider& riderOf(State& state, Index ball) {
    state.riders.resize(state.balls.size());
    return state.riders[ball];
}

double bendOf(const State& state, const ContactPoint& contact) {
    const std::optional<Tread> tread = state.riders.empty() ? std::nullopt : treadOf(state, contact);
    return tread ? state.riders[contact.ball].ride.bendTo(*tread, state.balls[contact.ball].radius) : 0;
}

bool grazes(const State& state, const ContactPoint& contact, double bend) {
    const Vec2 velocity =
        state.flightAt(state.balls[contact.ball], state.now).velocity - surfaceVelocity(state, contact);
    return isGraze(bend, contact.approach, std::abs(cross(velocity, contact.normal)),
                   std::abs(dot(state.gravity(), contact.normal)) * state.scales().tick());
}

} // namespace

void noteWallHit(State& state, const ContactPoint& contact) {
    if (const std::optional<Tread> tread = treadOf(state, contact)) {
        riderOf(state, contact.ball).ride.note(*tread);
        riderOf(state, contact.ball).hopEnergy = 0;
    }
}

bool isOnBend(const State& state, const ContactPoint& contact) {
    const double bend = bendOf(state, contact);
    return bend > 0 && grazes(state, contact, bend);
}

bool ridesOverBend(State& state, ContactPoint& contact, double touchingGap) {
    if (state.scenery.isEmpty() || !contact.isFixed() || !grazes(state, contact, tuning::gentleBend))
        return false;
    // Without gravity, a ball can slide along a face that has never pushed it.
    forEachWallContact(state, contact.ball, touchingGap, [&](const ContactPoint& other) {
        if (const std::optional<Tread> tread = treadOf(state, other);
            tread && std::abs(other.approach) <= other.noise)
            riderOf(state, contact.ball).ride.note(*tread);
    });
    if (!isOnBend(state, contact))
        return false;
    hold(state, contact.ball);
    if (!settleSmallIsland(state, contact.ball))
        return false;
    if (state.balls[contact.ball].gone)
        return true;
    // A contact that the solve has left closing would come back at this instant for ever.
    contact = contactAt(state, contact.ball, contact.collider, state.now);
    return contact.approach <= contact.noise || isLasting(state, contact);
}

std::vector<Vec2> rideOn(State& state, const Group& island, const ContactProblem& solution,
                         std::span<const SolverBody> shifts) {
    struct Push {
        Vec2 impulse; ///< From the walls, along their normals.
        Vec2 surface;
        bool isOnBend = false;
    };
    std::vector<Push> pushes(solution.bodies.size());
    for (std::size_t row = 0; row < solution.rows.size(); ++row) {
        const ContactPoint& contact = island.links[row].contact;
        const std::optional<Tread> tread =
            solution.rows[row].impulse > 0 ? treadOf(state, contact) : std::nullopt;
        if (!tread)
            continue;
        Push& push = pushes[solution.rows[row].a];
        push.impulse += contact.normal * solution.rows[row].impulse;
        push.surface = surfaceVelocity(state, contact);
        push.isOnBend = push.isOnBend || bendOf(state, contact) > 0;
        riderOf(state, contact.ball).ride.note(*tread);
    }
    std::vector<Vec2> boosts(pushes.size());
    for (std::size_t slot = 1; slot < pushes.size(); ++slot) {
        const Push& push = pushes[slot];
        if (push.impulse == Vec2{})
            continue;
        const Index ball = island.members[slot - 1];
        const Vec2 normal = unit(push.impulse);
        const double span = timeToTick(state);
        const double hopEnergy = square(std::max(-dot(state.gravity(), normal), 0.0) * span / 2) / 2;
        const double hopGain = hopEnergy - std::exchange(state.riders[ball].hopEnergy, hopEnergy);
        if (!push.isOnBend)
            continue;
        const Vec2 before = state.flightAt(state.balls[ball], state.now).velocity - push.surface;
        const Vec2 after = solution.bodies[slot].velocity - state.gravity() * (span / 2) - push.surface;
        const double work = dot(push.impulse, before + after) * state.balls[ball].inverseMass / 2;
        // On a finely cut curve the ball sinks a little in each tick, and lifting it out must cost its speed.
        const double lift = shifts.empty() ? 0 : -dot(state.gravity(), shifts[slot].velocity);
        const Vec2 along = after - normal * dot(after, normal);
        boosts[slot] = along * (speedUpFor(hopGain - work - lift, dot(along, along) / 2) - 1);
    }
    return boosts;
}

} // namespace carom::balls
