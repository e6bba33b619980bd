#pragma once

#include "formats/format.h"

// Tiled maps, to and from scenes.

namespace carom::tiled {

bool isXml(std::string_view bytes);

/// Parses a map with its tilesets, templates and project. The result has the map, and no scene yet.
OpenedFile readMap(std::string text, const std::filesystem::path& path, const Progress& progress);

/// Loads the images and the layer settings for drawing a map. An image that cannot be drawn gets a note in
/// `images`.
std::shared_ptr<const MapArt> readArt(const std::shared_ptr<const Map>& map, ImageStore& images);

/// Something in a Tiled file that an exported map would not have, such as "tiles"; empty if there is nothing.
/// Throws an Error if the file cannot be read.
std::string whatAnExportWouldLose(const std::string& text, const std::filesystem::path& path);

/// The size of a map's cells. Nothing if there is no map at `path` that can be read.
std::optional<Vec2> cellSizeOf(const std::filesystem::path& path);

inline constexpr Vec2 usualCell{32, 32};

/// The scene as a new TMX map, with one object layer for each of the scene's layers. `cell` is in pixels.
std::string formatTmx(const Scene& scene, Vec2 cell = usualCell);
std::string formatTmj(const Scene& scene, Vec2 cell = usualCell);

} // namespace carom::tiled
