#pragma once

#include "formats/format.h"

namespace carom {

/// Where a game's levels are looked for. Hidden files and folders, and "node_modules", are passed over.
struct LevelSearch {
    enum class Depth {
        Folder,
        SameRules, ///< The folder and its subfolders, except those with a rules file of their own.
        Everywhere
    };

    std::filesystem::path folder;
    Depth depth = Depth::Folder;
    Content content = Content::Map; ///< Maps or scenes.

    // clang-tidy 14 takes the 0 in this operator for a null pointer.
    // NOLINTNEXTLINE(modernize-use-nullptr)
    auto operator<=>(const LevelSearch&) const = default;
};

/// The files that have a level's extension, the nearest first. Throws an Error past the limit on files.
std::vector<std::filesystem::path> levelFilesIn(const std::filesystem::path& folder,
                                                LevelSearch::Depth depth);

/// Opens each level, the nearest first, until `visit` returns false. A file that has a level's extension but
/// cannot be opened goes to `unreadable`, if that is given. Throws an Error past the limit on files.
void forEachLevelIn(const LevelSearch& search, const Progress& progress,
                    const std::function<bool(const OpenedFile&)>& visit,
                    const std::function<void(const std::filesystem::path&, const Error&)>& unreadable = {});

} // namespace carom
