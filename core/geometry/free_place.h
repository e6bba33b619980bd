#pragma once

#include "geometry/basics.h"

#include <optional>

namespace carom {

/// Approximately the shortest offset for which `isFree(offset)` holds, or nothing if none is found. It
/// samples 32 directions on rings whose radius grows from `nearest` to `farthest`, and then bisects. It
/// serves for a shape amid many others, where the shortest way out of one leads into the next.
template <class IsFree>
std::optional<Vec2> nearestFreeOffset(double nearest, double farthest, IsFree isFree) {
    constexpr int spokes = 32;
    double blocked = 0;
    // A smaller first ring would be lost in rounding, and one of radius 0 would never grow.
    double reach = std::max({nearest, 1e-16 * farthest, std::numeric_limits<double>::min()});
    while (blocked < farthest) {
        std::optional<Vec2> best;
        for (int spoke = 0; spoke < spokes; ++spoke) {
            const Vec2 way = direction(360.0 * spoke / spokes - 90);
            if (!isFree(way * reach))
                continue;
            double low = blocked;
            double high = reach;
            for (int halving = 0; halving < 45; ++halving)
                (isFree(way * ((low + high) / 2)) ? high : low) = (low + high) / 2;
            if (!best || high < length(*best))
                best = way * high;
        }
        if (best)
            return best;
        blocked = reach;
        reach *= 1.2;
    }
    return std::nullopt;
}

} // namespace carom
