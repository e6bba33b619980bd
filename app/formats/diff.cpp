#include "formats/diff.h"

#include "system/paths.h"
#include "text/text.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>
#include <vector>

namespace carom {
namespace {

struct DiffLine {
    std::string_view text;
    bool isCommon = false;
};

using DiffLines = std::span<DiffLine>;

/// Splits text into lines, each with its line break.
std::vector<DiffLine> diffLinesOf(std::string_view text) {
    std::vector<DiffLine> lines;
    for (; !text.empty(); text.remove_prefix(lines.back().text.size()))
        lines.push_back({text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1)});
    return lines;
}

/// Marks as many lines as it can as common to both, by the O(NP) search of Wu, Manber, Myers and Miller.
/// Returns how many lines of each it has settled: all of them, unless they differ so much that the search
/// would take too much memory.
std::pair<std::size_t, std::size_t> markCommonLines(DiffLines shorter, DiffLines longer) {
    constexpr std::size_t mostPaths = 2'000'000;
    /// A path through the edit graph: the path `parent`, then one line that is added or removed, then
    /// `common` lines that are alike.
    struct DiffPath {
        std::size_t parent = 0;
        // How many lines of each text it has passed.
        std::size_t inShorter = 0;
        std::size_t inLonger = 0;
        std::size_t common = 0;
    };
    // A path's diagonal is start + inLonger - inShorter. `farthest` has the index in `paths` of the path that
    // has got farthest on each diagonal, or 0 for none.
    const std::size_t start = shorter.size() + 1;
    const std::size_t goal = longer.size() + 1;
    std::vector<std::size_t> farthest(start + goal + 1);
    std::vector<DiffPath> paths(1);
    const auto extend = [&](std::size_t diagonal) {
        const std::size_t below = farthest[diagonal - 1];
        const std::size_t above = farthest[diagonal + 1];
        const bool passesLonger = below != 0 && paths[below].inLonger >= paths[above].inLonger;
        DiffPath path{passesLonger ? below : above};
        path.inLonger = paths[path.parent].inLonger + (passesLonger ? 1 : 0);
        path.inShorter = path.inLonger + start - diagonal;
        for (; path.inShorter < shorter.size() && path.inLonger < longer.size() &&
               shorter[path.inShorter].text == longer[path.inLonger].text;
             ++path.common) {
            ++path.inShorter;
            ++path.inLonger;
        }
        farthest[diagonal] = paths.size();
        paths.push_back(path);
    };
    for (std::size_t dropped = 0;
         dropped == 0 || (paths.back().inLonger < longer.size() && paths.size() <= mostPaths); ++dropped) {
        for (std::size_t diagonal = start - dropped; diagonal < goal; ++diagonal)
            extend(diagonal);
        for (std::size_t diagonal = goal + dropped; diagonal >= goal; --diagonal)
            extend(diagonal);
    }
    for (std::size_t at = paths.size() - 1; at != 0; at = paths[at].parent)
        for (std::size_t back = 1; back <= paths[at].common; ++back)
            shorter[paths[at].inShorter - back].isCommon = longer[paths[at].inLonger - back].isCommon = true;
    return {paths.back().inShorter, paths.back().inLonger};
}

/// Each line of both texts with its mark: ' ', '-' or '+'. In a run of changed lines, the old ones come
/// first.
std::vector<std::pair<std::string_view, char>> editScriptOf(std::string_view oldText,
                                                            std::string_view newText) {
    std::vector<DiffLine> before = diffLinesOf(oldText);
    std::vector<DiffLine> after = diffLinesOf(newText);
    DiffLines shorter = after;
    DiffLines longer = before;
    if (before.size() < after.size())
        std::swap(shorter, longer);
    while (!shorter.empty()) {
        const auto [inShorter, inLonger] = markCommonLines(shorter, longer);
        shorter = shorter.subspan(inShorter);
        longer = longer.subspan(inLonger);
    }
    std::vector<std::pair<std::string_view, char>> script;
    for (std::size_t old = 0, now = 0; old < before.size() || now < after.size();) {
        if (old < before.size() && !before[old].isCommon) {
            script.emplace_back(before[old++].text, '-');
        } else {
            const bool isCommon = after[now].isCommon;
            script.emplace_back(after[now++].text, isCommon ? ' ' : '+');
            old += isCommon ? 1 : 0;
        }
    }
    return script;
}

} // namespace

std::string diffOf(const FileChange& change) {
    constexpr std::size_t context = 3;
    const auto script = editScriptOf(change.before ? *change.before : std::string_view(), change.after);
    std::vector<bool> isShown(script.size());
    for (std::size_t i = 0; i < script.size(); ++i)
        for (std::size_t near = i - std::min(i, context);
             script[i].second != ' ' && near < std::min(i + context + 1, script.size()); ++near)
            isShown[near] = true;

    const std::string name = printable(pathText(normalPath(change.path).relative_path()));
    std::string text = concat("--- ", change.before ? "a/" + name : "/dev/null", "\n+++ b/", name, "\n");
    // Line counts, as {old text, new text}: `passed` before the current hunk, and `counts` within it.
    std::array<std::size_t, 2> passed{};
    std::array<std::size_t, 2> counts{};
    std::string hunk;
    for (std::size_t i = 0; i < script.size(); ++i) {
        const auto& [line, mark] = script[i];
        std::array<std::size_t, 2>& tally = isShown[i] ? counts : passed;
        tally = {tally[0] + (mark != '+' ? 1 : 0), tally[1] + (mark != '-' ? 1 : 0)};
        if (!isShown[i])
            continue;
        hunk += mark;
        appendAll(hunk, line, line.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
        if (i + 1 < script.size() && isShown[i + 1])
            continue;
        const auto range = [&](std::size_t side) {
            return concat(passed[side] + (counts[side] > 0 ? 1 : 0), ",", counts[side]);
        };
        appendAll(text, "@@ -", range(0), " +", range(1), " @@\n", std::exchange(hunk, {}));
        passed = {passed[0] + counts[0], passed[1] + counts[1]};
        counts = {};
    }
    return text;
}

} // namespace carom
