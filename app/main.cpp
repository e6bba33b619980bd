#include "menus/examples.h"
#include "menus/menus.h"
#include "window/appearance.h"
#include "window/window_keeper.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QFileInfo>

using namespace carom;

namespace {

struct Arguments {
    QString file;
    bool choosesStyle = false;
};

/// Makes the parser accept Qt's own options. QApplication acts on them, but it needs a display before it can
/// tell them from a typo.
void allowQtOptions(QCommandLineParser& parser) {
    const auto allow = [&](const char* name, const char* value) {
        QCommandLineOption option(name, {}, value);
        option.setFlags(QCommandLineOption::HiddenFromHelp);
        parser.addOption(option);
    };
    for (const char* name : {"platform", "platformpluginpath", "platformtheme", "plugin", "qwindowgeometry",
                             "qwindowicon", "qwindowtitle", "session", "style", "stylesheet", "display",
                             "geometry", "title", "icon", "name", "visual"})
        allow(name, "VALUE");
    for (const char* name : {"reverse", "widgetcount", "nograb", "dograb"})
        allow(name, "");
}

/// Parses the command line without opening a display, so that --help works anywhere.
Arguments readArguments(int argc, char** argv) {
    QCoreApplication application(argc, argv);
    QCoreApplication::setApplicationVersion(CAROM_VERSION);
    QCommandLineParser parser;
    parser.setApplicationDescription("An editor and exact simulator for 2D collisions.\n"
                                     "It also takes Qt's own options, such as -style and -platform.");
    parser.setSingleDashWordOptionMode(QCommandLineParser::ParseAsLongOptions);
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("FILE", "The scene, Tiled map, or game's folder, world or project to open.",
                                 "[FILE]");
    allowQtOptions(parser);
    parser.process(application);
    return {parser.positionalArguments().value(0), parser.isSet("style")};
}

} // namespace

int main(int argc, char** argv) {
    const Arguments arguments = readArguments(argc, argv);
    const QString& path = arguments.file;
    QApplication application(argc, argv);
    setUpApplication();
    if (!arguments.choosesStyle)
        applyOwnStyle();
    Editor editor;
    applyTheme(editor.preferences.options());
    const WindowKeeper keeper(editor, addMenus);
    QTimer::singleShot(0, [&] {
        const bool recovered = editor.autosave.offerRecovery();
        const bool isOpen = recovered && QFileInfo(path) == QFileInfo(editor.file.path());
        const bool opened = !path.isEmpty() && !isOpen && editor.file.open(path);
        if (!recovered && !opened)
            editor.file.openExample(examples()[0].scene());
    });
    return QApplication::exec();
}
