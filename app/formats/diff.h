#pragma once

#include "io/file_changes.h"

namespace carom {

/// In the unified format, with three lines around each change. `patch -p1` and `git apply` take it.
std::string diffOf(const FileChange& change);

} // namespace carom
