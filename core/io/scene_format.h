#pragma once

#include <carom/scene_file.h>

#include <functional>

namespace carom {

inline constexpr std::string_view sceneFormatName = "carom-scene";
inline constexpr int sceneFormatVersion = 1;

/// Told how much of some long work is done, from 0 to 1. It may throw to cancel the work.
using Progress = std::function<void(double)>;

LoadedScene parseScene(std::string text, std::string_view source, const Progress& progress);

} // namespace carom
