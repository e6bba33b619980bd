#pragma once

#include "system/paths.h"

#include <random>
#include <string>

namespace carom::os {

/// A name beside `target` that is likely to be free.
inline std::filesystem::path newDraftName(const std::filesystem::path& target) {
    return target.parent_path() / pathOf(".carom-" + std::to_string(std::random_device()()) + ".part");
}

} // namespace carom::os
