#include "formats/game_levels.h"

#include "formats/scene_files.h"
#include "formats/tiled/map.h"
#include "io/files.h"
#include "level/guess.h"
#include "scene/limits.h"

#include <deque>
#include <set>

namespace carom {

void forEachLevelIn(const std::filesystem::path& folder, bool goesDeep, const Progress& progress,
                    const std::function<bool(const OpenedFile&)>& visit) {
    namespace fs = std::filesystem;
    std::error_code unreadable;
    std::size_t count = 0;
    // Nearer folders come first, since a game's maps seldom lie deep.
    for (std::deque<fs::path> folders{folder.empty() ? "." : folder}; !folders.empty(); folders.pop_front())
        for (const fs::directory_entry& entry : fs::directory_iterator(folders.front(), unreadable)) {
            const fs::path& path = entry.path();
            if (++count > limits::gameFiles)
                throw fileError(folder, "more than ", limits::gameFiles,
                                " files lie under these rules, which is the limit");
            if (goesDeep && entry.is_directory(unreadable) && !entry.is_symlink(unreadable) &&
                !path.filename().string().starts_with('.') && !fs::exists(path / rulesFileName, unreadable))
                folders.push_back(path);
            if (!formatNamed(path, {Content::Scene, Content::Map}) || !entry.is_regular_file(unreadable))
                continue;
            std::optional<OpenedFile> opened;
            try {
                opened = openLevel(path, progress);
            } catch (const Error&) {
                continue; // Most JSON files are no levels.
            }
            if (!visit(*opened))
                return;
        }
}

std::vector<Level> levelsSharingTiles(std::span<const Level> levels,
                                      const std::function<LevelRules(LevelRules)>& rulesFor,
                                      const Progress& progress) {
    namespace fs = std::filesystem;
    std::set<fs::path> seen;
    std::set<fs::path> tilesets;
    std::set<fs::path> folders;
    for (const Level& level : levels) {
        if (!level.map)
            continue;
        const std::vector<fs::path>& files = level.map->files;
        seen.insert(fs::weakly_canonical(files[0]));
        std::set<Index> used;
        for (Index index = 0; index < level.colliders.size(); ++index)
            if (level.colliders[index].isSolid() && level.sites[index].isInMap() &&
                level.map->parts[level.sites[index].part].source != noIndex)
                used.insert(locationAt(*level.map, level.sites[index]).file);
        used.erase(0);
        for (const Index file : used)
            tilesets.insert(fs::weakly_canonical(files[file]));
        if (!used.empty())
            folders.insert(fs::weakly_canonical(fs::absolute(rulesPathFor(files[0]))).parent_path());
    }
    std::vector<Level> others;
    for (const fs::path& folder : folders)
        forEachLevelIn(folder, true, progress, [&](const OpenedFile& file) {
            const auto isShared = [&](const fs::path& path) {
                return tilesets.contains(fs::weakly_canonical(path));
            };
            if (const TileMap* map = file.map ? &file.map->model : nullptr;
                map && std::ranges::any_of(map->files, isShared) &&
                seen.insert(fs::weakly_canonical(map->files[0])).second)
                others.push_back(levelOf(tiled::modelOf(file.map),
                                         withGuess(rulesFor(findRules(map->files[0]).rules), *map)));
            return true;
        });
    return others;
}

} // namespace carom
