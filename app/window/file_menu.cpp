#include "window/action_kit.h"
#include "window/exports.h"
#include "window/menus.h"

#include <QMenuBar>

namespace carom {
namespace {

struct FileMenu {
    Q_DECLARE_TR_FUNCTIONS(FileMenu)
};

void addRecent(QMenu* menu, DocumentFile* file) {
    QObject::connect(menu, &QMenu::aboutToShow, menu, [=] {
        menu->clear();
        for (const QString& path : DocumentFile::recentPaths())
            menu->addAction(QString(path).replace('&', "&&").replace('\t', ' '), file,
                            [=] { file->open(path); });
        if (menu->isEmpty())
            menu->addAction(FileMenu::tr("No recent files"))->setEnabled(false);
    });
}

} // namespace

QList<Example> examples() {
    return {{"welcome", FileMenu::tr("Welcome")},
            {"overlapping-shapes", FileMenu::tr("Overlapping Shapes")},
            {"removed-at-the-edge", FileMenu::tr("Balls Removed at the Edge")},
            {"fountain", FileMenu::tr("Coloured Fountain")},
            {"wrap-around", FileMenu::tr("Wrap-Around")},
            {"bouncing-balls", FileMenu::tr("Bouncing Balls")},
            {"billiards", FileMenu::tr("Billiards")},
            {"peg-board", FileMenu::tr("Peg Board")},
            {"newtons-cradle", FileMenu::tr("Newton's Cradle")},
            {"pi-billiard", FileMenu::tr("Pi Billiard")},
            {"gas", FileMenu::tr("Gas")},
            {"pile", FileMenu::tr("Pile")},
            {"galton-board", FileMenu::tr("Galton Board")},
            {"rough-and-precise", FileMenu::tr("Rough Against Precise Bounce")},
            {"bullet-and-wall", FileMenu::tr("Bullet and Thin Wall")}};
}

void addFileMenu(const ActionKit& kit) {
    Editor* editor = &kit.editor;
    DocumentFile* file = &editor->file;
    MainWindow* window = &kit.window;
    QMenu* menu = window->menuBar()->addMenu(FileMenu::tr("&File"));
    kit.add(menu, "new", FileMenu::tr("&New"), QKeySequence::New, [=] { file->startNew(); });
    kit.add(menu, "open", FileMenu::tr("&Open…"), QKeySequence::Open, [=] { file->chooseAndOpen(); });
    addRecent(menu->addMenu(FileMenu::tr("Open &Recent")), file);
    QMenu* gallery = menu->addMenu(FileMenu::tr("&Examples"));
    for (const Example& example : examples())
        kit.add(gallery, example.name, example.title, {}, [=] {
            // These two are about the difference between the bounce modes.
            if (file->openExample(example.resource(), example.title))
                editor->preferences.set(&Options::compare, example.name == "rough-and-precise" ||
                                                               example.name == "bullet-and-wall");
        });
    menu->addSeparator();
    kit.add(menu, "save", FileMenu::tr("&Save"), QKeySequence::Save, [=] { file->save(); });
    kit.add(menu, "save-as", FileMenu::tr("Save &As…"), {QKeySequence::SaveAs, "Ctrl+Shift+S"},
            [=] { file->chooseAndSave(); });
    QMenu* exports = menu->addMenu(FileMenu::tr("E&xport"));
    const auto addExport = [&](Content content, const char* name, const QString& text, const QString& title,
                               const char* keys = "") {
        kit.add(exports, name, text, keys, [=] { exportAs(*editor, content, title); });
    };
    addExport(Content::Picture, "export-picture", FileMenu::tr("&Picture…"), FileMenu::tr("Export Picture"),
              "Ctrl+E");
    addExport(Content::Film, "export-film", FileMenu::tr("&Film of the Run…"), FileMenu::tr("Export Film"));
    addExport(Content::Map, "export-map", FileMenu::tr("Tiled &Map…"), FileMenu::tr("Export Tiled Map"));
    addExport(Content::Trace, "export-trace", FileMenu::tr("&Trace as CSV…"), FileMenu::tr("Export Trace"));
    addExport(Content::Events, "export-events", FileMenu::tr("&Events as CSV…"),
              FileMenu::tr("Export Events"));
    menu->addSeparator();
    kit.add(menu, "quit", FileMenu::tr("&Quit"), {QKeySequence::Quit, "Ctrl+Q"}, [=] { window->close(); });
}

} // namespace carom
