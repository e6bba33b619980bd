#include "level/map_names.h"

#include "system/paths.h"
#include "text/text.h"

#include <algorithm>

namespace carom {

MapNames::MapNames(std::span<const std::filesystem::path> files) {
    for (Index index = 0; index < files.size(); ++index) {
        stems_.push_back(printable(pathText(files[index].stem())));
        extensions_.push_back(files[index].extension());
        byFile_.emplace(normalPath(here_ / files[index]), index);
        byName_.emplace(paths_.emplace_back(stepsOfFile(files[index])).back(), index);
    }
    std::map<std::u32string, std::multimap<std::u32string, Index>> series;
    for (const auto& [name, index] : byName_)
        if (const std::size_t digits = name.find_last_not_of(U"0123456789") + 1; digits < name.size())
            series[name.substr(0, digits)].emplace(
                name.substr(std::min(name.find_first_not_of(U'0', digits), name.size() - 1)), index);
    for (auto& [prefix, maps] : series)
        if (maps.size() > byNumber_.size())
            byNumber_ = std::move(maps);
}

MapNames::Steps MapNames::stepsOf(std::string_view path) {
    Steps steps;
    for (std::size_t start = 0; start < path.size();) {
        const std::string_view step = path.substr(start, path.find_first_of("/\\", start) - start);
        // What stands before ".." or an engine's scheme, such as "res://", says nothing of the path's end.
        if (step == ".." || step.ends_with(':'))
            steps.clear();
        else if (!step.empty() && step != ".")
            steps.push_back(foldedCase(step));
        start += step.size() + 1;
    }
    return steps;
}

MapNames::Steps MapNames::stepsOfFile(const std::filesystem::path& file) const {
    const std::filesystem::path whole = normalPath(here_ / file);
    Steps steps = stepsOf(pathText(whole.parent_path()));
    steps.push_back(foldedCase(pathText(whole.stem())));
    return steps;
}

std::optional<Index> MapNames::find(const std::filesystem::path& file) const {
    const auto found = byFile_.find(normalPath(here_ / file));
    return found == byFile_.end() ? std::nullopt : std::optional(found->second);
}

std::string MapNames::suggestionFor(std::string_view text) const {
    return suggestion(pathText(pathOf(text).stem()),
                      std::vector<std::string_view>(stems_.begin(), stems_.end()));
}

std::optional<Index> MapNames::resolve(std::string_view text, const std::filesystem::path& from) const {
    Steps wanted = stepsOf(text);
    if (wanted.empty())
        return std::nullopt;
    const bool isNumber = wanted.size() == 1 && !byName_.contains(wanted[0]) && byNumber_.contains(wanted[0]);
    const auto& maps = isNumber ? byNumber_ : byName_;
    if (!maps.contains(wanted.back()))
        wanted.back().erase(std::min(wanted.back().rfind('.'), wanted.back().size()));
    std::vector<Index> matches;
    for (auto [one, end] = maps.equal_range(wanted.back()); one != end; ++one)
        if (const Steps& path = paths_[one->second];
            path.size() >= wanted.size() && std::equal(wanted.rbegin() + 1, wanted.rend(), path.rbegin() + 1))
            matches.push_back(one->second);
    if (matches.size() < 2)
        return matches.empty() ? std::nullopt : std::optional(matches[0]);
    // A path that climbs out of its map's folder is meant from there.
    const Steps origin = stepsOfFile(text.starts_with("..") ? from.parent_path() / pathOf(text) : from);
    return std::ranges::min(matches, {}, [&](Index map) {
        const Steps& path = paths_[map];
        const auto [own, other] =
            std::mismatch(origin.begin(), origin.end() - 1, path.begin(), path.end() - 1);
        return std::tuple((origin.end() - own) + (path.end() - other), origin.end() - own,
                          extensions_[map] != from.extension());
    });
}

} // namespace carom
