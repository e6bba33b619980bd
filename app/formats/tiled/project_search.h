#pragma once

// Finds a map's project, which the map does not name.

#include "level/labels.h"

#include <filesystem>
#include <memory>

namespace carom::tiled {

struct FoundProject {
    std::shared_ptr<const CustomTypes> types = std::make_shared<const CustomTypes>();
    std::vector<std::filesystem::path> files{}; ///< The project, and its file of object types.
    /// The contents of those of `files` that could be read.
    std::map<std::filesystem::path, std::string> bytes{};
    std::vector<std::string> warnings{};
    std::string failure{}; ///< Why the types could not be read. Empty if they could.
};

/// Finds the nearest project that has the map in one of its folders. It looks in the map's folder and in
/// those above, and in the subfolders of the nearest few. If no project has the map, the nearest project
/// above the map counts. With no project at all, the result is empty.
FoundProject findProject(const std::filesystem::path& map);

} // namespace carom::tiled
