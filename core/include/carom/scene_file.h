#pragma once

// The scene file. Every function here throws an Error that names the file, the line and the cause.

#include <carom/error.h>
#include <carom/scene.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace carom {

/// A valid scene, with what the reader let pass but the user should hear of.
struct LoadedScene {
    Scene scene;
    std::vector<std::string> warnings{};
    bool hadComments = false; ///< A scene does not keep them, so saving it over its file loses them.
    bool hadIdleKeys = false; ///< One of the warnings is of a key or a value that has no effect.
};

/// `source` stands for the file's name in messages.
LoadedScene parseScene(std::string text, std::string_view source = "scene");
LoadedScene loadScene(const std::filesystem::path& path);

/// Parsing the result gives an equal scene.
std::string formatScene(const Scene& scene);
/// If it fails, a file that was already there is unchanged.
void saveScene(const Scene& scene, const std::filesystem::path& path);

} // namespace carom
