#pragma once

#include <carom/geometry.h>

#include <filesystem>
#include <map>
#include <optional>
#include <span>

namespace carom {

/// Finds a game's maps by what its doors call them. It only compares names, so a door's text never leads to
/// the disk.
class MapNames {
public:
    explicit MapNames(std::span<const std::filesystem::path> files);

    std::optional<Index> find(const std::filesystem::path& file) const;
    /// The map whose path ends in `text`, without regard to letter case or the extension. Of several, the one
    /// that is the fewest folders away from the map `from`, and then one with the extension of `from`. So a
    /// map and its export each lead to their own kind.
    /// A number that is no map's name stands for that map of the game's longest series, as 2 does for
    /// "level02".
    std::optional<Index> resolve(std::string_view text, const std::filesystem::path& from) const;

    /// The suggestion() of a map's name, for a text that names none.
    std::string suggestionFor(std::string_view text) const;

private:
    /// The folders and then the name of a path, with their case folded.
    using Steps = std::vector<std::u32string>;

    static Steps stepsOf(std::string_view path);
    Steps stepsOfFile(const std::filesystem::path& file) const;

    std::filesystem::path here_ = std::filesystem::current_path();
    std::vector<Steps> paths_; ///< Each file's whole path, without its extension.
    std::vector<std::string> stems_;
    std::vector<std::filesystem::path> extensions_;
    std::map<std::filesystem::path, Index> byFile_;
    std::multimap<std::u32string, Index> byName_;
    std::multimap<std::u32string, Index> byNumber_; ///< The longest series, without leading zeros.
};

} // namespace carom
