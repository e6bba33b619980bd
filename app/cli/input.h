#pragma once

#include <carom/scene_file.h>

namespace carom::cli {

/// Loads a scene or a map, with its warnings on stderr. Refuses a map that one of `outputs` would overwrite.
LoadedScene loadAndWarn(const std::string& file, const std::vector<std::optional<std::string>>& outputs);

} // namespace carom::cli
