#pragma once

#include "simulation/exact/state.h"

namespace carom::exact {

/// Starts loading what the next few events will read: in a large gas they strike all over the memory.
/// Called before each event.
void prefetchUpcoming(const State& state);

} // namespace carom::exact
