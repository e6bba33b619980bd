#pragma once

#include "io/progress.h"

#include <carom/scene_file.h>

namespace carom {

inline constexpr std::string_view sceneFormatName = "carom-scene";

/// Parses the text of a scene file, reporting its progress. `source` names the file in messages.
/// `shapeLines`, if given, gets the line on which each shape begins.
LoadedScene parseScene(std::string text, std::string_view source, const Progress& progress,
                       std::vector<std::uint32_t>* shapeLines = nullptr);

} // namespace carom
