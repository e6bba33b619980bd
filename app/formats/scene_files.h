#pragma once

#include "formats/format.h"

namespace carom {

/// A map is left without a scene, and a scene's images get whole paths.
OpenedFile openLevel(const std::filesystem::path& path, const Progress& progress);

/// The text of a scene that is saved at `path`, with its images' paths from there.
std::string formatSceneFor(const Scene& scene, const std::filesystem::path& path);

/// True for XML, and for JSON with Tiled's keys at its top level. False for JSON with "shapes". Nothing for
/// anything else, or if it does not parse.
std::optional<bool> isTiled(const std::string& bytes, const std::filesystem::path& path);

} // namespace carom
