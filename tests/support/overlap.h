#pragma once

#include <carom/simulation.h>

namespace carom::test {

/// As a share of the smaller radius. It tries every pair, so it is here, where the code is optimised.
double deepestBallOverlap(const Scene& scene, const std::vector<BallState>& balls);

} // namespace carom::test
