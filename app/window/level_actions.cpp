#include "window/level_actions.h"

#include "dialogs/dialogs.h"
#include "dialogs/level_dialogs.h"
#include "io/files.h"
#include "level/solid_choices.h"
#include "panels/level_rows.h"
#include "strings/strings.h"
#include "window/main_window.h"
#include "window/tracing.h"

namespace carom {

namespace {

/// Saves the rules, with what was guessed for the whole game.
void saveRules(MainWindow& window) {
    const OpenLevel& level = window.editor().document.level();
    LevelRules rules = level.map ? level.rulesWithSolids() : level.state.rules;
    if (level.game) {
        const LevelRules guessed = level.game->withGuessForAll(rules);
        rules.view = guessed.view;
        // That no doors were found is not kept, since the game may get some yet.
        rules.doors = guessed.doors->empty() ? rules.doors : guessed.doors;
    }
    window.editor().file.saveRules(rules);
}

} // namespace

LevelRequests levelRequestsTo(MainWindow& window) {
    return {[&window] { saveRules(window); }, [&window] { addReferenceImage(window); },
            [&window](std::size_t image) { traceImage(window, image); },
            [&window](Index shape) { drawTileShape(window, shape); },
            [&window](const MapObject* object, const DoorKind& kind) {
                const OpenLevel& level = window.editor().document.level();
                const std::shared_ptr<const Game> game =
                    level.game; // The document may get another meanwhile.
                return askForDoorKind(*game, level.map->map().files[0], object, kind);
            }};
}

void drawTileShape(MainWindow& window, Index shape) {
    Document& document = window.editor().document;
    const OpenLevel& level = document.level();
    if (shape >= document.scene().shapes.size() || !level.isSolidFill(document.scene(), shape))
        return;
    const Part part = level.map->map().parts[level.sites[shape].part];
    const Vec2 size = level.map->map().entities[part.entity].tileSize;
    const std::span<const Vec2> points = ruleShapeOf(part.traits, level.state.rules);
    if (const std::optional<RuleShape> drawn =
            askForTileShape(level.art ? level.art->sprites[part.entity].image : QImage(), size,
                            shapeOwnersOf(part.traits, level.state.rules), {points.begin(), points.end()}))
        changeRules(document,
                    [&](LevelRules& rules) { rules = withShape(rules, *drawn, size, part.traits); });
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
                    .arg(fromPath(editor.document.level().rulesFile.baselinePath())));
}

} // namespace carom
