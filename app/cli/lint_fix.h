#pragma once

#include "cli/lint_report.h"
#include "io/file_changes.h"
#include "lint/baseline.h"

namespace carom::cli {

struct FileToFix {
    /// The file's bytes, read before it was opened. If the file changes after that, a fixed scene is not
    /// written over it.
    std::string bytes;
    LintReport report;
    Baseline* baseline = nullptr; ///< Findings that this baseline accepts are not fixed.
};

/// The changes that `lint --fix` would write. It moves the levels out of the reports, and sets
/// LintReport::fixes. `rulesFor` applies this run's flags to the rules of a map's own game. Unless `force` is
/// set, it throws an Error if a tileset would change that an unreadable map uses.
std::vector<FileChange> fixesFor(std::span<FileToFix> files,
                                 const std::function<LevelRules(LevelRules)>& rulesFor, bool force);

} // namespace carom::cli
