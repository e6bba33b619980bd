#pragma once

#include "formats/format.h"

// Opens scenes and maps, and keeps Tiled's files from being overwritten.

namespace carom {

/// A map is left without a scene, and a scene's images get whole paths.
OpenedFile openLevel(const std::filesystem::path& path, const Progress& progress);

/// The text of a scene that is saved at `path`, with its images' paths from there.
std::string formatSceneFor(const Scene& scene, const std::filesystem::path& path);

/// Throws if `target` is the map or one of the files that it uses: a scene holds only their colliders.
void protectMap(const MapFiles& mapFiles, const std::filesystem::path& target);

/// Throws if `target` is any file of Tiled's, unless a map is to be exported there and would lose nothing
/// of it but its shapes.
void protectTiledFile(const std::filesystem::path& target);

} // namespace carom
