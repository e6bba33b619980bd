#include "formats/game_levels.h"

#include "formats/scene_files.h"
#include "io/files.h"
#include "level/level_rules.h"
#include "scene/limits.h"

#include <deque>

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

} // namespace carom
