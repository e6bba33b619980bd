#pragma once

#include "io/progress.h"

#include <carom/scene_file.h>

namespace carom {

inline constexpr std::string_view sceneFormatName = "carom-scene";

LoadedScene parseScene(std::string text, std::string_view source, const Progress& progress);

} // namespace carom
