#include "window/level_actions.h"

#include "dialogs/dialogs.h"
#include "io/files.h"
#include "strings/strings.h"
#include "window/main_window.h"

namespace carom {

void saveRules(MainWindow& window) {
    const OpenLevel& level = window.editor().document.level();
    window.editor().file.saveRules(level.map ? level.map->resolved(level.state) : level.state.rules);
}

void acceptChosenFinding(MainWindow& window) {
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

} // namespace carom
