// Keeps a held ball's centre on its own side of a wall. Slow contacts are left alone until the next tick,
// which is too long for a ball that is tiny, that others have pressed deep into the wall, or that is on a
// fast mover.
//
// With u the approach and p the acceleration toward the wall, the gap after t seconds is
//
//   gap - u t - p t² / 2.
//
// If that gets too deep before the next tick, H seconds away, an event stops the ball at the wall. It adds
// u + p H / 2 to the velocity along the normal, which starts a hop that ends at the tick.

#include "simulation/balls/contact/island.h"
#include "simulation/balls/steps.h"

namespace carom::balls {
namespace {

/// A feature of a mover that the ball touches now and whose surface is moving, if there is one.
std::optional<ColliderId> pressingMoverOf(State& state, Index ball) {
    std::optional<ColliderId> found;
    forEachWallContact(state, ball, state.scales().slop(), [&](const ContactPoint& contact) {
        if (surfaceVelocity(state, contact) != Vec2{})
            found = contact.collider;
    });
    return found;
}

} // namespace

bool sinksTooDeep(const State& state, const ContactPoint& contact, double time) {
    assert(contact.isFixed());
    const HotBall& ball = state.balls[contact.ball];
    const double pull = -dot(state.gravity(), contact.normal);
    // Where gravity pulls the ball away, it is deepest when it turns back.
    const double span = std::min(state.nextTickTime() - time, pull < 0 ? contact.approach / -pull : infinity);
    const double lowestGap = contact.gap - (contact.approach + pull * span / 2) * span;
    if (lowestGap >= -(ball.speck ? tuning::speckSinking : tuning::maxSinking) * ball.radius)
        return false;
    // A ball that is past that depth already may stay there, and hop on the spot.
    const double firstGap = !contact.isWithObstacle() || facesNow(state, contact.ball, contact.collider)
                                ? contactAt(state, contact.ball, contact.collider, state.now).gap
                                : contact.gap;
    return lowestGap < firstGap - tuning::creep * (ball.radius + firstGap);
}

void stopSinking(State& state, Index ball, ColliderId obstacle) {
    assert(obstacle.kind != ColliderId::Kind::Ball && ball < state.caches.size());
    const ContactPoint contact = contactAt(state, ball, obstacle, state.now);
    const double now = state.epoch + state.now;
    ContactCache& cache = state.caches[ball];
    cache.quickStops = now - std::exchange(cache.stoppedAt, now) < tuning::quickStop * state.scales().tick()
                           ? cache.quickStops + 1
                           : 0;
    if (state.balls[ball].speck && cache.quickStops < tuning::speckSolves) {
        settleSpeck(state, ball);
        return;
    }
    if (cache.quickStops >= tuning::stopsToJam) {
        // The ball is wedged at the sinking limit, and each wall only turns it into the other. It is put to
        // sleep or, if one of the walls is moving, crushed.
        cache.quickStops = 0;
        const std::optional<ColliderId> mover = pressingMoverOf(state, ball);
        return mover ? crush(state, ball, *mover) : putToSleep(state, {&ball, 1});
    }
    HotBall& hot = state.restart(ball);
    double hop = std::max(-dot(state.gravity(), contact.normal), 0.0) * timeToTick(state) / 2;
    if (contact.isWithMover()) {
        // Against a fast blade, a hop that lasts until the tick would throw the ball far off it.
        const double height = std::max(tuning::crushDepth * hot.radius, state.scales().slop());
        hop = std::min(contact.pull * timeToTick(state) / 2, std::sqrt(2 * contact.pull * height));
    }
    assert(hop >= 0);
    hot.velocity += contact.normal * (contact.approach + hop);
    // This lift makes up for the creep that sinksTooDeep() allows.
    hot.position += contact.normal * std::clamp(-contact.gap, 0.0, tuning::creep * hot.radius);
    hot.supported = false;
    state.relocate(ball);
    resume(state, ball);
}

double timeToPinch(const State& state, const ContactPoint& contact, double time) {
    const double radius = smallerRadius(state, contact);
    const double room = std::max(contact.gap + tuning::crushDepth * radius, tuning::creep * radius);
    assert(room > 0);
    double pull = length(state.gravity()) + 2 * state.drag;
    double longest = infinity;
    if (contact.isWithMover()) {
        const Transform transform = state.scenery.moverOf(contact.collider.index).transformAt(time);
        const Flight flight = state.flightAt(state.balls[contact.ball], time);
        const double omega = std::abs(transform.omega);
        // The bound M of scenery/mover_search.cpp, with its turning terms doubled so that it holds while the
        // mover turns by half a radian.
        pull += 2 * (2 * omega * length(flight.velocity - transform.velocity) +
                     square(omega) * length(flight.position - transform.pivot));
        longest = 0.5 / omega;
    }
    return std::min(fallTime(room, -contact.approach, -pull), longest);
}

void checkPinch(State& state, Index ball, ColliderId collider) {
    const ContactPoint contact = contactAt(state, ball, collider, state.now);
    const bool isTooDeep = contact.gap <= -tuning::crushDepth * smallerRadius(state, contact) &&
                           contact.approach > 0 &&
                           (!contact.isWithObstacle() || facesNow(state, ball, collider));
    if (isTooDeep && isSqueeze(state, contact))
        collapse(state, contact);
    else if (isTooDeep && contact.isWithMover())
        stopSinking(state, ball, collider);
    else
        predict(state, ball);
}

} // namespace carom::balls
