#pragma once

#include "simulation/bodies/solver.h"

#include <optional>

namespace carom::bodies {

/// Improves a problem whose impulses are already in its twists, and never leaves it worse. Returns nothing if
/// its matrix would cost too much to factor.
std::optional<Solution> solveByNewton(Problem& problem, double tolerance);

} // namespace carom::bodies
