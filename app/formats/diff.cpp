#include "formats/diff.h"

#include "text/text.h"

#include <dtl/dtl.hpp>

#include <array>
#include <utility>

namespace carom {
namespace {

/// Each with its line break.
std::vector<std::string_view> linesOf(std::string_view text) {
    std::vector<std::string_view> lines;
    for (; !text.empty(); text.remove_prefix(lines.back().size()))
        lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    return lines;
}

} // namespace

std::string diffOf(const FileChange& change) {
    constexpr std::size_t context = 3;
    dtl::Diff<std::string_view> diff(
        change.before ? linesOf(*change.before) : std::vector<std::string_view>(), linesOf(change.after));
    diff.compose();
    auto script = diff.getSes().getSequence();
    // In each run of changed lines, the old ones come first.
    for (auto run = script.begin(); run != script.end();) {
        const auto end = std::find_if(run + 1, script.end(),
                                      [](const auto& step) { return step.second.type == dtl::SES_COMMON; });
        std::stable_partition(run, end, [](const auto& step) { return step.second.type != dtl::SES_ADD; });
        run = end;
    }
    std::vector<bool> isShown(script.size());
    for (std::size_t i = 0; i < script.size(); ++i)
        for (std::size_t near = i - std::min(i, context);
             script[i].second.type != dtl::SES_COMMON && near < std::min(i + context + 1, script.size());
             ++near)
            isShown[near] = true;

    const std::string name = printable(change.path.lexically_normal().relative_path().string());
    std::string text = concat("--- ", change.before ? "a/" + name : "/dev/null", "\n+++ b/", name, "\n");
    std::array<std::size_t, 2> passed{}; // Lines before and after the change, like the next.
    std::array<std::size_t, 2> counts{};
    std::string hunk;
    for (std::size_t i = 0; i < script.size(); ++i) {
        const auto& [line, info] = script[i];
        std::array<std::size_t, 2>& tally = isShown[i] ? counts : passed;
        tally = {tally[0] + (info.type != dtl::SES_ADD ? 1 : 0),
                 tally[1] + (info.type != dtl::SES_DELETE ? 1 : 0)};
        if (!isShown[i])
            continue;
        appendAll(hunk,
                  info.type == dtl::SES_ADD      ? "+"
                  : info.type == dtl::SES_DELETE ? "-"
                                                 : " ",
                  line, line.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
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
