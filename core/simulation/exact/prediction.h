#pragma once

#include "simulation/exact/state.h"

namespace carom::exact {

/// Finds and queues a ball's next event, up to the end of the epoch or, if it is held, the next tick.
void predict(State& state, Index ball);

/// For a ball whose path has changed: logs the sensors that it is in now, then predicts.
void resume(State& state, Index ball);

} // namespace carom::exact
