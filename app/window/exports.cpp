#include "window/exports.h"

#include "formats/pictures.h"
#include "formats/run_csv.h"
#include "formats/scene_files.h"
#include "strings/strings.h"
#include "window/dialogs.h"

#include <QGuiApplication>

namespace carom {
namespace {

class Exports {
    Q_DECLARE_TR_FUNCTIONS(Exports)
public:
    static QString title(Export kind) {
        return QStringList{tr("Export Picture"), tr("Export Film"), tr("Export Tiled Map"),
                           tr("Export Trace"), tr("Export Events")}[static_cast<int>(kind)];
    }

    static QString filter(Export kind) {
        const std::array filters{"PNG (*.png);;SVG (*.svg)", "GIF (*.gif);;MP4 (*.mp4);;PNG (*.png)",
                                 "TMX (*.tmx);;TMJ (*.tmj)", "CSV (*.csv)", "CSV (*.csv)"};
        return filters[static_cast<std::size_t>(kind)];
    }

    static void run(Editor& editor, Export kind) {
        editor.playback.setPlaying(false);
        std::array length{AskedNumber{tr("Seconds from the scene's start"),
                                      editor.playback.time() > 0 ? editor.playback.time() : 10}};
        if (kind != Export::Picture && kind != Export::Map && !askNumbers(title(kind), length))
            return;
        const QString path = editor.file.choosePath(title(kind), filter(kind));
        if (path.isEmpty())
            return;
        try {
            write(editor, kind, length[0].value, toPath(path));
        } catch (const std::exception& error) {
            showFailure(tr("Nothing was exported."), error.what());
        }
    }

private:
    static void write(Editor& editor, Export kind, double seconds, const std::filesystem::path& path) {
        const Document& document = editor.document;
        const PictureStyle style{editor.preferences.options(),
                                 &Theme::matching(QGuiApplication::palette()) == &Theme::dark()};
        if (kind == Export::Picture)
            return writePicture(document.settings(), document.shown(), style, path);
        if (kind == Export::Map)
            return saveFile(document.scene(), path);
        runWithProgress(title(kind), [&, scene = document.scene(),
                                      gap = document.shown().gap()](const Progress& progress) {
            if (kind == Export::Film)
                return writeFilm(scene, gap, seconds, style, path, progress);
            RunFiles files;
            (kind == Export::Trace ? files.trace : files.events) = path;
            Simulation simulation(scene);
            recordRun(simulation, scene, seconds, files, progress);
        });
    }
};

} // namespace

void exportAs(Editor& editor, Export kind) {
    Exports::run(editor, kind);
}

} // namespace carom
