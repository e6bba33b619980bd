#pragma once

#include "level/census.h"
#include "level/level_rules.h"
#include "level/tile_map.h"

namespace carom {

/// What makes a new object a wall in a game.
struct WallStyle {
    std::string layer;
    std::string name{};
    Labels labels{};
};

/// The best first: the ways of the map's own solid objects, from the commonest, and then those that the rules
/// name. Some may not make a shape solid. `rules` say what is solid; if that `isGuessed`, no way is made up
/// from it, since the new object would change the guess.
std::vector<WallStyle> wallStylesFor(const TileMap& map, const Census& census, const LevelRules& rules,
                                     bool isGuessed);

/// The way that is left if none of those serves. It needs drawnWalls() among the rules.
WallStyle markedWallStyle(const TileMap& map);

} // namespace carom
