#include "formats/scene_files.h"

#include "formats/tiled/map.h"
#include "formats/tiled/tiled.h"
#include "io/files.h"
#include "io/json.h"

#include <QMimeDatabase>

namespace carom {
namespace {

bool isMarkOfTiled(const json::Value& member) {
    constexpr std::array<std::string_view, 6> keys{"tilewidth", "orientation", "object",
                                                   "maps",      "patterns",    "folders"};
    return isAmong(member.key, keys);
}

void refusePicture(const QByteArray& start, const std::filesystem::path& path) {
    if (const QString type = QMimeDatabase().mimeTypeForData(start).name(); type.startsWith("image/"))
        throw fileError(path, "this is a picture (", type.toStdString(), "), not a scene or a Tiled map");
}

} // namespace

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
        return std::nullopt; // Whichever reader gets the file reports the syntax error.
    }
}

OpenedFile openLevel(const std::filesystem::path& path, const Progress& progress) {
    std::string bytes = readFile(path);
    const QByteArray start = QByteArray::fromStdString(bytes.substr(0, 4096));
    try {
        const auto readScene = usualFormat(Content::Scene).read;
        const auto readTiled = usualFormat(Content::Map).read;
        const Format* named =
            formatNamed(path, {Content::Scene, Content::Map, Content::TiledPart, Content::Game});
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
    const std::filesystem::path folder = wholePath(path).parent_path();
    for (ReferenceImage& image : moved.settings.images)
        image.file = pathToStore(folder, pathOf(image.file));
    return formatScene(moved);
}

} // namespace carom
