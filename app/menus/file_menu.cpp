#include "menus/action_kit.h"
#include "menus/examples.h"
#include "strings/strings.h"
#include "window/exports.h"

#include <QMenuBar>

namespace carom {
namespace {

void addRecent(QMenu* menu, DocumentFile* file) {
    QObject::connect(menu, &QMenu::aboutToShow, menu, [=] {
        menu->clear();
        for (const QString& path : DocumentFile::recentPaths())
            menu->addAction(QString(path).replace('&', "&&").replace('\t', ' '), file,
                            [=] { file->open(path); });
        if (menu->isEmpty())
            menu->addAction(Ui::tr("No recent files"))->setEnabled(false);
    });
}

} // namespace

void addFileMenu(const ActionKit& kit) {
    Editor* editor = &kit.editor;
    DocumentFile* file = &editor->file;
    MainWindow* window = &kit.window;
    QMenu* menu = window->menuBar()->addMenu(Ui::tr("&File"));
    kit.add(menu, "new", Ui::tr("&New…"), QKeySequence::New, [=] { file->startNew(); });
    kit.add(menu, "open", Ui::tr("&Open…"), QKeySequence::Open, [=] { file->chooseAndOpen(); });
    kit.add(menu, "open-game", Ui::tr("Open a Game's &Folder…"), "Ctrl+Shift+O",
            [=] { file->chooseAndOpenGame(); });
    addRecent(menu->addMenu(Ui::tr("Open &Recent")), file);
    QAction* gallery = kit.add(menu, "gallery", Ui::tr("&Gallery of Examples…"), "Ctrl+G", [=] {
        if (const std::optional<Example> example = chooseExample())
            file->openExample(example->scene());
    });
    gallery->setIconText(Ui::tr("Examples"));
    QMenu* list = menu->addMenu(Ui::tr("&Examples"));
    QMenu* subject = nullptr;
    for (const Example& example : examples()) {
        if (!subject || subject->title() != example.subject)
            subject = list->addMenu(example.subject);
        kit.add(subject, example.name, example.title(), {}, [=] { file->openExample(example.scene()); });
    }
    menu->addSeparator();
    kit.add(menu, "save", Ui::tr("&Save"), QKeySequence::Save, [=] { file->save(); });
    kit.add(menu, "save-as", Ui::tr("Save &As…"), {QKeySequence::SaveAs, "Ctrl+Shift+S"},
            [=] { file->chooseAndSave(); });
    QAction* toMap = kit.add(menu, "save-to-map", Ui::tr("Save to &Map…"), {}, [=] { file->saveToMap(); });
    ActionKit::follow(file, &DocumentFile::pathChanged, toMap,
                      [=] { toMap->setEnabled(editor->document.isMap()); });
    QMenu* exports = menu->addMenu(Ui::tr("E&xport"));
    const auto addExport = [&](Content content, const char* name, const QString& text, const QString& title,
                               const char* keys = "") {
        kit.add(exports, name, text, keys,
                [=] { exportAs(*editor, window->canvas().restingCamera(), content, title); });
    };
    addExport(Content::Picture, "export-picture", Ui::tr("&Picture…"), Ui::tr("Export Picture"), "Ctrl+E");
    addExport(Content::Film, "export-film", Ui::tr("&Film of the Run…"), Ui::tr("Export Film"));
    addExport(Content::Replay, "export-replay", Ui::tr("&Replay of the Game…"), Ui::tr("Export Replay"));
    addExport(Content::Map, "export-map", Ui::tr("Tiled &Map…"), Ui::tr("Export Tiled Map"));
    addExport(Content::Table, "export-table", Ui::tr("T&able over Time as CSV…"), Ui::tr("Export Table"));
    addExport(Content::Trace, "export-trace", Ui::tr("&Trace as CSV…"), Ui::tr("Export Trace"));
    addExport(Content::Events, "export-events", Ui::tr("&Events as CSV…"), Ui::tr("Export Events"));
    addExport(Content::Impacts, "export-impacts", Ui::tr("&Impacts as CSV…"), Ui::tr("Export Impacts"));
    menu->addSeparator();
    kit.add(menu, "quit", Ui::tr("&Quit"), {QKeySequence::Quit, "Ctrl+Q"}, [=] { window->close(); });
}

} // namespace carom
