#pragma once

#include "findings/finding.h"
#include "level/level.h"

namespace carom {

/// The rule that a door breaks, if any. Its landing is judged by the rules of the map that it leads to.
std::optional<Rule> faultOf(const Door& door);

/// A finding for each broken door of a level. Doors that touch and have one target are one finding.
std::vector<Finding> findBrokenDoors(const Level& level);

} // namespace carom
