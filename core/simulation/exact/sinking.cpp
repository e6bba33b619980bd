// Keeps a held ball's centre on its own side of a wall. Slow contacts are left alone until the next tick,
// which is too long for a ball that is tiny, or that others have pressed deep into the wall.
#include "simulation/exact/island.h"
#include "simulation/exact/steps.h"

namespace carom::exact {

bool sinksTooDeep(const State& state, const Touch& touch, double time) {
    const LiveBall& ball = state.balls[touch.ball];
    const double pull = -dot(state.gravity(), touch.normal);
    // Where gravity pulls the ball away, it is deepest when it turns back.
    const double span = std::min(state.nextTickTime() - time, pull < 0 ? touch.approach / -pull : infinity);
    const double lowestGap = touch.gap - (touch.approach + pull * span / 2) * span;
    if (lowestGap >= -tuning::maxSinking * ball.radius)
        return false;
    // A ball that is past that depth already may stay there, and hop on the spot.
    const Obstacles& obstacles = state.stage->obstacles;
    const bool facesNow =
        obstacles.faces(obstacles.feature(touch.partner.index), state.flightAt(ball, state.now).position);
    const double firstGap = facesNow ? touchAt(state, touch.ball, touch.partner, state.now).gap : touch.gap;
    return lowestGap < firstGap - tuning::creep * (ball.radius + firstGap);
}

void stopSinking(State& state, Index ball, Partner feature) {
    const Touch touch = touchAt(state, ball, feature, state.now);
    const double now = state.epoch + state.now;
    Rest& rest = state.rests[ball];
    rest.quickStops = now - std::exchange(rest.stoppedAt, now) < tuning::quickStop * state.scales().tick()
                          ? rest.quickStops + 1
                          : 0;
    if (rest.quickStops >= tuning::stopsToJam) {
        // It is wedged, and each wall only turns it into the other.
        rest.quickStops = 0;
        return putToSleep(state, {&ball, 1});
    }
    LiveBall& live = state.restart(ball);
    const double hop = std::max(-dot(state.gravity(), touch.normal), 0.0) * timeToTick(state) / 2;
    live.velocity += touch.normal * (touch.approach + hop);
    // This lift makes up for the creep that sinksTooDeep() allows.
    live.position += touch.normal * std::clamp(-touch.gap, 0.0, tuning::creep * live.radius);
    live.supported = false;
    state.grid.relocate(ball, live.position);
    resume(state, ball);
}

} // namespace carom::exact
