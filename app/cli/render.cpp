#include "cli/commands.h"
#include "cli/terminal.h"
#include "formats/format.h"
#include "formats/run_csv.h"

#include <QGuiApplication>

namespace carom::cli {

int render(const RenderArguments& arguments) {
    const Format& format =
        arguments.everyFrame ? requireFormat(arguments.output, {Content::Film}, "a film's name must end in ")
                             : requireFormat(arguments.output, {Content::Picture, Content::Film});
    const Scene scene = loadAndWarn(arguments.input, {arguments.output}).scene;

    // Text needs an application, but no display. Qt's remarks about its surroundings are no news to the user.
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qInstallMessageHandler([](QtMsgType type, const QMessageLogContext&, const QString& text) {
        if (type == QtFatalMsg)
            printError(text.toStdString());
    });
    int argc = 1;
    std::string name = "carom";
    std::array<char*, 2> argv{name.data(), nullptr};
    const QGuiApplication application(argc, argv.data());

    ExportJob job{.scene = scene,
                  .progress = showProgress,
                  .seconds = arguments.time.value_or(format.content == Content::Film ? 5 : 0),
                  .gap = arguments.gap.value_or(0),
                  .dark = arguments.dark};
    job.size = static_cast<int>(arguments.size.value_or(job.size));
    std::optional<ShownScene> shown;
    if (format.content == Content::Picture)
        job.shown = &shown.emplace(scene, job.gap);
    if (shown && job.seconds > 0) {
        Simulation simulation(scene);
        runTo(simulation, job.seconds, job.seconds, showProgress);
        shown->showRun(motionsOf(simulation.balls()), false);
    }
    format.write(job, arguments.output);
    return exitFine;
}

} // namespace carom::cli
