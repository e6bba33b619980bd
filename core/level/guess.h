#pragma once

// Guesses which of a map's colliders are solid, from the names of its layers, classes and properties.

#include "level/level_rules.h"
#include "level/tile_map.h"

namespace carom {

/// The rules, with a guess at what is solid if they do not say. The manual's page on levels lists the hints.
LevelRules withGuess(LevelRules rules, const TileMap& map);

} // namespace carom
