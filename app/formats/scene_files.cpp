#include "formats/scene_files.h"

#include "formats/tiled/map.h"
#include "formats/tiled/tiled.h"
#include "io/files.h"
#include "io/json.h"
#include "scene/limits.h"

#include <QMimeDatabase>

namespace carom {
namespace {

bool isMarkOfTiled(const json::Value& member) {
    constexpr std::array<std::string_view, 6> keys{"tilewidth", "orientation", "object",
                                                   "maps",      "patterns",    "folders"};
    return isAmong(member.key, keys);
}

/// True for XML, and for JSON with Tiled's keys at its top level. False for JSON with "shapes". Nothing for
/// anything else, or if it does not parse.
std::optional<bool> isTiled(const std::string& bytes, const std::filesystem::path& path) {
    // This spares parsing a large scene twice.
    if (bytes.substr(0, 4096).find("\"shapes\"") != std::string::npos && extensionOf(path) == sceneExtension)
        return false;
    if (tiled::isXml(bytes))
        return true;
    try {
        const json::Document document(bytes, "shapes", [](const json::Value&, double) {});
        std::optional<bool> marked;
        for (const json::Value& member : document.root()) {
            if (equalIgnoringCase(member.key, "shapes"))
                return false;
            marked = isMarkOfTiled(member) ? true : marked;
        }
        return marked;
    } catch (const json::LineError&) {
        return std::nullopt; // Whichever reader gets it reports the fault.
    }
}

void refusePicture(const QByteArray& start, const std::filesystem::path& path) {
    if (const QString type = QMimeDatabase().mimeTypeForData(start).name(); type.startsWith("image/"))
        throw fileError(path, "this is a picture (", type.toStdString(), "), not a scene or a Tiled map");
}

} // namespace

OpenedFile openLevel(const std::filesystem::path& path, const Progress& progress) {
    std::string bytes = readFile(path);
    const QByteArray start = QByteArray::fromStdString(bytes.substr(0, 4096));
    try {
        const auto readScene = usualFormat(Content::Scene).read;
        const auto readTiled = usualFormat(Content::Map).read;
        const Format* named = formatNamed(path, {Content::Scene, Content::Map, Content::TiledPart});
        auto read = named && named->read ? named->read : readScene;
        // Scenes and Tiled's files can both be named .json, so between these two the bytes count for more.
        if (read == readScene || read == readTiled)
            read = isTiled(bytes, path).value_or(read == readTiled) ? readTiled : readScene;
        return read(std::move(bytes), path, progress);
    } catch (const Error&) {
        refusePicture(start, path);
        throw;
    }
}

std::string formatSceneFor(const Scene& scene, const std::filesystem::path& path) {
    if (scene.settings.images.empty())
        return formatScene(scene);
    Scene moved = scene;
    const std::filesystem::path folder = std::filesystem::absolute(path).lexically_normal().parent_path();
    for (ReferenceImage& image : moved.settings.images)
        image.file = std::filesystem::path(image.file).lexically_proximate(folder);
    return formatScene(moved);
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

} // namespace carom
