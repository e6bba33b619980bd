#include "cli/commands.h"
#include "cli/input.h"
#include "cli/terminal.h"
#include "formats/pictures.h"
#include "formats/run_csv.h"
#include "formats/scene_files.h"
#include "io/files.h"

#include <QGuiApplication>

namespace carom::cli {

int render(const RenderArguments& arguments) {
    const std::filesystem::path output = arguments.output;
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

    PictureStyle style{.dark = arguments.dark};
    style.size = static_cast<int>(arguments.size.value_or(style.size));
    const double gap = arguments.gap.value_or(0);
    if (arguments.everyFrame || extensionOf(output) == ".gif" || extensionOf(output) == ".mp4") {
        writeFilm(scene, gap, arguments.time.value_or(5), style, output, showProgress);
        return exitFine;
    }
    ShownScene shown(scene, gap);
    if (const double time = arguments.time.value_or(0); time > 0) {
        Simulation simulation(scene);
        runTo(simulation, time, time, showProgress);
        shown.showRun(motionsOf(simulation.balls()), false);
    }
    writePicture(scene.settings, shown, style, output);
    return exitFine;
}

} // namespace carom::cli
