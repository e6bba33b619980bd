#include "formats/game_levels.h"

#include "formats/scene_files.h"
#include "io/files.h"
#include "level/level_rules.h"
#include "scene/limits.h"

#include <deque>

namespace carom {

std::vector<std::filesystem::path> levelFilesIn(const std::filesystem::path& folder,
                                                LevelSearch::Depth depth) {
    namespace fs = std::filesystem;
    using enum LevelSearch::Depth;
    std::error_code unknown;
    std::size_t count = 0;
    std::vector<fs::path> files;
    // Nearer folders come first, since a game's maps seldom lie deep.
    for (std::deque<fs::path> folders{folder.empty() ? "." : folder}; !folders.empty(); folders.pop_front())
        for (const fs::directory_entry& entry : fs::directory_iterator(folders.front(), unknown)) {
            const fs::path& path = entry.path();
            if (++count > limits::gameFiles)
                throw fileError(folder, "more than ", limits::gameFiles,
                                " files lie in this game's folder, which is the limit");
            if (const std::string name = pathText(path.filename());
                name.starts_with('.') || name == "node_modules")
                continue;
            if (depth != Folder && entry.is_directory(unknown) && !entry.is_symlink(unknown) &&
                (depth == Everywhere || !fs::exists(path / rulesFileName, unknown)))
                folders.push_back(path);
            if (formatNamed(path, {Content::Scene, Content::Map}) && entry.is_regular_file(unknown))
                files.push_back(path);
        }
    return files;
}

void forEachLevelIn(const LevelSearch& search, const Progress& progress,
                    const std::function<bool(const OpenedFile&)>& visit,
                    const std::function<void(const std::filesystem::path&, const Error&)>& unreadable) {
    for (const std::filesystem::path& path : levelFilesIn(search.folder, search.depth)) {
        std::optional<OpenedFile> opened;
        try {
            opened = openLevel(path, progress);
        } catch (const Error& error) {
            if (unreadable)
                unreadable(path, error);
            continue;
        }
        if ((opened->map ? Content::Map : Content::Scene) == search.content && !visit(*opened))
            return;
    }
}

} // namespace carom
