#include "formats/scene_files.h"

#include "io/encoding.h"
#include "io/files.h"
#include "io/json.h"
#include "text/text.h"

#include <QString>

namespace carom {
namespace {

/// XML, or JSON with the marks of Tiled at its top level and no shapes. A file that is neither, or is
/// broken, goes by its extension.
bool isTiled(const std::string& bytes, const std::string& extension) {
    try {
        // A large scene is told at a glance.
        if (bytes.substr(0, 4096).find("\"shapes\"") != std::string::npos && extension == ".carom")
            return false;
        std::string text = decodeText(bytes);
        if (const std::size_t first = text.find_first_not_of(" \t\r\n");
            first != std::string::npos && text[first] == '<')
            return true;
        const json::Document document(std::move(text), "shapes", [](const json::Value&, double) {});
        bool marked = false;
        for (const json::Value& member : document.root()) {
            if (equalIgnoringCase(member.key, "shapes"))
                return false;
            marked = marked || equalIgnoringCase(member.key, "tilewidth") ||
                     equalIgnoringCase(member.key, "orientation");
        }
        if (marked)
            return true;
    } catch (const json::LineError&) {
        // Whichever reader gets it reports the fault.
    }
    return extension == ".tmx" || extension == ".tmj";
}

} // namespace

std::string extensionOf(const std::filesystem::path& path) {
    return QString::fromStdString(toUtf8(path.extension())).toLower().toStdString();
}

OpenedFile openFile(const std::filesystem::path& path, const Progress& progress) {
    std::string bytes = readFile(path);
    if (isTiled(bytes, extensionOf(path)))
        return tiled::readMap(std::move(bytes), path, progress);
    return {parseScene(std::move(bytes), toUtf8(path), progress)};
}

void saveFile(const Scene& scene, const std::filesystem::path& path) {
    const std::string extension = extensionOf(path);
    writeFile(path, extension == ".tmx"   ? tiled::formatTmx(scene)
                    : extension == ".tmj" ? tiled::formatTmj(scene)
                                          : formatScene(scene));
}

void protectMap(const MapFiles& mapFiles, const std::filesystem::path& target) {
    for (const auto* files : {&mapFiles.sources, &mapFiles.images})
        for (const std::filesystem::path& file : *files)
            if (std::error_code absent; std::filesystem::equivalent(file, target, absent))
                throw Error(printable(toUtf8(target)) +
                            ": this is part of the Tiled map that was opened, which Carom never overwrites");
}

} // namespace carom
