#pragma once

// Finds a map's project, which the map does not name.

#include "level/labels.h"

#include <filesystem>
#include <memory>

namespace carom::tiled {

struct FoundProject {
    std::shared_ptr<const CustomTypes> types = std::make_shared<const CustomTypes>();
    std::vector<std::filesystem::path> files{};           ///< The project, and its file of object types.
    std::map<std::filesystem::path, std::string> bytes{}; ///< Of those of the files that could be read.
    std::vector<std::string> warnings{};
    std::string failure{}; ///< Why the types are not known, if so.
};

/// The nearest project that has the map in one of its folders. It is looked for in the map's folder and in
/// those above, and in the subfolders of the nearest few. If there is none, the nearest project above the map
/// counts. With no project at all, the result is empty.
FoundProject findProject(const std::filesystem::path& map);

} // namespace carom::tiled
