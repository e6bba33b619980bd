#pragma once

// The scene file. Every function here throws an Error that names the file, the line and the cause.

#include <carom/error.h>
#include <carom/scene.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace carom {

/// A valid scene, with warnings about what the reader accepted but the user should know of.
struct LoadedScene {
    Scene scene;
    std::vector<std::string> warnings{};
    /// The file has comments. A Scene does not keep them, so saving it over its file loses them.
    bool hadComments = false;
    bool hadIdleKeys = false; ///< One of the warnings is of a key or a value that has no effect.
};

/// Reads a scene from the text of a file. `source` stands for the file's name in messages.
LoadedScene parseScene(std::string text, std::string_view source = "scene");
LoadedScene loadScene(const std::filesystem::path& path);

/// The text of a scene's file. Parsing it gives an equal scene.
std::string formatScene(const Scene& scene);
/// Writes a scene's file. If that fails, a file that was already there is unchanged.
void saveScene(const Scene& scene, const std::filesystem::path& path);

} // namespace carom
