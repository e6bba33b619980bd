#pragma once

// The rules that need no more than one solid, one layer or one start at a time.

#include "level/level.h"
#include "lint/fault.h"

namespace carom {

/// Bad polygons, and shapes that the engine rejects.
std::vector<Fault> findBadShapes(const Level& level);
std::vector<Fault> findMissingColliders(const Level& level);
std::vector<Fault> findBuried(const Level& level);

} // namespace carom
