#pragma once

// Unsaved edits are merged into what another program has saved. The user is asked only where both changed one
// thing. If they cancel, there is no result.

#include "files/map_saver.h"

namespace carom {

/// `file` is the name of what has changed on disk.
std::optional<MapDraft> mergedWithDisk(const MapEdits& edits, const TileMap& onDisk, const QString& file);
std::optional<LevelRules> mergedWithDisk(const LevelRules& base, const LevelRules& mine,
                                         const LevelRules& onDisk);

} // namespace carom
