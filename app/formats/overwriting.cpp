#include "formats/overwriting.h"

#include "formats/run_csv.h"
#include "formats/scene_files.h"
#include "formats/tiled/tiled.h"
#include "io/files.h"
#include "io/scene_format.h"
#include "scene/limits.h"
#include "strings/strings.h"
#include "system/files.h"

#include <QFile>
#include <QMimeDatabase>

namespace carom {
namespace {

bool isSceneFile(const std::filesystem::path& path, const QByteArray& start) {
    if (start.contains(concat("\"", sceneFormatName, "\"").c_str()) && start.contains("\"shapes\""))
        return true;
    try {
        // Another program's JSON may have "shapes" too, but then it has keys that mean nothing to a scene.
        return !loadScene(path).hadIdleKeys ||
               pathText(path.extension()) == usualFormat(Content::Scene).extension;
    } catch (const Error&) {
        return false;
    }
}

/// If the file is not of the kind that `format` writes, returns that kind in the user's words, such as "a
/// trace". Otherwise empty.
std::optional<std::string> unmetKind(const Format& format, const std::filesystem::path& path) {
    QFile file(fromPath(path));
    if (!file.open(QIODevice::ReadOnly))
        throw fileError(path, "it cannot be read, so there is no telling what replacing it would lose");
    const QByteArray start = file.read(4096);
    const auto unless = [](bool holds, const std::string& kind) {
        return holds ? std::nullopt : std::optional(kind);
    };
    switch (format.content) {
    case Content::Scene:
        return unless(isSceneFile(path, start), "a scene that can be read");
    case Content::Map:
        return unless(tiled::cellSizeOf(path).has_value(), "a Tiled map");
    case Content::Trace:
        return unless(beginsAsRunFile(start.toStdString(), format.content), "a trace");
    case Content::Events:
        return unless(beginsAsRunFile(start.toStdString(), format.content), "a list of events");
    case Content::Impacts:
        return unless(beginsAsRunFile(start.toStdString(), format.content), "a list of impacts");
    default:
        const QMimeDatabase types;
        return unless(types.mimeTypeForData(start).inherits(
                          types
                              .mimeTypeForFile(QString::fromStdString(concat("a", format.extension)),
                                               QMimeDatabase::MatchExtension)
                              .name()),
                      concat("a ", format.extension, " file"));
    }
}

} // namespace

bool holdsAnything(const std::filesystem::path& path) {
    std::error_code absent;
    return !os::descriptorAt(path) && std::filesystem::is_regular_file(path, absent) &&
           !std::filesystem::is_empty(path, absent);
}

void protectMap(const MapFiles& mapFiles, const std::filesystem::path& target) {
    for (const auto* files : {&mapFiles.sources, &mapFiles.images})
        for (const std::filesystem::path& file : *files)
            if (std::error_code absent; std::filesystem::equivalent(file, target, absent))
                throw fileError(
                    target,
                    "this is part of the Tiled map that was opened, which an export never overwrites");
}

void protectTiledFile(const std::filesystem::path& target) {
    if (std::error_code absent; !std::filesystem::is_regular_file(target, absent) ||
                                std::filesystem::file_size(target, absent) > limits::fileBytes)
        return;
    const std::string bytes = readFile(target);
    // A map that does not parse, as after a merge conflict, is protected too. An SVG file is XML, but not
    // Tiled's.
    const bool isSvg = bytes.substr(0, 4096).find("<svg") != std::string::npos;
    if (isSvg || !isTiled(bytes, target).value_or(bytes.find("tilewidth") != std::string::npos))
        return;

    if (!formatNamed(target, {Content::Map}))
        throw fileError(target, "this is a file of Tiled's, and all of it would be lost");
    std::string loss;
    try {
        loss = tiled::whatAnExportWouldLose(bytes, target);
    } catch (const Error&) {
        throw fileError(target,
                        "this map cannot be read, so there is no telling what replacing it would lose");
    }
    if (!loss.empty())
        throw fileError(target, "an export holds only shapes, so this map's ", loss, " would be lost");
}

void protectOtherKinds(const Format& format, const std::filesystem::path& target) {
    if (!holdsAnything(target))
        return;
    const std::optional<std::string> kind = unmetKind(format, target);
    if (kind || format.content == Content::Map)
        protectTiledFile(target); // Its error is better, since it names what would be lost.
    if (kind)
        throw fileError(target, "this is not ", *kind, ", so it is not replaced");
}

} // namespace carom
