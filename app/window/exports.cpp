#include "window/exports.h"

#include "dialogs/dialogs.h"
#include "drawing/overlays.h"
#include "io/files.h"
#include "strings/strings.h"

#include <QCheckBox>
#include <QGuiApplication>

namespace carom {
namespace {

/// Asks for a file, lets `complete` fill in the job, and writes it on another thread.
void chooseAndWrite(Editor& editor, Content content, const QString& title,
                    const std::function<void(ExportJob&)>& complete) {
    const std::filesystem::path path = toPath(editor.file.choosePath(title, content));
    if (path.empty())
        return;
    try {
        const Format& format = requireFormat(path, {content});
        // Nothing changes the saved scene while a modal dialog is up.
        ExportJob job{editor.document.saved()};
        complete(job);
        runWithProgress(title, [&](const Progress& progress) {
            job.progress = progress;
            if (content != Content::Map && content != Content::Plot)
                job.history = job.frame ? *job.frame->history
                                        : Timeline::historyOf(std::make_shared<const Scene>(job.scene));
            format.write(job, path);
        });
    } catch (const std::exception& error) {
        showFailure(Ui::tr("Nothing was exported."), toQt(messageOf(error)));
    }
}

} // namespace

void exportAs(Editor& editor, const Camera& camera, Content content, const QString& title) {
    editor.playback.setPlaying(false);
    if (content == Content::Replay && editor.playback.frame() && editor.playback.frame()->history->hasEdits())
        return showFailure(
            Ui::tr("This run cannot be exported as a replay."),
            Ui::tr("A replay holds only keys and drags, and the scene was edited or a shape was thrown or "
                   "placed in this "
                   "run. Undo that, or reset and play again. A film or a trace can be made of any run."));
    const bool isFilm = content == Content::Film;
    const bool isDrawn = isFilm || content == Content::Picture;
    const double played = editor.playback.frame() ? editor.playback.frame()->latest : 0;
    AskedNumber from{Ui::tr("From"), 0, "s", 0, limits::runSeconds};
    AskedNumber to{Ui::tr("Up to"), played > 0 ? played : 10, "s", 0, limits::runSeconds};
    AskedNumber slow{Ui::tr("Slow motion"), 1, "×", 1 / limits::slowMotion, limits::slowMotion};
    AskedNumber size{Ui::tr("Longer side"), isFilm ? 1280.0 : 1920.0, "px", 64, limits::pictureSide};
    AskedNumber interval{Ui::tr("A row every"), 0.05, "s", limits::shortestSpan, limits::runSeconds};
    bool whole = false;
    if (isDrawn) {
        auto* box = new QCheckBox(Ui::tr("The whole scene, and not just what is in view"));
        QObject::connect(box, &QCheckBox::toggled, [&](bool on) { whole = on; });
        if (!askNumbers(title, isFilm ? QList{&from, &to, &slow, &size} : QList{&size}, {}, box))
            return;
    } else if (content != Content::Map && content != Content::Replay &&
               !askNumbers(title, content == Content::Table ? QList{&to, &interval} : QList{&to})) {
        return;
    }

    std::optional<Frame> frame;
    chooseAndWrite(editor, content, title, [&](ExportJob& job) {
        const Document& document = editor.document;
        if (content == Content::Map)
            return;

        job.from = from.value;
        job.seconds = content == Content::Picture ? 0 : to.value;
        job.slowMotion = slow.value;
        job.interval = interval.value;
        job.frame = editor.playback.frame() ? &frame.emplace(*editor.playback.frame()) : nullptr;
        job.selected = listOf(document.selection().shapes(),
                              [&](Index shape) { return document.scene().shapes[shape].id; });
        job.gap = document.shown().gap();
        job.options = editor.preferences.options();
        job.level = editor.lint.view();
        if (document.run().isInPast())
            job.level.report = nullptr; // The report is of the past scene, and the saved one is exported.

        job.dark = Theme::isDark(QGuiApplication::palette());
        job.framing = {static_cast<int>(size.value), camera};
        if (whole) {
            // Lines and text keep the share of the picture that they have on the screen.
            const Box all =
                grown(merged(merged(job.scene.settings.world.box(), boundsOfNotes(job.scene.settings)),
                             document.shown().isInRun() ? emptyBox : document.shown().extent()),
                      longerSide(job.scene.settings.world.box()) / 40);
            const double zoom = std::max(camera.size.x, camera.size.y) / longerSide(all);
            job.framing.camera = {centreOf(all), zoom, sizeOf(all) * zoom};
        }
    });
}

void exportPlot(Editor& editor, const Plot& plot, const QImage& picture) {
    chooseAndWrite(editor, Content::Plot, Ui::tr("Export Plot"), [&](ExportJob& job) {
        job.plot = &plot;
        job.plotPicture = picture;
    });
}

} // namespace carom
