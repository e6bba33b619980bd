#pragma once

#include "level/level.h"

namespace carom {

/// How many signs there are that a map is seen from the side, less those that it is seen from above.
int sideVotesOf(const Level& level);

} // namespace carom
