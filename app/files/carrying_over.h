#pragma once

// Unsaved edits are merged into what another program has saved. The user is asked only where both changed one
// thing. If they cancel, there is no result.

#include "files/map_saver.h"

namespace carom {

/// A three-way merge of a map's unsaved edits with the map on disk. `file` is the name of the file that has
/// changed, for the question.
std::optional<MapDraft> mergedWithDisk(const MapEdits& edits, const TileMap& onDisk, const QString& file);
std::optional<LevelRules> mergedWithDisk(const LevelRules& base, const LevelRules& mine,
                                         const LevelRules& onDisk);

} // namespace carom
