#include "formats/shared_tiles.h"

#include "formats/game_levels.h"
#include "formats/tiled/map.h"
#include "io/files.h"
#include "level/guess.h"
#include "scene/limits.h"

#include <set>

namespace carom {
namespace {

std::set<std::filesystem::path> tilesetsWithSolidsIn(const Level& level) {
    std::set<Index> used;
    for (Index index = 0; index < level.colliders.size(); ++index)
        if (level.colliders[index].isSolid() && level.sites[index].isInMap() &&
            level.map->parts[level.sites[index].part].source != noIndex)
            used.insert(locationAt(*level.map, level.sites[index]).file);
    used.erase(0); // The map itself.
    std::set<std::filesystem::path> tilesets;
    for (const Index file : used)
        tilesets.insert(realPath(level.map->files[file]));
    return tilesets;
}

/// The nearest folder, from `folder` up, that holds `tileset` too. If that is so far up that it may hold more
/// than the game, returns `folder`.
std::filesystem::path folderAround(const std::filesystem::path& folder,
                                   const std::filesystem::path& tileset) {
    std::filesystem::path around = folder;
    for (std::size_t level = 0; level <= limits::projectLevels && !isTop(around); ++level) {
        if (isInside(tileset, around))
            return around;
        around = around.parent_path();
    }
    return folder;
}

} // namespace

TileSharers sharersOfTiles(std::span<const Level> levels,
                           const std::function<LevelRules(LevelRules)>& rulesFor, const Progress& progress) {
    namespace fs = std::filesystem;
    std::set<fs::path> seen;
    std::set<fs::path> tilesets;
    std::set<fs::path> folders;
    for (const Level& level : levels) {
        if (!level.map)
            continue;
        const fs::path& file = level.map->files[0];
        seen.insert(realPath(file));
        const fs::path folder = realPath(rulesPathFor(file)).parent_path();
        for (const fs::path& tileset : tilesetsWithSolidsIn(level)) {
            tilesets.insert(tileset);
            folders.insert(folderAround(folder, tileset));
        }
    }
    TileSharers sharers;
    const auto take = [&](const OpenedFile& file) {
        const TileMap& map = file.map->model;
        const auto isShared = [&](const fs::path& path) { return tilesets.contains(realPath(path)); };
        if (std::ranges::none_of(map.files, isShared) || !seen.insert(realPath(map.files[0])).second)
            return true;
        const LevelRules own = findRules(map.files[0]).rules;
        sharers.levels.push_back(levelOf(tiled::modelOf(file.map), withGuess(own, map)));
        if (const LevelRules given = rulesFor(own); given != own)
            sharers.levels.push_back(levelOf(tiled::modelOf(file.map), withGuess(given, map)));
        return true;
    };
    const auto noteUnreadable = [&](const fs::path& path, const Error& error) {
        // Most JSON files are no maps, and one that lists a game's assets may name a tileset too.
        std::error_code unknown;
        const std::string bytes = fs::file_size(path, unknown) <= limits::fileBytes ? readFile(path) : "";
        for (const fs::path& tileset : tilesets)
            if (bytes.find("firstgid") != std::string::npos &&
                bytes.find(pathText(tileset.filename())) != std::string::npos)
                sharers.unreadable.emplace(tileset, error.what());
    };
    for (const fs::path& folder : folders)
        forEachLevelIn({folder, LevelSearch::Depth::Everywhere}, progress, take, noteUnreadable);
    return sharers;
}

} // namespace carom
