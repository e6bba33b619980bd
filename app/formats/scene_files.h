#pragma once

#include "formats/format.h"

// Opens scenes and maps, and keeps Tiled's files from being overwritten.

namespace carom {

OpenedFile openFile(const std::filesystem::path& path, const Progress& progress);

/// Throws if `target` is the map or one of the files that it uses: a scene holds only their colliders.
void protectMap(const MapFiles& mapFiles, const std::filesystem::path& target);

/// Throws if `target` is any file of Tiled's, unless a map is to be exported there and would lose nothing
/// of it but its shapes.
void protectTiledFile(const std::filesystem::path& target);

} // namespace carom
