#pragma once

// The solver that keeps resting, sliding and piled balls from sinking into each other.

#include "simulation/exact/state.h"

namespace carom::exact {

/// Solves every island with a held ball, for the time from this tick to the next.
void tick(State& state);

/// Solves a held ball's island now if it is small, so that it need not sink until the next tick.
void settleSmallIsland(State& state, Index ball);

/// Ends an endless run of hits by solving the ball's island now, without any bounce.
void collapse(State& state, Index ball);

/// A held ball hops a hair's breadth from tick to tick. This is its state without the hop.
Flight smoothedFlight(const State& state, Index ball, double time);

} // namespace carom::exact
