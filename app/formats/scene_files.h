#pragma once

#include "formats/opened_file.h"
#include "io/progress.h"

// Scenes and maps, read by their contents and written by their extension.

namespace carom {

OpenedFile openFile(const std::filesystem::path& path, const Progress& progress);

/// `.tmx` and `.tmj` give a Tiled map, with the grid of the one that it replaces; any other name, a scene.
void saveFile(const Scene& scene, const std::filesystem::path& path);

/// Throws if `target` is the map or one of the files that it uses: a scene holds only their colliders.
void protectMap(const MapFiles& mapFiles, const std::filesystem::path& target);

/// Throws if `target` is any file of Tiled's, unless a map is to be exported there and would lose nothing
/// of it but its shapes.
void protectTiledFile(const std::filesystem::path& target);

/// Whether its extension is that of a Tiled map, tileset, template, world or project.
bool hasTiledName(const std::filesystem::path& path);

/// In lower case, with its dot.
std::string extensionOf(const std::filesystem::path& path);

} // namespace carom
