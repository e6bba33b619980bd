#pragma once

// A tileset belongs to a whole game, so a change of a tile's shape reaches maps that nobody has named.

#include "formats/format.h"
#include "level/level.h"

namespace carom {

struct TileSharers {
    std::vector<Level> levels;
    /// By tileset: why some map that names it cannot be read.
    std::map<std::filesystem::path, std::string> unreadable;
};

/// The other maps that use a tileset with solid shapes in one of these levels. They are looked for under the
/// level's rules file or, without one, in its folder, and in the nearby folder that holds the tileset too.
/// Each comes with the rules of its own game and, if that differs, once more with what `rulesFor` makes of
/// those.
TileSharers sharersOfTiles(std::span<const Level> levels,
                           const std::function<LevelRules(LevelRules)>& rulesFor, const Progress& progress);

} // namespace carom
