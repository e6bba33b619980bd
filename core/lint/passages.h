#pragma once

#include "level/level.h"

namespace carom {

/// What a change of solids does to the gaps that the player fits through.
struct PassageChange {
    bool opens = false;
    bool closes = false;
};

/// Whether a passage has opened or closed between two versions of a level. Both must have the same world, and
/// rules that give the player's size. The world may be a small window on a larger level: if no passage in it
/// opens or closes, the player can go to the same places in all of that level.
PassageChange passageChangeBetween(const Level& before, const Level& after);

} // namespace carom
