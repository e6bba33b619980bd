#pragma once

#include "simulation/exact/group.h"

namespace carom::exact {

enum class Occasion {
    Tick,
    FirstRest, ///< A ball has just come to rest between two ticks.
    Collapse,  ///< Hits are coming without end.
};

/// The seconds that a solve made now has to cover.
inline double timeToTick(const State& state) {
    return std::max(state.nextTickTime() - state.now, 1e-6 * state.scales().tick());
}

/// Fills `island` with all that is in lasting contact with `seed`, waking what sleeps. Gives up, and
/// returns false, when it grows past `mostBalls`.
bool gatherIsland(State& state, Index seed, Occasion occasion, std::size_t mostBalls, Group& island);

} // namespace carom::exact
