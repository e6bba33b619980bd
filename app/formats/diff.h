#pragma once

#include "io/file_changes.h"

namespace carom {

/// A file's change as a unified diff, with three lines of context. `patch -p1` and `git apply` take it.
std::string diffOf(const FileChange& change);

} // namespace carom
