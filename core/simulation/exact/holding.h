#pragma once

// Which balls the solver looks after, and which it has put to sleep.

#include "simulation/exact/state.h"

namespace carom::exact {

/// Puts a ball on the solver's list for the next tick. The caller predicts it anew.
void hold(State& state, Index ball);
void release(State& state, Index ball);

/// Stops the balls of an island until another comes to touch one of them.
void putToSleep(State& state, std::span<const Index> island);
/// Wakes, holds and predicts all of a sleeping ball's island.
void wakeIsland(State& state, Index ball);

} // namespace carom::exact
