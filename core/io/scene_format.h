#pragma once

#include <carom/scene_file.h>

#include <functional>

namespace carom {

inline constexpr std::string_view sceneFormatName = "carom-scene";
/// The newest. A scene is saved in the oldest version that holds all of it.
inline constexpr int sceneFormatVersion = 2;
/// The key that version 2 adds to a shape. In a file of version 1 it is the user's own, and has no effect.
inline constexpr std::string_view roundingKey = "rounding";

/// Told how much of some long work is done, from 0 to 1. It may throw to cancel the work.
using Progress = std::function<void(double)>;

LoadedScene parseScene(std::string text, std::string_view source, const Progress& progress);

} // namespace carom
