#pragma once

#include "cli/lint_report.h"
#include "io/file_changes.h"
#include "lint/baseline.h"

namespace carom::cli {

struct FileToFix {
    std::string
        bytes; ///< Read before it was opened, so that a later change keeps a scene from being written.
    LintReport report;
    Baseline* baseline = nullptr; ///< What this accepts is left as it is.
};

/// What `lint --fix` would write. It takes the reports' levels, and counts their fixes. `rulesFor` gives this
/// run's rules for a map from those of its game. Unless `force` is set, it throws an Error if a tileset would
/// change for a map that cannot be read.
std::vector<FileChange> fixesFor(std::span<FileToFix> files,
                                 const std::function<LevelRules(LevelRules)>& rulesFor, bool force);

} // namespace carom::cli
