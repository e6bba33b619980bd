#include "strings/strings.h"
#include "window/action_kit.h"
#include "window/dialogs.h"

#include <QGuiApplication>

namespace carom {

void exportAs(Editor& editor, Content content, const QString& title) {
    editor.playback.setPlaying(false);
    const bool isOfRun = content != Content::Picture && content != Content::Map;
    std::array length{AskedNumber{Ui::tr("Seconds from the scene's start"),
                                  editor.playback.time() > 0 ? editor.playback.time() : 10}};
    if (isOfRun && !askNumbers(title, length))
        return;
    const std::filesystem::path path = toPath(editor.file.choosePath(title, content));
    if (path.empty())
        return;
    try {
        const Format& format = requireFormat(path, {content});
        const Document& document = editor.document;
        // A run is written on another thread, from a copy.
        const Scene copy = isOfRun ? document.scene() : Scene{};
        ExportJob job{.scene = isOfRun ? copy : document.scene(),
                      .seconds = length[0].value,
                      .shown = isOfRun ? nullptr : &document.shown(),
                      .gap = document.shown().gap(),
                      .options = editor.preferences.options(),
                      .dark = &Theme::matching(QGuiApplication::palette()) == &Theme::dark()};
        if (!isOfRun)
            return format.write(job, path);
        runWithProgress(title, [&](const Progress& progress) {
            job.progress = progress;
            format.write(job, path);
        });
    } catch (const std::exception& error) {
        showFailure(Ui::tr("Nothing was exported."), error.what());
    }
}

} // namespace carom
