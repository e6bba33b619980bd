#pragma once

#include "formats/format.h"
#include "level/level.h"

namespace carom {

/// Opens the maps and scenes in a folder, one by one, for as long as `visit` returns true. `goesDeep` adds
/// the folders below it, except hidden ones and those with rules of their own. A file that cannot be opened
/// is passed over. Throws an Error past the limit on files.
void forEachLevelIn(const std::filesystem::path& folder, bool goesDeep, const Progress& progress,
                    const std::function<bool(const OpenedFile&)>& visit);

/// The other maps that use a tileset with solid shapes in one of these levels: those under the same rules or,
/// without any, in the same folder and below. `rulesFor` gives the rules of such a map from those of its
/// game.
std::vector<Level> levelsSharingTiles(std::span<const Level> levels,
                                      const std::function<LevelRules(LevelRules)>& rulesFor,
                                      const Progress& progress);

} // namespace carom
