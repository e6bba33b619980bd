#pragma once

#include "findings/finding.h"
#include "geometry/region.h"
#include "level/level.h"

namespace carom {

/// Where the middle of the player's box crosses a band that is stretched around the solids and the starts.
struct Opening {
    Vec2 middle;
    double width = 0;
    /// The free area inside the band, within `width` of the middle, and the area of the player's box for each
    /// island there. Where the band spans a bay, a further hole in the bay's walls cuts off an island, so
    /// this grows by a box however narrow the hole is. A new solid takes more area than that away.
    double room = 0;
};

struct Leak {
    std::vector<Vec2> way; ///< Of the box's middle, from the start.
    std::vector<Opening> openings{};
};

/// Where a player that could fly can go from the starts.
struct Reach {
    std::vector<Outline> area{};     ///< What its box can cover, as convex outlines that overlap.
    std::vector<Finding> findings{}; ///< Unreachable goals, and leaks.
    std::map<Index, Leak> leaks{};   ///< By start.
    std::size_t usableStarts = 0;
    std::vector<Index> crampedStarts{}; ///< Those at which the box has no room.
};

/// For rules that give the player's size.
Reach findReach(const Level& level, const Progress& progress = {});
/// The way from a start to the middle of one of its openings.
std::vector<Vec2> wayThrough(const Level& level, Index start, Vec2 opening);

} // namespace carom
