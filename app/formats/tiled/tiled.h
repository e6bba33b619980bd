#pragma once

// Tiled maps, to and from scenes.

#include "io/scene_format.h"

namespace carom {

/// What makes up a map. Empty for a scene.
struct MapFiles {
    std::vector<std::filesystem::path>
        sources; ///< The map itself, then the other files that its shapes depend on.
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

/// Something in a Tiled file that an exported map would not have, such as "tiles"; empty if there is nothing.
/// Throws an Error if the file cannot be read.
std::string whatAnExportWouldLose(std::string text, const std::filesystem::path& path);

/// The size of a map's cells. Nothing if there is no map at `path` that can be read.
std::optional<Vec2> cellSizeOf(const std::filesystem::path& path);

inline constexpr Vec2 usualCell{32, 32};

/// One object layer for each of the scene's layers.
std::string formatTmx(const Scene& scene, Vec2 cell = usualCell);
std::string formatTmj(const Scene& scene, Vec2 cell = usualCell);

} // namespace tiled
} // namespace carom
