#include "cli/commands.h"
#include "cli/terminal.h"
#include "formats/format.h"

#include <QGuiApplication>

namespace carom::cli {

int render(const RenderArguments& arguments) {
    const Format& format =
        arguments.everyFrame ? requireFormat(arguments.output, {Content::Film}, "a film's name must end in ")
                             : requireFormat(arguments.output, {Content::Picture, Content::Film});
    if (arguments.slow && format.content != Content::Film)
        throw Error("--slow is for films, and this is a picture");
    const auto scene = std::make_shared<const Scene>(loadAndWarn(arguments.input, {arguments.output}).scene);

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

    constexpr std::array usual{Overlay::Shapes, Overlay::Findings, Overlay::Grid, Overlay::Notes};
    const Options options = withViewOf(showingOnly({}, usual), *scene);
    const ExportJob job{.scene = *scene,
                        .progress = showProgress,
                        .history = Timeline::historyOf(scene),
                        .seconds = arguments.time.value_or(format.content == Content::Film ? 5 : 0),
                        .slowMotion = arguments.slow.value_or(1),
                        .gap = arguments.gap.value_or(0),
                        .options = arguments.show ? showingOnly(options, *arguments.show) : options,
                        .dark = arguments.dark,
                        .framing = {.size = static_cast<int>(arguments.size.value_or(Framing{}.size)),
                                    .scale = arguments.scale}};
    format.write(job, arguments.output);
    return exitFine;
}

} // namespace carom::cli
