#include "cli/github_printer.h"

#include "io/files.h"
#include "strings/strings.h"

namespace carom::cli {

std::string pathInRepository(const Path& file) {
    namespace fs = std::filesystem;
    std::error_code unknown;
    const fs::path whole = realPath(file);
    for (fs::path folder = whole.parent_path(); !isTop(folder); folder = folder.parent_path())
        if (fs::exists(folder / ".git", unknown))
            return pathText(whole.lexically_relative(folder));
    const QString named = qEnvironmentVariable("GITHUB_WORKSPACE");
    const fs::path workspace = named.isEmpty() ? "" : realPath(toPath(named));
    return pathText(isInside(whole, workspace) ? whole.lexically_relative(workspace)
                                               : fromHere(wholePath(file)));
}

void GithubPrinter::add(const LintReport& report) {
    forEachGroupedRow(report, [this](const Finding& finding, const FindingRow& row) {
        const auto [path, isNewFile] = paths_.try_emplace(row.file);
        if (isNewFile)
            path->second = pathInRepository(row.file);
        const std::size_t place =
            row.tile.empty()
                ? rows.size()
                : tiles_.try_emplace({path->second, row.tile, finding.rule}, rows.size()).first->second;
        if (place == rows.size())
            rows.push_back({row, finding.rule, path->second});
        else
            appendAll(rows[place].tally, ", ", row.tally);
    });
}

} // namespace carom::cli
