#include "menus/action_kit.h"
#include "strings/strings.h"
#include "window/game_actions.h"
#include "window/level_actions.h"
#include "window/tracing.h"

#include <QMenuBar>

namespace carom {

void addLevelMenu(const ActionKit& kit) {
    MainWindow* window = &kit.window;
    LiveLint* lint = &kit.editor.lint;
    QMenu* menu = window->menuBar()->addMenu(Ui::tr("&Level"));
    QAction* fix = kit.add(menu, "fix", Ui::tr("&Fix the Finding"), "Ctrl+Return; Ctrl+Enter",
                           [=] { lint->applyFix(); });
    QAction* accept =
        kit.add(menu, "accept", Ui::tr("&Accept the Finding"), {}, [=] { acceptChosenFinding(*window); });
    const auto update = [=] {
        fix->setEnabled(lint->isWanted() && lint->fix());
        accept->setEnabled(lint->isWanted() && lint->chosen());
    };
    ActionKit::follow(lint, &LiveLint::choiceChanged, menu, update);
    QObject::connect(lint, &LiveLint::reportChanged, menu, update);
    menu->addSeparator();
    QAction* chart =
        kit.add(menu, "door-picture", Ui::tr("Picture of the &Doors…"), {}, [=] { showChart(*window); });
    ActionKit::follow(&kit.editor.file, &DocumentFile::pathChanged, chart,
                      [=] { chart->setEnabled(window->editor().document.isMap()); });
    kit.add(menu, "add-image", Ui::tr("Add an &Image to Trace…"), {}, [=] { addReferenceImage(*window); });
}

} // namespace carom
