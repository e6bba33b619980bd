#include "support/overlap.h"

#include <algorithm>

namespace carom::test {

double deepestBallOverlap(const Scene& scene, const std::vector<BallState>& balls) {
    const auto radius = [&](const BallState& ball) {
        return std::get<Ball>(scene.shapes[ball.shape].geometry).radius;
    };
    double deepest = 0;
    for (const BallState& a : balls)
        for (const BallState& b : balls)
            if (a.shape < b.shape)
                deepest = std::max(deepest, (radius(a) + radius(b) - length(a.position - b.position)) /
                                                std::min(radius(a), radius(b)));
    return deepest;
}

} // namespace carom::test
