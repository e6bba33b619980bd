#pragma once

#include "level/level.h"

namespace carom {

/// How many signs there are that a map is seen from the side, less those that it is seen from above.
/// `walls` covers the same as the level's walls, and may have fewer pieces.
int sideVotesOf(const Level& level, std::span<const Collider> walls);

} // namespace carom
