#include "formats/game_files.h"

#include "formats/game_levels.h"
#include "formats/scene_files.h"
#include "formats/tiled/map.h"
#include "formats/tiled/project.h"
#include "io/files.h"
#include "scene/limits.h"
#include "strings/strings.h"

#include <QFile>

#include <mutex>
#include <set>

namespace carom {
namespace {

namespace fs = std::filesystem;

/// Whether a file is a map by its name or, since most JSON files are something else, by keys that only a map
/// has. A damaged map is a map too.
bool isMapFile(const fs::path& path) {
    if (extensionOf(path) != ".json")
        return formatNamed(path, {Content::Map}) != nullptr;
    // The editor looks through a game's folder again and again, and that may hold much other data.
    static std::mutex mutex;
    static std::map<fs::path, std::pair<ChangeTime, bool>> known;
    const std::lock_guard lock(mutex);
    const auto [entry, isNew] = known.try_emplace(wholePath(path));
    auto& [changed, isMap] = entry->second;
    if (const ChangeTime time = changeTimeOf(path); std::exchange(changed, time) == time && !isNew)
        return isMap;
    QFile file(fromPath(path));
    // The zeros go, so that UTF-16 reads as ASCII.
    const QByteArray bytes = file.size() <= qint64{limits::fileBytes} && file.open(QIODevice::ReadOnly)
                                 ? file.readAll().replace('\0', "")
                                 : "";
    isMap = bytes.contains("\"tilewidth\"") && bytes.contains("\"layers\"");
    return isMap;
}

void addMapsIn(Paths& maps, const fs::path& folder, LevelSearch::Depth depth) {
    for (const fs::path& path : levelFilesIn(folder, depth))
        if (isMapFile(path))
            maps.push_back(normalPath(path));
}

/// Sorts the maps, and drops each that repeats an earlier one.
Paths tidied(const Paths& maps) {
    std::map<fs::path, fs::path> byWholePath;
    for (const fs::path& map : listOf(maps, spelledPath))
        byWholePath.emplace(wholePath(map), map);
    if (byWholePath.size() > limits::gameMaps)
        throw fileError(maps[0].parent_path(), "the game has more than ", limits::gameMaps,
                        " maps, which is the limit");
    return listOf(byWholePath, [](const auto& entry) { return entry.second; });
}

Paths included(Paths maps, RulesFinder& rules) {
    std::erase_if(maps, [&](const fs::path& map) { return rules.excludes(map); });
    return tidied(maps);
}

std::shared_ptr<const GameMap> readGameMap(const fs::path& file, const GameReading& reading) {
    const std::optional<Index> index = reading.earlier ? reading.earlier->find(file) : std::nullopt;
    std::shared_ptr<const GameMap> known = index ? reading.earlier->maps()[*index] : nullptr;
    try {
        const LevelRules rules = reading.rulesOf(file);
        if (known && known->failure.empty() && known->rules == rules &&
            std::ranges::all_of(known->changeTimes,
                                [](const auto& one) { return changeTimeOf(one.first) == one.second; }))
            return known;
        const ChangeTime changed = changeTimeOf(file);
        std::shared_ptr<const TileMap> model = reading.opened;
        if (!model || wholePath(model->files[0]) != wholePath(file)) {
            const OpenedFile opened = openLevel(file, {});
            if (!opened.map)
                throw fileError(file, "this is not a Tiled map");
            model = tiled::modelOf(opened.map);
        }
        GameMap map = gameMapOf(file, model, rules);
        for (const fs::path& source : model->files)
            map.changeTimes.emplace_back(source, map.changeTimes.empty() ? changed : changeTimeOf(source));
        return std::make_shared<const GameMap>(std::move(map));
    } catch (const Error& error) {
        return known && known->failure == error.what()
                   ? known
                   : std::make_shared<const GameMap>(GameMap{.file = file, .failure = error.what()});
    }
}

} // namespace

const RulesFile& RulesFinder::rulesOf(const fs::path& level) {
    if (given_)
        return *given_;
    const auto known = byFolder_.find(level.parent_path());
    return known != byFolder_.end() ? known->second
                                    : byFolder_.emplace(level.parent_path(), findRules(level)).first->second;
}

std::vector<const RulesFile*> RulesFinder::filesOver(const fs::path& level) {
    if (given_)
        return {&*given_};
    std::vector<const RulesFile*> files;
    for (const RulesFile* file = &rulesOf(level); file->bytes;) {
        files.push_back(file);
        const fs::path folder = wholePath(file->path).parent_path();
        if (isTop(folder))
            break;
        file = &rulesOf(isWholePath(level) ? folder
                                           : (folder.parent_path().lexically_proximate(fs::current_path()) /
                                              folder.filename()));
    }
    return files;
}

std::optional<fs::path> RulesFinder::gameFolderOf(const fs::path& level) {
    const std::vector<const RulesFile*> files = filesOver(level);
    if (files.empty() || !isInside(wholePath(level), wholePath(files[0]->path).parent_path()))
        return std::nullopt;
    return normalPath(files[0]->path.parent_path() / ".");
}

bool RulesFinder::excludes(const fs::path& level) {
    for (const RulesFile* file : filesOver(level)) {
        if (file->rules.exclude.empty())
            continue;
        const std::string path = pathToStore(wholePath(file->path).parent_path(), level);
        for (const std::string& pattern : file->rules.exclude)
            if (const fs::path wanted = normalPath(storedPath({}, pattern));
                !pattern.empty() &&
                (matchesPattern(pathText(wanted), path) || matchesPattern(pathText(wanted / "*"), path)))
                return true;
    }
    return false;
}

bool namesGame(const fs::path& path) {
    std::error_code unknown;
    return fs::is_directory(path, unknown) || formatNamed(path, {Content::Game});
}

Paths mapsNamedBy(const fs::path& path, RulesFinder& rules) {
    Paths maps;
    if (std::error_code unknown; fs::is_directory(path, unknown)) {
        addMapsIn(maps, path, LevelSearch::Depth::Everywhere);
    } else if (extensionOf(path) == ".world") {
        maps = tiled::mapsOfWorld(readFile(path), path);
    } else {
        const Paths folders = tiled::parseProject(readFile(path), path).folders;
        for (const fs::path& folder : folders.empty() ? Paths{path.parent_path()} : folders) {
            if (!folder.empty() && !fs::is_directory(folder, unknown))
                throw fileError(path, "its folder ", inQuotes(pathText(folder)), " is missing");
            addMapsIn(maps, folder, LevelSearch::Depth::Everywhere);
        }
    }
    const bool hadAny = !maps.empty();
    maps = included(std::move(maps), rules);
    if (maps.empty())
        throw fileError(path, hadAny ? "the rules exclude all its maps" : "it has no Tiled maps");
    return maps;
}

Paths mapsAround(Paths some, RulesFinder& rules) {
    std::set<fs::path> searched;
    Paths others;
    for (const fs::path& map : some)
        if (const std::optional<fs::path> folder = rules.gameFolderOf(map);
            searched.insert(folder.value_or(map.parent_path())).second)
            addMapsIn(others, folder.value_or(map.parent_path()),
                      folder ? LevelSearch::Depth::Everywhere : LevelSearch::Depth::Folder);
    std::ranges::move(included(std::move(others), rules), std::back_inserter(some));
    return some;
}

std::shared_ptr<const Game> readGame(Paths maps, const GameReading& reading) {
    maps = tidied(maps);
    Game::Maps read;
    for (const fs::path& file : maps) {
        if (reading.progress)
            reading.progress(static_cast<double>(read.size()) / static_cast<double>(maps.size()));
        read.push_back(readGameMap(file, reading));
    }
    return reading.earlier && reading.earlier->maps() == read ? reading.earlier
                                                              : std::make_shared<const Game>(std::move(read));
}

const RulesFile& GameSource::rulesOf(const fs::path& level, RulesFinder& finder) const {
    if (wholePath(level) == wholePath(map))
        return rulesFile;
    const RulesFile& own = finder.rulesOf(level);
    return !own.bytes || own.path == rulesFile.path ? rulesFile : own;
}

std::shared_ptr<const Game> readGame(const GameSource& source, GameReading reading) {
    RulesFinder finder;
    Paths maps{source.map};
    try {
        if (!source.named.empty())
            std::ranges::move(mapsNamedBy(source.named, finder), std::back_inserter(maps));
        maps = mapsAround(maps, finder);
    } catch (const Error&) {
        // The editor tells of rules that are not valid, and the map must open all the same.
    }
    reading.rulesOf = [&](const fs::path& level) { return source.rulesOf(level, finder).rules; };
    return readGame(std::move(maps), reading);
}

fs::path folderOf(const Game& game, const fs::path& named) {
    std::error_code unknown;
    fs::path folder =
        fs::is_directory(named, unknown) ? wholePath(named) : wholePath(game.maps()[0]->file).parent_path();
    for (const auto& map : game.maps())
        while (!isInside(wholePath(map->file), folder) && !isTop(folder))
            folder = folder.parent_path();
    return folder;
}

} // namespace carom
