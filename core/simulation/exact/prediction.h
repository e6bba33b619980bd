#pragma once

#include "simulation/exact/state.h"

namespace carom::exact {

/// Finds and queues a ball's next event, up to the end of the epoch or, if it is held, the next tick.
void predict(State& state, Index ball);

/// The same, for a ball that has just hit `partner` on a stage without obstacles. Returns whether anything
/// else is within `reach` of its surface.
bool predictAndFeel(State& state, Index ball, Partner partner, double reach);

/// Moves a ball on to its next cell, and predicts.
void crossCell(State& state, Index ball);

/// For a ball whose path has changed: logs the sensors that it is in now, then predicts.
void resume(State& state, Index ball);

} // namespace carom::exact
