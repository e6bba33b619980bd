#pragma once

#include "geometry/region.h"
#include "level/level.h"
#include "lint/fault.h"

namespace carom {

/// Where a player that could fly can go from the starts.
struct Reach {
    std::vector<Outline> area{}; ///< What its box can cover, as convex outlines that overlap.
    std::vector<Fault> faults{}; ///< Unreachable goals, and leaks.
    std::map<Index, std::vector<Vec2>> waysOut{}; ///< Of the box's middle, by the start that leaks.
    std::size_t usableStarts = 0;
    std::vector<Index> crampedStarts{}; ///< Those at which the box has no room.
};

/// For rules that give the player's size.
Reach findReach(const Level& level, const Progress& progress = {});

} // namespace carom
