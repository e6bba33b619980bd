#pragma once

#include <carom/scene_file.h>

namespace carom {

/// What makes up a map. Empty for a scene.
struct MapFiles {
    /// The map itself, then the other files that its shapes depend on.
    std::vector<std::filesystem::path> sources;
    std::vector<std::filesystem::path> images;

    bool empty() const { return sources.empty(); }
};

struct OpenedFile {
    LoadedScene loaded;
    MapFiles mapFiles{};
};

} // namespace carom
