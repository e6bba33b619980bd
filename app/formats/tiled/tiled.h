#pragma once

// Tiled maps, to and from scenes.

#include "io/scene_format.h"

namespace carom {

/// What makes up a map. Empty for a scene.
struct MapFiles {
    std::vector<std::filesystem::path> sources; ///< The map itself, then its tilesets and templates.
    std::vector<std::filesystem::path> images;

    bool empty() const { return sources.empty(); }
};

struct OpenedFile {
    LoadedScene loaded;
    MapFiles mapFiles{};
};

namespace tiled {

/// Every shape object, and every collision shape of every placed tile, becomes a shape.
OpenedFile readMap(std::string text, const std::filesystem::path& path, const Progress& progress);

/// One object layer for each of the scene's layers.
std::string formatTmx(const Scene& scene);
std::string formatTmj(const Scene& scene);

} // namespace tiled
} // namespace carom
