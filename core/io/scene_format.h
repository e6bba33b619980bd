#pragma once

#include "io/progress.h"

#include <carom/scene_file.h>

namespace carom {

inline constexpr std::string_view sceneFormatName = "carom-scene";
/// The newest. A scene is saved in the oldest version that holds all of it.
inline constexpr int sceneFormatVersion = 2;
/// The key that version 2 adds to a shape. In a file of version 1 it is the user's own, and has no effect.
inline constexpr std::string_view roundingKey = "rounding";

LoadedScene parseScene(std::string text, std::string_view source, const Progress& progress);

} // namespace carom
