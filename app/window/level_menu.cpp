#include "window/level_menu.h"

#include "io/files.h"
#include "strings/strings.h"
#include "window/action_kit.h"
#include "window/dialogs.h"
#include "window/tracing.h"

#include <QMenuBar>

namespace carom {

void saveRules(MainWindow& window) {
    const OpenLevel& level = window.editor().document.level();
    window.editor().file.saveRules(level.map ? level.map->resolved(level.state) : level.state.rules);
}

void acceptChosenFault(MainWindow& window) {
    Editor& editor = window.editor();
    if (editor.file.path().isEmpty())
        return window.tell(Ui::tr("A baseline goes by files' names, so save the scene first."));
    try {
        editor.lint.acceptChosen();
    } catch (const std::exception& error) {
        return showFailure(Ui::tr("The finding was not accepted."), toQt(messageOf(error)));
    }
    window.tell(Ui::tr("Accepted into %1. To take that back, delete its line there.")
                    .arg(toQt(editor.document.level().rulesFile.baselinePath().string())));
}

void addLevelMenu(const ActionKit& kit) {
    MainWindow* window = &kit.window;
    LiveLint* lint = &kit.editor.lint;
    QMenu* menu = window->menuBar()->addMenu(Ui::tr("&Level"));
    QAction* fix = kit.add(menu, "fix", Ui::tr("&Fix the Finding"), "Ctrl+Return; Ctrl+Enter",
                           [=] { lint->applyFix(); });
    QAction* accept =
        kit.add(menu, "accept", Ui::tr("&Accept the Finding"), {}, [=] { acceptChosenFault(*window); });
    const auto update = [=] {
        fix->setEnabled(lint->isWanted() && lint->fix());
        accept->setEnabled(lint->isWanted() && lint->chosen());
    };
    ActionKit::follow(lint, &LiveLint::choiceChanged, menu, update);
    QObject::connect(lint, &LiveLint::reportChanged, menu, update);
    menu->addSeparator();
    kit.add(menu, "add-image", Ui::tr("Add an &Image to Trace…"), {}, [=] { addReferenceImage(*window); });
}

} // namespace carom
