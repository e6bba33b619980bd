#pragma once

// Tiled maps, to and from scenes.

#include "io/scene_format.h"

namespace carom {

struct OpenedFile {
    LoadedScene loaded;
    /// Empty for a scene. For a map: itself, then the tilesets and templates that it uses.
    std::vector<std::filesystem::path> mapFiles{};
};

namespace tiled {

/// Every shape object, and every collision shape of every placed tile, becomes a shape.
OpenedFile readMap(std::string text, const std::filesystem::path& path, const Progress& progress);

/// One object layer for each of the scene's layers.
std::string formatTmx(const Scene& scene);
std::string formatTmj(const Scene& scene);

} // namespace tiled
} // namespace carom
