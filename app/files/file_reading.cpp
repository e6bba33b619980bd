#include "files/file_reading.h"

#include "formats/scene_files.h"
#include "formats/tiled/map.h"
#include "formats/tiled/tiled.h"
#include "strings/strings.h"

#include <QCryptographicHash>
#include <QFileInfo>

namespace carom {
namespace {

constexpr QCryptographicHash::Algorithm digestKind = QCryptographicHash::Sha1;

/// Loads the rules and the images of an opened file. For a map, it also builds the scene, by `rules` or else
/// by those on disk.
OpenLevel levelIn(OpenedFile& file, const std::filesystem::path& path, const std::optional<LevelRules>& rules,
                  const Progress& progress) {
    OpenLevel level{.rulesFile = rulesFor(path, file.loaded.warnings)};
    level.state.rules = rules.value_or(level.rulesFile.rules);
    if (file.map) {
        file.loaded.scene =
            level.map.emplace(tiled::modelOf(file.map)).open(level.state.rules, level.sites, progress);
        level.art = tiled::readArt(file.map, level.images);
    }
    for (const ReferenceImage& image : file.loaded.scene.settings.images)
        level.images.load(image.file);
    std::ranges::move(level.images.takeNotes(), std::back_inserter(file.loaded.warnings));
    return level;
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

ReadDocument readDocument(const QString& path, const std::optional<LevelRules>& rules,
                          std::optional<double> gap, const Progress& progress) {
    ReadDocument file;
    // The digest is taken before the read, so that a change during the read is noticed afterwards.
    file.digest = digestOnDisk(path);
    const std::filesystem::path whole = toPath(QFileInfo(path).absoluteFilePath());
    const Progress part = [&](double done) { progress(0.7 * done); };
    file.opened = openLevel(whole, part);
    file.level = levelIn(file.opened, whole, rules, part);
    const Scene& scene = file.opened.loaded.scene;
    file.shown.emplace(scene, gap.value_or(usualGap(scene.settings)));
    return file;
}

} // namespace carom
