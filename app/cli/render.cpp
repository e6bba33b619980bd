#include "cli/outputs.h"
#include "cli/terminal.h"
#include "formats/format.h"
#include "formats/tiled/tiled.h"
#include "system/desktop.h"

#include <QGuiApplication>

namespace carom::cli {

int render(const RenderArguments& arguments) {
    const Path& output = arguments.output;
    const Format& format = arguments.everyFrame
                               ? requireFormat(output, {Content::Film}, "a film's name must end in ")
                               : requireFormat(output, {Content::Picture, Content::Film});
    if (arguments.slow && format.content != Content::Film)
        throw Error("--slow is for films, and this is a picture");
    OpenedFile opened = loadAndWarn(arguments.input, arguments.solid);
    if (!arguments.force && !arguments.everyFrame)
        protectOutput(opened, format, arguments.output);
    const auto scene = std::make_shared<const Scene>(std::move(opened.loaded.scene));

    // Text needs an application, but no display. Qt's remarks about its surroundings are no news to the user.
    choosePlatformForPictures();
    qInstallMessageHandler([](QtMsgType type, const QMessageLogContext&, const QString& text) {
        if (type == QtFatalMsg)
            printError(text.toStdString());
    });
    int argc = 1;
    std::string name = "carom";
    std::array<char*, 2> argv{name.data(), nullptr};
    const QGuiApplication application(argc, argv.data());
    loadBundledFonts();

    constexpr std::array usual{Overlay::Shapes, Overlay::Findings, Overlay::Grid, Overlay::Notes};
    Options options = withViewOf(showingOnly({}, usual), *scene);
    // A scene shows the images that it has, but a map's art is drawn only when asked for.
    options.showArt =
        options.showArt || (!opened.map && !(scene->settings.view && scene->settings.view->show));
    options = arguments.show ? showingOnly(options, *arguments.show) : options;
    options.artOpacity = 1;
    ImageStore images;
    LevelView level;
    if (options.showArt) {
        level.art = opened.map ? tiled::readArt(opened.map, images) : nullptr;
        level.references = listOf(scene->settings.images, [&](const ReferenceImage& image) {
            return images.load(pathOf(image.file));
        });
    }
    for (const std::string& note : images.takeNotes())
        printError("note: " + note);
    const ExportJob job{.scene = *scene,
                        .progress = showProgress,
                        .history = Timeline::historyOf(scene),
                        .seconds = arguments.time.value_or(format.content == Content::Film ? 5 : 0),
                        .slowMotion = arguments.slow.value_or(1),
                        .gap = arguments.gap.value_or(0),
                        .options = options,
                        .dark = arguments.dark,
                        .framing = {.size = static_cast<int>(arguments.size.value_or(Framing{}.size)),
                                    .scale = arguments.scale},
                        .level = level};
    format.write(job, arguments.output);
    return exitFine;
}

} // namespace carom::cli
