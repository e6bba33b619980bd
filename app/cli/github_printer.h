#pragma once

#include "cli/lint_report.h"

namespace carom::cli {

/// A file's path from the repository's root, which is how GitHub matches files. The root is that of the
/// checkout that has the file, or else the job's workspace.
std::string pathInRepository(const Path& file);

/// Gathers the rows of a whole run for GitHub. A tile's findings have one row, however many maps it is in.
class GithubPrinter : public LintPrinter {
public:
    void add(const LintReport& report) override;

protected:
    struct Row : FindingRow {
        Rule rule;
        std::string path;
    };
    std::vector<Row> rows;

private:
    std::map<Path, std::string> paths_;
    /// The index in `rows` of each tile's row, by file, tile and rule.
    std::map<std::tuple<std::string, std::string, Rule>, std::size_t> tiles_;
};

} // namespace carom::cli
