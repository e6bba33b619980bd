#pragma once

// What a Tiled project says about its maps.

#include "level/labels.h"

#include <filesystem>

namespace carom::tiled {

struct Project {
    std::vector<std::filesystem::path> folders{};
    std::filesystem::path objectTypesFile{}; ///< Where Tiled kept classes before 1.9. Empty if it names none.
    CustomTypes types{};
};

/// Parses a .tiled-project file. The paths in the result begin with the folder of `path`. Throws an Error
/// that names the file.
Project parseProject(std::string bytes, const std::filesystem::path& path);

/// The maps that a .world file lists, and those in its folder that match its patterns. Throws an Error that
/// names the file.
std::vector<std::filesystem::path> mapsOfWorld(std::string bytes, const std::filesystem::path& path);

/// Adds the classes of an object types file, in XML or JSON. As in Tiled, they replace those with their
/// names. Throws an Error that names the file.
void addObjectTypes(CustomTypes& types, const std::string& bytes, const std::filesystem::path& path);

} // namespace carom::tiled
