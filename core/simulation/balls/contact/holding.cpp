#include "simulation/balls/steps.h"

namespace carom::balls {
namespace {

/// Whether a ball rests on level ground, and is no faster than the error of a large island's solve. A ball
/// that lies loose among such an island's balls is often left creeping like that, and would never stop by
/// itself.
bool onlyCreeps(const State& state, Index ball) {
    const double error = tuning::largeIslandTolerance * state.scales().slowSpeed();
    const HotBall& hot = state.balls[ball];
    const Vec2 gravity = state.gravity();
    return hot.supported && length(state.caches[ball].support + gravity) * tuning::sleepSeconds < error &&
           std::abs(cross(hot.velocity, gravity)) < error * length(gravity);
}

} // namespace

void hold(State& state, Index ball) {
    assert(!state.balls[ball].gone && !state.balls[ball].asleep);
    if (state.caches.empty()) {
        state.caches.resize(state.balls.size());
        state.frictionWarmStarts.resize(state.stage->isRough ? state.balls.size() : 0);
    }
    if (state.held.empty()) {
        const int rate = state.scales().ticksPerSecond;
        // Without the 1e-9, a time that is exactly on a tick could be rounded to the tick before.
        state.nextTick = std::min(static_cast<int>(state.now * rate + 1e-9) + 1, rate);
    }
    ContactCache& cache = state.caches[ball];
    if (!state.balls[ball].held)
        cache.anchoredAt = state.ticksDone;
    state.balls[ball].held = true;
    if (!state.balls[ball].listed)
        state.held.push_back(ball);
    state.balls[ball].listed = true;
    assert(state.nextTick >= 0 && state.nextTick <= state.scales().ticksPerSecond);
}

void release(State& state, Index ball) {
    HotBall& hot = state.balls[ball];
    hot.held = hot.packed = hot.supported = hot.crowded = hot.squeezed = false;
    if (!state.caches.empty())
        state.caches[ball].warmStartCount = 0;
}

void putToSleep(State& state, std::span<const Index> island) {
    assert(!island.empty() && !state.caches.empty());
    Index previous = island.back();
    for (const Index ball : island) {
        HotBall& hot = state.restart(ball);
        assert(!hot.gone);
        hot.velocity = {};
        state.setSpin(ball, 0);
        hot.held = hot.supported = hot.squeezed = false;
        hot.asleep = true;
        state.caches[std::exchange(previous, ball)].nextAsleep = ball;
    }
    // A sleeping ball predicts no events, so its neighbours must predict their hits on it.
    for (const Index ball : island) {
        predict(state, ball);
        state.forEachNeighbour(ball, [&](Index other, Step) {
            if (island.size() > tuning::smallIsland && onlyCreeps(state, other))
                putToSleep(state, {&other, 1});
            else
                predict(state, other);
        });
    }
}

void wakeIsland(State& state, Index ball) {
    std::vector<Index> island;
    for (Index member = ball; state.balls[member].asleep; member = state.caches[member].nextAsleep) {
        HotBall& hot = state.restart(member);
        assert(state.caches[member].nextAsleep < state.balls.size());
        hot.asleep = false;
        hold(state, member);
        // Resting balls make a tiny hop from each tick to the next. A woken ball starts at their height in
        // that hop, so that a hit along a floor stays level.
        const double tick = state.scales().tick();
        const double lastTick = state.nextTickTime() - tick;
        const Flight hop =
            Flight{hot.position, state.gravity() * (-tick / 2), state.gravity()}.after(state.now - lastTick);
        hot.position = hop.position;
        hot.velocity = hop.velocity;
        hot.supported = true;
        state.caches[member].support = -state.gravity();
        state.caches[member].supportedSince = lastTick;
        if (!state.spins.empty())
            state.spins[member].support = 0;
        island.push_back(member);
    }
    for (const Index member : island)
        predict(state, member);
}

} // namespace carom::balls
