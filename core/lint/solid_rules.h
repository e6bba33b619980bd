#pragma once

// The rules that need no more than one solid, one layer or one start at a time.

#include "findings/finding.h"
#include "level/level.h"

namespace carom {

/// Bad polygons, and shapes that the engine rejects.
std::vector<Finding> findBadShapes(const Level& level);
/// Tiles that are not solid but lie between two solid ones, on layers where at least 90% of the tiles are
/// solid.
std::vector<Finding> findMissingColliders(const Level& level);
/// Starts and goals that are wholly inside the solids.
std::vector<Finding> findBuried(const Level& level);

} // namespace carom
