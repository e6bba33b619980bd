#pragma once

// When a ball meets a mover, within the mover's present leg. Delays are seconds from `now`.

#include "simulation/scenery/mover.h"

#include <functional>

namespace carom {

struct MoverSearch {
    const Mover& mover;
    double now;
    Flight flight; ///< The ball's path from `now`.
    double radius;
    std::uint64_t& work;
};

/// Is called with a feature of the mover's obstacles, and a delay at which the ball presses into it. It may
/// lower the search's horizon. If it returns false, the search goes on to that feature's next such time.
using HitOffer = std::function<bool(Index feature, double delay)>;

/// Offers the hits up to `horizon`. If that takes too long, returns the delay from which a later search must
/// go on; otherwise infinity.
double findHits(const MoverSearch& search, const double& horizon, const HitOffer& offer);

/// Returns a delay before which the ball's outline does not cross the mover's, and at which it may. Infinity
/// if it does not up to `horizon`.
double findCrossing(const MoverSearch& search, double horizon);

} // namespace carom
