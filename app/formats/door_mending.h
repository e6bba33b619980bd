#pragma once

#include "io/file_changes.h"
#include "level/door.h"

namespace carom {

/// The change to the file of a landing's doors that gives them these numbers. Nothing is written. Throws an
/// Error if the file no longer has the doors as they were read.
std::vector<FileChange> changesToMove(const Landing& landing, Vec2 numbers);

} // namespace carom
