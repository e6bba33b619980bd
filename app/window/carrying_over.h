#pragma once

// Unsaved edits are merged into what another program has saved. The user is asked only where both changed one
// thing.

#include "window/map_saver.h"

namespace carom {

/// Nothing if the user cancels. `file` is the name of what has changed on disk.
std::optional<MapDraft> mergedWithDisk(const MapEdits& edits, const TileMap& onDisk, const QString& file);
/// If the user cancels, it keeps their side, which is not saved yet.
LevelRules mergedWithDisk(const LevelRules& base, const LevelRules& mine, const LevelRules& onDisk);

} // namespace carom
