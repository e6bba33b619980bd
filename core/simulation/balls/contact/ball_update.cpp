#include "simulation/balls/contact/ball_update.h"

#include "simulation/balls/steps.h"

namespace carom::balls {
namespace {

/// Notes the steady acceleration that a kick stands for, from which smoothedMotion() takes out the hop.
void noteSupport(State& state, Index ball, const Kick& kick, const SolveFacts& facts) {
    LiveBall& live = state.balls[ball];
    Rest& rest = state.rests[ball];
    if (!state.stage->isRough && state.drag == 0 && !facts.touchesMover) {
        // Here only gravity presses steadily.
        live.supported = kick.mark.pushed && dot(kick.velocity, state.gravity()) < 0;
        if (live.supported) {
            const double size = dot(kick.velocity, kick.velocity);
            rest.support =
                kick.velocity * std::min(-dot(state.gravity(), kick.velocity) / size, 2 / facts.span);
            rest.supportedSince = state.now;
        }
        return;
    }
    // A kick stands for the force from the middle of the last hop to the middle of the next. One within a
    // hop only mends that hop.
    if (live.supported && (facts.reason != SolveReason::Tick || rest.supportedSince == state.now))
        return;
    const double seconds = (facts.span + (live.supported ? state.now - rest.supportedSince : 0)) / 2;
    const double most = tuning::maxSmoothing * state.scales().slop() / square(state.scales().tick()) +
                        length(state.gravity());
    const double share = std::min(1 / seconds, most / length(kick.velocity));
    live.supported = kick.mark.pushed;
    rest.support = kick.velocity * share;
    rest.supportedSince = state.now;
    if (!state.spins.empty())
        state.spins[ball].support = kick.spin * share;
}

} // namespace

bool applyKick(State& state, Index ball, const Kick& kick, const SolveFacts& facts) {
    const bool collapsing = facts.reason == SolveReason::Collapse;
    const bool shifts = kick.shift != Vec2{};
    LiveBall& live = state.balls[ball];
    Rest& rest = state.rests[ball];
    if (facts.reason == SolveReason::Tick)
        rest.solvedAt = state.ticksDone;
    // Only a tick releases a ball. Between ticks, the event that made it held would fire again at once.
    const bool held = kick.mark.held || collapsing || live.crowded || shifts ||
                      (live.held && facts.reason != SolveReason::Tick);
    if (!held) {
        const bool wasHeld = live.held;
        release(state, ball);
        return wasHeld;
    }
    if (!live.held)
        hold(state, ball);
    live.packed = kick.mark.packed || collapsing;
    live.squeezed = kick.squeezeSpeed.has_value();
    if (kick.squeezeSpeed)
        rest.squeezeSpeed = *kick.squeezeSpeed;
    if (kick.mark.pushed || shifts) {
        state.restart(ball);
        live.velocity += kick.velocity;
        live.position += kick.shift;
        if (kick.spin != 0)
            state.setSpin(ball, state.rotationAt(ball, state.now).spin + kick.spin);
        if (shifts)
            state.relocate(ball);
    }
    noteSupport(state, ball, kick, facts);
    if (collapsing) {
        rest.collapsingUntil = state.ticksDone + tuning::collapseTicks;
        state.histories[ball] = {};
    }
    return true;
}

double sleepSpeed(const Scales& scales, std::size_t balls) {
    const double inPile = tuning::pileSleepSpeed * tuning::ticksPerSecond / scales.ticksPerSecond;
    return scales.slowSpeed() * (balls <= tuning::smallIsland ? tuning::smallIslandSleepSpeed : inPile);
}

bool noteStillness(State& state, Index ball, Vec2 meanVelocity, double stillSpeed, bool ridesMover) {
    const LiveBall& live = state.balls[ball];
    Rest& rest = state.rests[ball];
    const Vec2 position = state.flightAt(live, state.now).position;
    const Vec2 drift = position - rest.anchor;
    const double rim =
        state.spins.empty() ? 0 : state.stage->balls[ball].rimOf(state.rotationAt(ball, state.now).spin);
    if (!live.held || live.crowded || ridesMover || std::abs(rim) > stillSpeed ||
        dot(meanVelocity, meanVelocity) > square(stillSpeed) ||
        dot(drift, drift) > square(tuning::sleepDrift * state.scales().radius)) {
        rest.anchor = position;
        rest.anchoredAt = state.ticksDone;
    }
    return static_cast<double>(state.ticksDone - rest.anchoredAt) >=
           tuning::sleepSeconds * state.scales().ticksPerSecond;
}

} // namespace carom::balls
