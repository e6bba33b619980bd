#pragma once

// What keeps a command from destroying a file.

#include "cli/commands.h"
#include "lint/baseline.h"

namespace carom::cli {

/// Throws if writing `target` would replace a file that `input` uses, or one of another kind.
void protectOutput(const OpenedFile& input, const Format& format, const Path& target);

/// The baseline that --write-baseline names, with what it holds of other files. If that is stdout, all else
/// is printed on stderr from now on.
Baseline baselineToWrite(const BaselineArguments& arguments);

} // namespace carom::cli
