#pragma once

#include <carom/simulation.h>

#include <algorithm>

namespace carom::test {

/// As a share of the smaller radius. It tries every pair, so it is here, where the code is optimised.
double deepestBallOverlap(const Scene& scene, const std::vector<BallState>& balls);

/// How deep the free shapes of a run lie in anything, measured without the engine's own geometry. Each depth
/// is a share of the smaller shape's half thickness.
struct Overlaps {
    double inWalls = 0; ///< In obstacles and bouncing sides.
    double inEachOther = 0;
};
Overlaps deepestOverlaps(const Scene& scene, const Simulation& simulation);

/// The states of the balls and the bodies, in the scene's order.
std::vector<BodyState> freeStates(const Simulation& simulation);

/// Null for an obstacle that is not listed.
inline const ObstacleState* findState(const std::vector<ObstacleState>& states, Index shape) {
    const auto found = std::ranges::find(states, shape, &ObstacleState::shape);
    return found == states.end() ? nullptr : &*found;
}

} // namespace carom::test
