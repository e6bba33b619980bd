#include "window/appearance.h"
#include "window/main_window.h"
#include "window/menus.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QFileInfo>
#include <QScreen>

using namespace carom;

namespace {

/// Returns the file to open, if any. Needs no display, so --help works anywhere.
QString readArguments(int argc, char** argv) {
    QCoreApplication application(argc, argv);
    QCoreApplication::setApplicationVersion(CAROM_VERSION);
    QCommandLineParser parser;
    parser.setApplicationDescription("An editor and exact simulator for 2D collisions.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("FILE", "The scene to open.", "[FILE]");
    parser.process(application);
    return parser.positionalArguments().value(0);
}

} // namespace

int main(int argc, char** argv) {
    const QString path = readArguments(argc, argv);
    QApplication application(argc, argv);
    setUpApplication();
    Editor editor;
    applyTheme(editor.preferences.options());

    std::unique_ptr<MainWindow> window;
    const auto makeWindow = [&] {
        if (window)
            window->storeLayout();
        applyLanguage(editor.preferences.options());
        auto next = std::make_unique<MainWindow>(editor);
        constexpr int titleBar = 30;
        const bool fits = next->height() + titleBar <= next->screen()->availableSize().height();
        fits ? next->show() : next->showMaximized();
        window = std::move(next);
    };
    makeWindow();
    QObject::connect(&editor.preferences, &Preferences::changed, [&](const Options& before) {
        if (before.language != editor.preferences.options().language)
            QTimer::singleShot(0, makeWindow);
    });
    QTimer::singleShot(0, [&] {
        const bool recovered = editor.autosave.offerRecovery();
        const bool isOpen = recovered && QFileInfo(path) == QFileInfo(editor.file.path());
        const bool opened = !path.isEmpty() && !isOpen && editor.file.open(path);
        if (!recovered && !opened)
            editor.file.openExample(examples()[0].resource(), examples()[0].title);
    });
    return QApplication::exec();
}
