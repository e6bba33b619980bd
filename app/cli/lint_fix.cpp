#include "cli/lint_fix.h"

#include "cli/terminal.h"
#include "formats/scene_files.h"
#include "formats/shared_tiles.h"
#include "formats/tiled/patcher.h"
#include "io/files.h"
#include "lint/accepted.h"
#include "lint/fixer.h"

namespace carom::cli {
namespace {

std::string fixedScene(LintReport& report, const Level& level) {
    LoadedScene& loaded = report.opened.loaded;
    if (loaded.hadComments)
        throw fileError(report.file, "--fix would lose this scene's comments");
    for (std::size_t shape = 0; shape < level.colliders.size(); ++shape)
        loaded.scene.shapes[shape].geometry = level.colliders[shape].geometry;
    return formatSceneFor(loaded.scene, report.file);
}

} // namespace

std::vector<FileChange> fixesFor(std::span<FileToFix> files,
                                 const std::function<LevelRules(LevelRules)>& rulesFor, bool force) {
    std::vector<Level> levels;
    for (FileToFix& file : files)
        levels.push_back(std::move(file.report.level));
    TileSharers sharers = sharersOfTiles(levels, rulesFor, showProgress);
    std::ranges::move(sharers.levels, std::back_inserter(levels));
    std::vector<AcceptedFindings> accepted;
    for (std::size_t i = 0; i < files.size(); ++i)
        accepted.emplace_back(*files[i].baseline, levels[i], files[i].report.file, files[i].report.scene());
    const std::vector<std::size_t> counts = fixAll(
        levels, files.size(),
        [&](std::size_t level, const Finding& finding) { return !accepted[level].has(finding); },
        showProgress);

    tiled::Patcher patcher;
    std::vector<FileChange> changes;
    for (std::size_t i = 0; i < files.size(); ++i) {
        LintReport& report = files[i].report;
        report.fixes = counts[i];
        if (report.opened.map && counts[i] > 0)
            patcher.add(*report.opened.map, changesIn(levels[i]));
        else if (counts[i] > 0)
            changes.push_back({report.file, files[i].bytes, fixedScene(report, levels[i])});
    }
    std::ranges::move(patcher.finish(), std::back_inserter(changes));
    for (const FileChange& change : changes)
        if (const auto cause = sharers.unreadable.find(realPath(change.path));
            !force && cause != sharers.unreadable.end())
            throw fileError(change.path, "a fix of a tile may harm a map that cannot be read (",
                            cause->second, "); repair that, or give --force");
    return changes;
}

} // namespace carom::cli
