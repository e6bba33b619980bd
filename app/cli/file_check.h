#pragma once

#include "cli/baseline.h"
#include "cli/commands.h"
#include "cli/report.h"

namespace carom::cli {

/// Checks one file. `known` are its findings in the baseline, or null without one; while a baseline is being
/// written, the findings go there. Throws an Error if the check could neither finish nor find a fault.
Report checkFile(const std::string& file, const CheckArguments& arguments, const FindingFilter& filter,
                 Baseline::Amounts* known);

} // namespace carom::cli
