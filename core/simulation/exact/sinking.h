#pragma once

// Keeps a held ball's centre on its own side of a wall. Slow contacts are left alone until the next tick,
// which is too long for a ball that is tiny, or that others have pressed deep into the wall.

#include "simulation/exact/touch.h"

namespace carom::exact {

/// The depth in an obstacle, as a share of a ball's own radius, that lasting contact does not go past.
inline constexpr double deepestSinking = 0.5;

/// Whether a lasting touch on a feature at `time` would pass that depth before the next tick.
bool sinksTooDeep(const State& state, const Touch& touch, double time);

/// Ends a ball's motion into a feature without a bounce, and predicts it anew.
void stopSinking(State& state, Index ball, Partner feature);

} // namespace carom::exact
