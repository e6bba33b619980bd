#pragma once

// Chooses the layer, name and labels that make a newly drawn object solid under a game's rules.

#include "level/census.h"
#include "level/level_rules.h"
#include "level/tile_map.h"

namespace carom {

/// A layer, name and labels to give a new object, so that the game takes it for a wall.
struct WallStyle {
    std::string layer;
    std::string name{};
    Labels labels{};
};

/// The styles to try for a new wall, the best first: those of the map's own solid objects, from the
/// commonest, then each object layer, then those that the rules' selectors name. Some may not make a shape
/// solid. `rules.solid` must be set. If it `isGuessed`, no style is derived from its selectors, since the new
/// object would change the guess.
std::vector<WallStyle> wallStylesFor(const TileMap& map, const Census& census, const LevelRules& rules,
                                     bool isGuessed);

/// The fallback if no other style makes a shape solid: a new layer, and the property `drawnWallFlag`
/// ("caromSolid"). It works only if drawnWalls() is among the rules' solid selectors. No other map has that
/// property by chance, so drawing a wall never changes what is solid in another map that shares the rules.
WallStyle markedWallStyle(const TileMap& map);

} // namespace carom
