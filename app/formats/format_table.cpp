#include "formats/pictures.h"
#include "formats/run_csv.h"
#include "formats/scene_files.h"
#include "formats/table_csv.h"
#include "formats/tiled/tiled.h"
#include "io/files.h"
#include "io/scene_format.h"
#include "strings/strings.h"

namespace carom {
namespace {

using Path = std::filesystem::path;

OpenedFile readScene(std::string bytes, const Path& path, const Progress& progress) {
    OpenedFile file;
    file.loaded = parseScene(std::move(bytes), pathText(path), progress, &file.shapeLines);
    for (ReferenceImage& image : file.loaded.scene.settings.images)
        image.file = pathText(wholePath(storedPath(path.parent_path(), image.file)));
    return file;
}

void writeScene(const ExportJob& job, const Path& path) {
    writeFile(path, formatSceneFor(job.scene, path));
}

void writeReplay(const ExportJob& job, const Path& path) {
    writeFile(path, formatSceneFor(withLooksOf(replayOf(job.history), job.scene), path));
}

/// A map keeps the grid of the one that it replaces.
template <auto format>
void writeMap(const ExportJob& job, const Path& path) {
    writeFile(path, format(job.scene, tiled::cellSizeOf(path).value_or(tiled::usualCell)));
}

template <auto file>
void writeCsv(const ExportJob& job, const Path& path) {
    RunFiles files;
    files.*file = path;
    files.axes = axesOf(job.scene.settings);
    recordRun(job.history, job.seconds, job.scene.settings.simulation.fps, files, job.progress);
}

/// Every format. For each content, the usual format comes first.
const std::vector<Format> allFormats{
    {Content::Scene, sceneExtension, writeScene, readScene},
    {Content::Scene, ".json", writeScene, readScene},
    {Content::Map, ".tmx", writeMap<tiled::formatTmx>, tiled::readMap},
    {Content::Map, ".tmj", writeMap<tiled::formatTmj>, tiled::readMap},
    // The reader throws an Error that says what to open instead.
    {Content::TiledPart, ".tsx", nullptr, tiled::readMap},
    {Content::TiledPart, ".tsj", nullptr, tiled::readMap},
    {Content::TiledPart, ".tx", nullptr, tiled::readMap},
    {Content::TiledPart, ".tj", nullptr, tiled::readMap},
    {Content::Game, ".world", nullptr, tiled::readMap},
    {Content::Game, ".tiled-project", nullptr, tiled::readMap},
    {Content::Picture, ".png", writePng},
    {Content::Picture, ".svg", writeSvg},
    {Content::Film, ".gif", [](const ExportJob& job, const Path& path) { writeFilm(job, path, gifCodec); }},
    {Content::Film, ".mp4", [](const ExportJob& job, const Path& path) { writeFilm(job, path, mp4Codec); }},
    {Content::Film, ".png", writePngFrames},
    {Content::Trace, ".csv", writeCsv<&RunFiles::trace>},
    {Content::Events, ".csv", writeCsv<&RunFiles::events>},
    {Content::Impacts, ".csv", writeCsv<&RunFiles::impacts>},
    {Content::Table, ".csv", writeTableCsv},
    {Content::Plot, ".png", [](const ExportJob& job, const Path& path) { savePng(job.plotPicture, path); }},
    {Content::Plot, ".csv", [](const ExportJob& job, const Path& path) { writePlotCsv(*job.plot, path); }},
    {Content::Replay, sceneExtension, writeReplay},
};

bool holds(const Format& format, Contents contents) {
    return std::find(contents.begin(), contents.end(), format.content) != contents.end();
}

} // namespace

const Format& usualFormat(Content content) {
    return *std::find_if(allFormats.begin(), allFormats.end(),
                         [&](const Format& format) { return format.content == content; });
}

const Format* formatNamed(const Path& path, Contents contents) {
    for (const Format& format : allFormats)
        if (holds(format, contents) && format.extension == extensionOf(path))
            return &format;
    return nullptr;
}

const Format& requireFormat(const Path& path, Contents contents, std::string_view complaint) {
    if (const Format* format = formatNamed(path, contents); format && format->write)
        return *format;
    throw fileError(path, complaint, listOfChoices(extensionsOf(contents)));
}

std::vector<std::string_view> extensionsOf(Contents contents, bool toOpen) {
    std::vector<std::string_view> extensions;
    for (const Format& format : allFormats)
        if (holds(format, contents) && (toOpen ? format.read != nullptr : format.write != nullptr) &&
            !isAmong(format.extension, extensions))
            extensions.push_back(format.extension);
    return extensions;
}

std::string extensionOf(const std::filesystem::path& path) {
    return fromPath(path.extension()).toLower().toStdString();
}

} // namespace carom
