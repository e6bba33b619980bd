#pragma once

// How a sliding body gets up and down ledges that are no higher than SlideRules::stepHeight.

#include "queries/slide.h"

namespace carom {

/// A way up a stair: straight up, forward, and down on to it.
struct Climb {
    std::array<Vec2, 3> legs;
    SweepStop landing;
    double share = 0; ///< The fraction of the walk that it uses up.
};

/// The way on to the stair at which a body at `offset` has been stopped by `riser`, with the distance `walk`
/// still to go along the level unit vector `way`. Empty unless the body stands on something, and the stair
/// has ground on its top.
///
/// A round body, or one on a bevelled stair, may need more than one walk to reach that ground. It then lands
/// on the stair's edge, and goes on from there next time.
std::optional<Climb> climbAt(Terrain& terrain, const SlideRules& rules, Vec2 offset, const SweepStop& riser,
                             Vec2 way, double walk);

/// Whether a body at `offset`, which rests on the steep surface `on`, is on the edge of a stair: it has
/// something to stand on beside it, no more than a stair's height lower.
bool isOnStairEdge(Terrain& terrain, const SlideRules& rules, Vec2 offset, const SweepStop& on);

} // namespace carom
