#include "simulation/balls/contact/ball_update.h"

#include "simulation/balls/steps.h"

namespace carom::balls {
namespace {

/// Notes the steady acceleration s that a solve's change of velocity Δv stands for, with which
/// smoothedMotion() takes out the hop. With H the seconds to the next tick and g gravity:
///
///   with no friction, drag or mover   s = Δv min(-g·Δv / |Δv|², 2 / H)
///   otherwise                         s = Δv / T, with T = (H + the last hop's duration) / 2
///
/// The first cancels gravity along Δv. The second is capped at |g| + tuning::maxSmoothing slop / tick².
void noteSupport(State& state, Index ball, const BallUpdate& update, const SolveFacts& facts) {
    HotBall& hot = state.balls[ball];
    ContactCache& cache = state.caches[ball];
    if (!state.stage->isRough && state.drag == 0 && !facts.touchesMover) {
        // Here only gravity presses steadily.
        hot.supported = update.mark.pushed && dot(update.velocity, state.gravity()) < 0;
        if (hot.supported) {
            const double size = dot(update.velocity, update.velocity);
            cache.support =
                update.velocity * std::min(-dot(state.gravity(), update.velocity) / size, 2 / facts.span);
            cache.supportedSince = state.now;
        }
        return;
    }
    // A tick's impulse approximates the contact force from the middle of the last hop to the middle of the
    // next. An impulse within a hop only corrects that hop, and leaves the support as it is.
    if (hot.supported && (facts.reason != SolveReason::Tick || cache.supportedSince == state.now))
        return;
    const double seconds = (facts.span + (hot.supported ? state.now - cache.supportedSince : 0)) / 2;
    const double most = tuning::maxSmoothing * state.scales().slop() / square(state.scales().tick()) +
                        length(state.gravity());
    const double share = std::min(1 / seconds, most / length(update.velocity));
    hot.supported = update.mark.pushed;
    cache.support = update.velocity * share;
    cache.supportedSince = state.now;
    if (!state.spins.empty())
        state.spins[ball].support = update.spin * share;
}

} // namespace

bool applyUpdate(State& state, Index ball, const BallUpdate& update, const SolveFacts& facts) {
    const bool collapsing = facts.reason == SolveReason::Collapse;
    const bool shifts = update.shift != Vec2{};
    HotBall& hot = state.balls[ball];
    ContactCache& cache = state.caches[ball];
    assert(!hot.gone && !hot.asleep);
    assert(facts.span > 0);
    if (facts.reason == SolveReason::Tick)
        cache.solvedAt = state.ticksDone;
    // Only a tick releases a ball. Between ticks, the event that made it held would fire again at once.
    const bool held = update.mark.held || collapsing || hot.crowded || shifts ||
                      (hot.held && facts.reason != SolveReason::Tick);
    if (!held) {
        const bool wasHeld = hot.held;
        release(state, ball);
        return wasHeld;
    }
    if (!hot.held)
        hold(state, ball);
    hot.packed = update.mark.packed || collapsing;
    hot.squeezed = update.squeezeSpeed.has_value();
    if (update.squeezeSpeed)
        cache.squeezeSpeed = *update.squeezeSpeed;
    if (update.mark.pushed || shifts) {
        state.restart(ball);
        hot.velocity += update.velocity + update.boost;
        hot.position += update.shift;
        if (update.spin != 0)
            state.setSpin(ball, state.rotationAt(ball, state.now).spin + update.spin);
        if (shifts)
            state.relocate(ball);
    }
    noteSupport(state, ball, update, facts);
    if (collapsing) {
        cache.collapsingUntil = state.ticksDone + tuning::collapseTicks;
        state.histories[ball] = {};
    }
    return true;
}

double sleepSpeed(const Scales& scales, std::size_t balls) {
    const double inPile = tuning::pileSleepSpeed * tuning::ticksPerSecond / scales.ticksPerSecond;
    return scales.slowSpeed() * (balls <= tuning::smallIsland ? tuning::smallIslandSleepSpeed : inPile);
}

bool noteStillness(State& state, Index ball, Vec2 meanVelocity, double stillSpeed, bool ridesMover) {
    assert(ball < state.caches.size() && stillSpeed > 0);
    const HotBall& hot = state.balls[ball];
    ContactCache& cache = state.caches[ball];
    const Vec2 position = state.flightAt(hot, state.now).position;
    const Vec2 drift = position - cache.anchor;
    const double surfaceSpeed =
        state.spins.empty()
            ? 0
            : state.stage->bodies[ball].surfaceSpeedOf(state.rotationAt(ball, state.now).spin);
    if (!hot.held || hot.crowded || ridesMover || std::abs(surfaceSpeed) > stillSpeed ||
        dot(meanVelocity, meanVelocity) > square(stillSpeed) ||
        dot(drift, drift) > square(tuning::sleepDrift * state.scales().radius)) {
        cache.anchor = position;
        cache.anchoredAt = state.ticksDone;
    }
    return static_cast<double>(state.ticksDone - cache.anchoredAt) >=
           tuning::sleepSeconds * state.scales().ticksPerSecond;
}

} // namespace carom::balls
