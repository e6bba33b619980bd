#pragma once

#include "simulation/exact/group.h"

namespace carom::exact {

enum class SolveReason {
    Tick,
    FirstRest, ///< A ball has just come to rest between two ticks.
    Collapse,  ///< Hits are coming without end.
};

/// The seconds that a solve made now has to cover.
inline double timeToTick(const State& state) {
    return std::max(state.nextTickTime() - state.now, 1e-6 * state.scales().tick());
}

/// Fills `island` with all that is in lasting contact with `seed`, waking what sleeps. Gives up, and
/// returns false, when it grows past `maxBalls`.
bool gatherIsland(State& state, Index seed, SolveReason reason, std::size_t maxBalls, Group& island);

} // namespace carom::exact
