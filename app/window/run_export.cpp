#include "window/run_export.h"

#include "document/strings.h"
#include "formats/run_csv.h"
#include "window/dialogs.h"

namespace carom {
namespace {

struct RunExport {
    Q_DECLARE_TR_FUNCTIONS(RunExport)
};

} // namespace

void exportRun(Editor& editor, RunRecord record) {
    editor.playback.setPlaying(false);
    const QString title =
        record == RunRecord::Trace ? RunExport::tr("Export Trace") : RunExport::tr("Export Events");
    std::array length{AskedNumber{RunExport::tr("Seconds from the scene's start"),
                                  editor.playback.time() > 0 ? editor.playback.time() : 10}};
    const QString path = askNumbers(title, length)
                             ? editor.file.choosePath(title, RunExport::tr("CSV (*.csv)"), "csv")
                             : QString();
    if (path.isEmpty())
        return;
    RunFiles files;
    (record == RunRecord::Trace ? files.trace : files.events) = toPath(path);
    try {
        runWithProgress(title, [&, scene = editor.document.scene()](const Progress& progress) {
            Simulation simulation(scene);
            recordRun(simulation, scene, length[0].value, files, progress);
        });
    } catch (const std::exception& error) {
        showFailure(RunExport::tr("The run was not exported."), error.what());
    }
}

} // namespace carom
