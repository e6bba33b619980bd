#include "window/game_actions.h"

#include "dialogs/dialogs.h"
#include "dialogs/level_dialogs.h"
#include "document/queries.h"
#include "explaining/finding_text.h"
#include "formats/diff.h"
#include "formats/door_mending.h"
#include "io/files.h"
#include "level/property_text.h"
#include "strings/strings.h"
#include "window/level_actions.h"
#include "window/main_window.h"

#include <QFileInfo>

namespace carom {
namespace {

void show(MainWindow& window, const Box& area) {
    constexpr double cellsAround = 8;
    const OpenLevel& level = window.editor().document.level();
    // A landing may lie far off its map, which should be in view too.
    const Box place = merged(area, boxAround(nearestIn(level.map->map().world, centreOf(area)), 0));
    window.canvas().fit(grown(place, cellsAround * level.map->map().cell.x));
}

void mendOpenDoors(Document& document, const Landing& landing, Vec2 numbers) {
    const QString label = Ui::tr("Move Landing");
    const OpenLevel& level = document.level();
    bool merges = false;
    for (const Door& door : landing.doors)
        for (const Capture& field : withNumbers(door.fields, numbers)) {
            const Index shape = landing.from->objects[door.object].collider;
            const std::vector<CustomProperty> inherited =
                level.map->inheritedBy(document.scene().shapes[shape], level.sites[shape], level.state);
            document.selection().set({shape});
            document.merging(std::exchange(merges, true), [&] {
                if (field.field == Selector::Kind::Name)
                    document.edit(label, replacing(document, std::array{shape},
                                                   [&](Shape& own, std::size_t) { own.name = field.whole; }));
                else
                    document.relabel(label, [&](Labels& own) {
                        own = withField(own, field, inherited, *level.map->map().types);
                    });
            });
        }
    document.selection().set({});
}

/// Returns false, with a message, if `action` fails.
bool changesDoor(const std::function<void()>& action) {
    try {
        action();
        return true;
    } catch (const std::exception& error) {
        showFailure(Ui::tr("The door was not changed."), toQt(messageOf(error)));
        return false;
    }
}

bool writeOtherMap(MainWindow& window, const FileChange& change) {
    const bool isWritten = changesDoor([&] { writeAllOrNone({&change, 1}); });
    window.editor().game.refresh();
    return isWritten;
}

void goTo(MainWindow& window, const Destination& destination) {
    const double zoom = window.canvas().camera().zoom;
    if (!window.editor().file.openInGame(destination.map) || !window.editor().document.isMap())
        return;
    if (destination.area)
        show(window, *destination.area);
    if (!destination.walks)
        return;
    Camera camera = window.canvas().camera();
    camera.zoom = zoom;
    window.canvas().setCamera(camera);
    window.canvas().setFocus();
    const std::vector<ToolKind> kinds = toolKinds();
    if (window.toolbox().active() != "walk")
        window.toolbox().choose(*std::ranges::find(kinds, "walk", &ToolKind::name));
    if (destination.area) {
        const Pointer pointer{centreOf(*destination.area), {}, {}};
        window.toolbox().press(pointer);
        window.toolbox().release(pointer);
    }
}

void goToFinding(MainWindow& window, const std::filesystem::path& map, std::optional<Vec2> place) {
    if (!window.editor().file.openInGame(map) || !window.editor().document.isMap() || !place)
        return;
    show(window, {*place, *place});
    window.editor().lint.chooseAt(*place);
    window.panels().bringForward(PanelId::Findings);
}

/// Gives a landing's doors these numbers. In the open map that is an edit. Another map's file is written at
/// once, after a question.
void moveLanding(MainWindow& window, const Landing& landing, Vec2 numbers) {
    using enum QMessageBox::ButtonRole;
    Document& document = window.editor().document;
    if (QFileInfo(fromPath(landing.from->file)) == QFileInfo(window.editor().file.path()))
        return mendOpenDoors(document, landing, numbers);
    const QString name = toQt(printable(pathText(landing.from->file.filename())));
    std::vector<FileChange> changes;
    if (!changesDoor([&] { changes = changesToMove(landing, numbers); }) || changes.empty())
        return window.editor().game.refresh();
    const FileChange& change = changes[0];
    const auto answer = ask(QMessageBox::Question, Ui::tr("Save the new landing into “%1”?").arg(name),
                            Ui::tr("That map has the door. Only its numbers change, to %1 and %2.")
                                .arg(roundedText(numbers.x), roundedText(numbers.y)),
                            {{AcceptRole, Ui::tr("&Save")}, {RejectRole, Ui::tr("Cancel")}},
                            toQt(diffOf({change.path.filename(), change.before, change.after})));
    if (answer == AcceptRole && writeOtherMap(window, change))
        emit document.offered({Ui::tr("The door in “%1” now lands here.").arg(name), Ui::tr("Undo"),
                               [&window, back = FileChange{change.path, change.after, *change.before}] {
                                   writeOtherMap(window, back);
                               }});
}

template <class... Arguments>
auto deferred(MainWindow& window, void (*action)(MainWindow&, Arguments...)) {
    return [&window, action](Arguments... arguments) {
        QTimer::singleShot(0, &window, [&window, action, arguments...] { action(window, arguments...); });
    };
}

} // namespace

ToolRequests toolRequestsTo(MainWindow& window) {
    return {deferred(window, goTo), deferred(window, moveLanding), deferred(window, drawTileShape)};
}

MapsRequests mapsRequestsTo(MainWindow& window) {
    return {deferred(window, goToFinding), deferred(window, showChart)};
}

void showChart(MainWindow& window) {
    const OpenLevel& level = window.editor().document.level();
    const std::shared_ptr<const Game> game = level.game;
    if (const std::optional<GamePlace> place =
            game ? chooseInChart(*game, game->find(level.map->map().files[0])) : std::nullopt)
        goTo(window, {game->maps()[place->map]->file, place->area});
}

void walkInTheLevelsView(MainWindow& window) {
    Editor& editor = window.editor();
    const auto follow = [&editor, known = std::make_shared<std::optional<Viewpoint>>()](bool isNew) {
        const OpenLevel& level = editor.document.level();
        const std::optional<Viewpoint> view =
            level.map ? level.map->resolved(level.state).view : level.state.rules.view;
        if ((std::exchange(*known, view) != view || isNew) && view)
            editor.preferences.set(&Options::walkGravity, view == Viewpoint::Side);
    };
    QObject::connect(&editor.file, &DocumentFile::opened, &window, [follow] { follow(true); });
    QObject::connect(&editor.document, &Document::changed, &window, [follow](const Changes& changes) {
        if (changes.rules)
            follow(false);
    });
}

} // namespace carom
