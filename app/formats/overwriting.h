#pragma once

// Which files an output may replace.

#include "formats/format.h"

namespace carom {

/// Throws if `target` is the map or one of the files that it uses: a scene holds only their colliders.
void protectMap(const MapFiles& mapFiles, const std::filesystem::path& target);

/// Throws if `target` is any file of Tiled's, unless a map is to be exported there and would lose nothing
/// of it but its shapes.
void protectTiledFile(const std::filesystem::path& target);

/// Throws if `target` holds anything but what this format writes.
void protectOtherKinds(const Format& format, const std::filesystem::path& target);

/// Whether `path` is a regular file that is not empty. False for a device or a pipe.
bool holdsAnything(const std::filesystem::path& path);

} // namespace carom
