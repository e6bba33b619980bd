#include "files/file_reading.h"

#include "formats/game_files.h"
#include "formats/scene_files.h"
#include "formats/tiled/map.h"
#include "formats/tiled/tiled.h"
#include "strings/strings.h"

#include <QCryptographicHash>
#include <QFileInfo>

namespace carom {
namespace {

constexpr QCryptographicHash::Algorithm digestKind = QCryptographicHash::Sha1;

/// Loads the rules and the images of an opened file. For a map, it also builds the scene, and reads its game.
OpenLevel levelIn(OpenedFile& file, const std::filesystem::path& path, const Inheritance& inherited,
                  const Progress& progress) {
    OpenLevel level{.rulesFile = rulesFor(path, file.loaded.warnings)};
    level.state.rules = inherited.rules.value_or(level.rulesFile.rules);
    if (file.map) {
        GameSource source{path, level.gamePath = inherited.gamePath, level.rulesFile};
        source.rulesFile.rules = level.state.rules;
        level.game = readGame(
            source, {.progress = progress, .earlier = inherited.game, .opened = tiled::modelOf(file.map)});
        if (!source.named.empty() && !level.rulesFile.bytes && level.rulesFile.failure.empty())
            level.rulesFile.path = folderOf(*level.game, source.named) / rulesFileName;
        file.loaded.scene = level.map.emplace(tiled::modelOf(file.map), level.game->hintsFor(path))
                                .open(level.state.rules, level.sites, progress);
        level.art = tiled::readArt(file.map, level.images);
    }
    for (const ReferenceImage& image : file.loaded.scene.settings.images)
        level.images.load(pathOf(image.file));
    std::ranges::move(level.images.takeNotes(), std::back_inserter(file.loaded.warnings));
    return level;
}

/// Reads the game that a path stands for into `inherited`, and returns the map to open first: one with the
/// player's start if there is any, and of those the nearest to the top with the most doors.
std::filesystem::path firstMapOf(const std::filesystem::path& path, Inheritance& inherited,
                                 const Progress& progress) {
    RulesFinder rules;
    inherited.gamePath = path;
    inherited.game = readGame(mapsNamedBy(path, rules),
                              {[&](const std::filesystem::path& map) { return rules.rulesOf(map).rules; },
                               progress, inherited.game});
    const Game& game = *inherited.game;
    return std::ranges::max(game.maps(), {},
                            [&](const auto& map) {
                                return std::tuple(map->failure.empty(), game.hasWalls(*map), map->hasStart,
                                                  -std::distance(map->file.begin(), map->file.end()),
                                                  game.doorsOf(*game.find(map->file)).size());
                            })
        ->file;
}

} // namespace

QByteArray digestOf(std::string_view bytes) {
    return QCryptographicHash::hash(
        QByteArray::fromRawData(bytes.data(), static_cast<qsizetype>(bytes.size())), digestKind);
}

QByteArray digestOnDisk(const QString& path) {
    QFile file(path);
    QCryptographicHash hash(digestKind);
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) && hash.addData(&file) ? hash.result()
                                                                                             : QByteArray();
}

RulesFile rulesFor(const std::filesystem::path& level, std::vector<std::string>& warnings) {
    try {
        return findRules(level);
    } catch (const Error& error) {
        warnings.insert(warnings.begin(), concat(error.what(), "; these rules are not used"));
        return {.path = rulesPathFor(level), .failure = error.what()};
    }
}

ReadDocument readDocument(const QString& path, Inheritance inherited, const Progress& progress) {
    std::filesystem::path whole = spelledPath(toPath(QFileInfo(path).absoluteFilePath()));
    if (namesGame(whole))
        whole = firstMapOf(whole, inherited, progress);
    ReadDocument file;
    file.path = fromPath(whole);
    // The digest is taken before the read, so that a change during the read is noticed afterwards.
    file.digest = digestOnDisk(file.path);
    const Progress part = [&](double done) { progress(0.7 * done); };
    file.opened = openLevel(whole, part);
    file.level = levelIn(file.opened, whole, inherited, part);
    const Scene& scene = file.opened.loaded.scene;
    file.shown.emplace(scene, inherited.gap.value_or(usualGap(scene.settings)));
    return file;
}

} // namespace carom
