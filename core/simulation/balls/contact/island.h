#pragma once

#include "simulation/balls/group.h"

namespace carom::balls {

enum class SolveReason {
    Tick,
    FirstRest, ///< A ball has just come to rest between two ticks.
    Collapse,  ///< Hits are coming without end.
};

/// The seconds from now to the next tick, which a solve made now has to cover. Always positive.
inline double timeToTick(const State& state) {
    return std::max(state.nextTickTime() - state.now, 1e-6 * state.scales().tick());
}

/// Whether the ball was in a collapse within the last tuning::collapseTicks ticks.
inline bool isCollapsing(const State& state, Index ball) {
    return state.caches[ball].collapsingUntil >= state.ticksDone;
}

/// The widest gap, in px, of any contact that belongs() takes.
inline double linkReach(const State& state, bool collapsing) {
    return state.scales().margin() + (collapsing ? state.scales().radius : 0);
}

/// Whether a contact belongs in an island, and so gets a row in the solver. `collapsing` is for a solve that
/// ends a collapse.
bool belongs(const State& state, const ContactPoint& contact, bool collapsing);

/// Whether any surface that the balls touch is moving.
bool ridesMover(const State& state, const Group& island);

/// The speed, in px/s, by which friction's rows can contradict each other on a mover that turns. Over a step
/// of H seconds they are straight, while a ball of the radius r swerves by ω² r H. Zero if no mover turns.
double turningErrorOf(const State& state, const Group& island);

/// Fills `island` with all that is in lasting contact with `seed`, waking what sleeps. Gives up, and
/// returns false, when it grows past `maxBalls`.
bool gatherIsland(State& state, Index seed, SolveReason reason, std::size_t maxBalls, Group& island);

} // namespace carom::balls
