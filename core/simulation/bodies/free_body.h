#pragma once

#include "simulation/bodies/state.h"
#include "simulation/force.h"

namespace carom::bodies {

/// The forces on each body at `time`, which is within its present step.
std::vector<Force> forcesOf(const State& state, double time);

} // namespace carom::bodies
