// Keeps a held ball's centre on its own side of a wall. Slow contacts are left alone until the next tick,
// which is too long for a ball that is tiny, that others have pressed deep into the wall, or that is on a
// fast mover.
#include "simulation/balls/contact/island.h"
#include "simulation/balls/steps.h"

namespace carom::balls {
namespace {

std::optional<Partner> movingPartnerOf(State& state, Index ball) {
    std::optional<Partner> found;
    forEachFixedTouch(state, ball, state.scales().slop(), [&](const Touch& touch) {
        if (surfaceVelocity(state, touch) != Vec2{})
            found = touch.partner;
    });
    return found;
}

} // namespace

bool sinksTooDeep(const State& state, const Touch& touch, double time) {
    const LiveBall& ball = state.balls[touch.ball];
    const double pull = -dot(state.gravity(), touch.normal);
    // Where gravity pulls the ball away, it is deepest when it turns back.
    const double span = std::min(state.nextTickTime() - time, pull < 0 ? touch.approach / -pull : infinity);
    const double lowestGap = touch.gap - (touch.approach + pull * span / 2) * span;
    if (lowestGap >= -(ball.speck ? tuning::speckSinking : tuning::maxSinking) * ball.radius)
        return false;
    // A ball that is past that depth already may stay there, and hop on the spot.
    const double firstGap = !touch.isWithObstacle() || facesNow(state, touch.ball, touch.partner)
                                ? touchAt(state, touch.ball, touch.partner, state.now).gap
                                : touch.gap;
    return lowestGap < firstGap - tuning::creep * (ball.radius + firstGap);
}

void stopSinking(State& state, Index ball, Partner obstacle) {
    const Touch touch = touchAt(state, ball, obstacle, state.now);
    const double now = state.epoch + state.now;
    Rest& rest = state.rests[ball];
    rest.quickStops = now - std::exchange(rest.stoppedAt, now) < tuning::quickStop * state.scales().tick()
                          ? rest.quickStops + 1
                          : 0;
    if (state.balls[ball].speck && rest.quickStops < tuning::speckSolves) {
        settleSpeck(state, ball);
        return;
    }
    if (rest.quickStops >= tuning::stopsToJam) {
        // It is wedged, and each wall only turns it into the other.
        rest.quickStops = 0;
        const std::optional<Partner> mover = movingPartnerOf(state, ball);
        return mover ? crush(state, ball, *mover) : putToSleep(state, {&ball, 1});
    }
    LiveBall& live = state.restart(ball);
    double hop = std::max(-dot(state.gravity(), touch.normal), 0.0) * timeToTick(state) / 2;
    if (touch.isWithMover()) {
        // Against a fast blade, a hop that lasts until the tick would throw the ball far off it.
        const double height = std::max(tuning::crushDepth * live.radius, state.scales().slop());
        hop = std::min(touch.pull * timeToTick(state) / 2, std::sqrt(2 * touch.pull * height));
    }
    live.velocity += touch.normal * (touch.approach + hop);
    // This lift makes up for the creep that sinksTooDeep() allows.
    live.position += touch.normal * std::clamp(-touch.gap, 0.0, tuning::creep * live.radius);
    live.supported = false;
    state.relocate(ball);
    resume(state, ball);
}

double timeToPinch(const State& state, const Touch& touch, double time) {
    const double radius = smallerRadius(state, touch);
    const double room = std::max(touch.gap + tuning::crushDepth * radius, tuning::creep * radius);
    double pull = length(state.gravity()) + 2 * state.drag;
    double longest = infinity;
    if (touch.isWithMover()) {
        const Pose pose = state.scenery.moverOf(touch.partner.index).poseAt(time);
        const Flight flight = state.flightAt(state.balls[touch.ball], time);
        const double omega = std::abs(pose.omega);
        // The bound of mover_search.cpp, doubled so that it holds while the mover turns by half a radian.
        pull += 2 * (2 * omega * length(flight.velocity - pose.velocity) +
                     square(omega) * length(flight.position - pose.pivot));
        longest = 0.5 / omega;
    }
    return std::min(fallTime(room, -touch.approach, -pull), longest);
}

void checkPinch(State& state, Index ball, Partner partner) {
    const Touch touch = touchAt(state, ball, partner, state.now);
    const bool isTooDeep = touch.gap <= -tuning::crushDepth * smallerRadius(state, touch) &&
                           touch.approach > 0 && (!touch.isWithObstacle() || facesNow(state, ball, partner));
    if (isTooDeep && isSqueeze(state, touch))
        collapse(state, touch);
    else if (isTooDeep && touch.isWithMover())
        stopSinking(state, ball, partner);
    else
        predict(state, ball);
}

} // namespace carom::balls
