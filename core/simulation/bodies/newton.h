#pragma once

#include "simulation/bodies/solver.h"

namespace carom::bodies {

/// Improves a problem whose impulses are already in its twists, within about `budget` units of work. It never
/// leaves the problem worse, and does not begin if the budget would allow only a few steps.
Solution solveByNewton(Problem& problem, double tolerance, std::uint64_t budget);

} // namespace carom::bodies
