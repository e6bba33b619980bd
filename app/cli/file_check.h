#pragma once

#include "cli/baseline.h"
#include "cli/commands.h"
#include "cli/report.h"

namespace carom::cli {

/// Checks one file. `baseline` may be null; while one is being written, the findings go into it. Throws an
/// Error if the check could neither finish nor find a fault.
Report checkFile(const std::string& file, const CheckArguments& arguments, Baseline* baseline);

} // namespace carom::cli
