#pragma once

// A tileset belongs to a whole game, so a change of a tile's shape reaches maps that nobody has named.

#include "formats/format.h"
#include "level/level.h"

namespace carom {

struct TileSharers {
    std::vector<Level> levels;
    /// For each tileset that an unreadable map refers to: the error from reading that map.
    std::map<std::filesystem::path, std::string> unreadable;
};

/// Finds the other maps that use a tileset from which one of `levels` has solid shapes. The search starts at
/// the folder of the level's rules file or, without one, of the level. It moves up to a nearby folder that
/// holds the tileset too, and covers all subfolders. Each map is returned under the rules of its own game
/// and, if they differ, once more under `rulesFor` of those rules.
TileSharers sharersOfTiles(std::span<const Level> levels,
                           const std::function<LevelRules(LevelRules)>& rulesFor, const Progress& progress);

} // namespace carom
