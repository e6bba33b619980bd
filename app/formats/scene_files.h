#pragma once

#include "formats/format.h"

namespace carom {

/// Reads a scene or a Tiled map, and throws an Error if it cannot. A map is not converted to a scene. The
/// paths of a scene's images are made absolute.
OpenedFile openLevel(const std::filesystem::path& path, const Progress& progress);

/// The text of a scene that is to be saved at `path`, with its images' paths relative to that folder.
std::string formatSceneFor(const Scene& scene, const std::filesystem::path& path);

/// Whether a file is Tiled's: true for XML, and for JSON with Tiled's keys at its top level; false for JSON
/// with "shapes". Empty for anything else, or if it does not parse.
std::optional<bool> isTiled(const std::string& bytes, const std::filesystem::path& path);

} // namespace carom
