#pragma once

// Balls that appear somewhere: at the start, past a wrapping side, or at the emitter.

#include "simulation/exact/state.h"

namespace carom::exact {

/// Where a ball that is put at `centre` starts: the nearest place clear of obstacles and bouncing sides.
/// One that is on its way out stays where it is, and so does one for which there is no room anywhere.
Vec2 clearPlace(const Stage& stage, Index ball, Vec2 centre, Vec2 velocity);

/// Holds a ball that overlaps others, so that the solver eases them apart.
void noteOverlaps(State& state, Index ball);

/// Wraps, removes or respawns a ball that has passed a side.
void passSide(State& state, Index ball, Side side);

} // namespace carom::exact
