#pragma once

#include <carom/simulation.h>

#include <algorithm>

namespace carom::test {

/// As a share of the smaller radius. It tries every pair, so it is here, where the code is optimised.
double deepestBallOverlap(const Scene& scene, const std::vector<BallState>& balls);

/// Null for an obstacle that is not listed.
inline const ObstacleState* findState(const std::vector<ObstacleState>& states, Index shape) {
    const auto found = std::ranges::find(states, shape, &ObstacleState::shape);
    return found == states.end() ? nullptr : &*found;
}

} // namespace carom::test
