#include "menus/menus.h"

#include "dialogs/dialogs.h"
#include "document/queries.h"
#include "menus/action_kit.h"
#include "panels/icons.h"
#include "strings/strings.h"

#include <QActionGroup>
#include <QMenuBar>

namespace carom {
namespace {

void fill(QMenu& holder, const QList<QAction*>& actions) {
    for (QAction* action : actions) {
        if (action)
            holder.addAction(action);
        else
            holder.addSeparator();
    }
}

class Menus {
    Q_DECLARE_TR_FUNCTIONS(Menus)
public:
    static void addTools(const ActionKit& kit) {
        QMenu* menu = kit.window.menuBar()->addMenu(tr("&Tools"));
        menu->setObjectName("all-tools");
        Toolbox* toolbox = &kit.window.toolbox();
        Canvas* canvas = &kit.window.canvas();
        auto* tools = new QActionGroup(menu);
        tools->setObjectName("tool-kinds");
        for (const ToolKind& kind : toolKinds())
            tools
                ->addAction(kit.add(menu, kind.name, kind.title, kind.keys,
                                    [=] {
                                        toolbox->choose(kind);
                                        canvas->setFocus();
                                    }))
                ->setCheckable(true);
        ActionKit::follow(toolbox, &Toolbox::toolChanged, tools,
                          [=] { menu->findChild<QAction*>(toolbox->active())->setChecked(true); });
        menu->addSeparator();
        kit.addToggle(menu, "snap-grid", tr("Snap to &Grid"), "Shift+G", &Options::snapToGrid);
        kit.addToggle(menu, "snap-shapes", tr("Snap to &Shapes"), "Shift+S", &Options::snapToShapes);
        kit.addToggle(menu, "snap-contact", tr("Snap to &Contact"), "Shift+C", &Options::snapToContact);
        kit.addToggle(menu, "solid-drag", tr("Solid &Drag"), "Shift+D", &Options::solidDrag);
        kit.add(menu, "grid-size", tr("Grid Si&ze…"), {}, [editor = &kit.editor] {
            AskedNumber size{tr("Grid size"), editor->preferences.options().gridSize,
                             unitText(Dimension::Length, editor->document.axes()), 1e-9, 1e9};
            if (askNumbers(tr("Grid"), {&size}))
                editor->preferences.set(&Options::gridSize, size.value);
        });
    }

    static void addSimulation(const ActionKit& kit) {
        Playback* playback = &kit.editor.playback;
        Document* document = &kit.editor.document;
        QMenu* menu = kit.window.menuBar()->addMenu(tr("&Simulation"));
        // Space is not a QAction shortcut, since it acts on release, and only if it was not used to pan.
        QAction* play = kit.add(menu, "play", {}, {}, [=] { playback->setPlaying(!playback->isPlaying()); });
        play->setCheckable(true);
        const auto showPlaying = [=](bool playing) {
            play->setText((playing ? tr("&Pause") : tr("&Play")) + "\t" + tr("Space"));
            play->setToolTip(playing ? tr("Pause (Space)") : tr("Play (Space)"));
            play->setIcon(themedIcon(playing ? "pause" : "play"));
            play->setIconText(playing ? tr("Pause") : tr("Play"));
        };
        showPlaying(false);
        QObject::connect(play, &QAction::toggled, play, showPlaying);
        ActionKit::follow(playback, &Playback::changed, play,
                          [=] { play->setChecked(playback->isPlaying()); });
        kit.add(menu, "step", tr("Step &Forward"), ".", [=] { playback->step(1); });
        kit.add(menu, "step-back", tr("Step &Back"), ",", [=] { playback->step(-1); });
        kit.add(menu, "next-hit", tr("&Next Collision"), "Ctrl+.", [=] { playback->jumpToHit(true); });
        kit.add(menu, "previous-hit", tr("Pre&vious Collision"), "Ctrl+,",
                [=] { playback->jumpToHit(false); });
        kit.add(menu, "reset", tr("&Reset"), "Ctrl+R; Home", [=] { document->run().end(); });
        QAction* keep = kit.add(menu, "keep-state", tr("&Keep This State"), "Ctrl+K", [editor = &kit.editor] {
            editor->commands.keepState();
            editor->document.run().end();
        });
        ActionKit::follow(document, &Document::changed, keep,
                          [=] { keep->setEnabled(document->shown().isInRun()); });
        menu->addSeparator();
        kit.add(menu, "faster", tr("Faster"), "Ctrl+Up",
                [=] { playback->setSpeedStep(playback->speedStep() + 1); });
        kit.add(menu, "slower", tr("Slower"), "Ctrl+Down",
                [=] { playback->setSpeedStep(playback->speedStep() - 1); });
        menu->addSeparator();
        kit.addToggle(menu, "pause-on-hit", tr("Pause When the Selected Shape &Hits"), "Shift+H",
                      &Options::pauseOnHit);
        QAction* compare =
            kit.addToggle(menu, "compare", tr("&Compare Bounce Modes"), "M", &Options::compare);
        QObject::connect(document, &Document::changed, compare, [=](const Changes& changes) {
            if (!changes.shapes && !changes.list)
                return;
            compare->setEnabled(!document->shown().needsBodyEngine());
            compare->setText(compare->isEnabled() ? tr("&Compare Bounce Modes")
                                                  : tr("&Compare Bounce Modes (Balls Only)"));
        });
        compare->setEnabled(!document->shown().needsBodyEngine());
        kit.add(menu, "let-fall", tr("&Let the Shapes Fall"), {},
                [window = &kit.window] { window->letFall(); });
        kit.add(menu, "add-balls", tr("&Add Random Balls…"), "Ctrl+B", [window = &kit.window] {
            AskedNumber count{tr("Number of balls"), 20, {}, 1, 1e6};
            if (askNumbers(tr("Add Random Balls"), {&count}))
                window->tell(window->editor().commands.addRandomBalls(static_cast<int>(count.value)));
        });
    }

    static void addContextMenu(const ActionKit& kit) {
        auto* menu = new QMenu(&kit.window);
        fill(*menu, kit.find("make-fixed make-moving make-free - cut copy paste duplicate repeat delete - "
                             "separate flip-across flip-down "
                             "to-front to-back hide "
                             "toggle-lock - select-all fit"));
        Canvas* canvas = &kit.window.canvas();
        QObject::connect(canvas, &Canvas::menuRequested, menu,
                         [=, document = &kit.editor.document](Vec2 at, QPoint onScreen) {
                             const std::vector<Index> under =
                                 shapesAt(document->shown(), at, canvas->camera().pixels(4));
                             if (!under.empty() && !document->selection().contains(under[0]))
                                 document->selection().set({under[0]});
                             menu->popup(onScreen);
                         });
    }
};

} // namespace

QList<QAction*> addMenus(MainWindow& window) {
    const ActionKit kit(window);
    addFileMenu(kit);
    addEditMenus(kit);
    Menus::addTools(kit);
    Menus::addSimulation(kit);
    addLevelMenu(kit);
    addViewMenu(kit);
    addWindowAndHelpMenus(kit);
    addToolBar(kit);
    Menus::addContextMenu(kit);
    // A presentation hides the menus, and their shortcuts must still work.
    for (QAction* action : window.menuBar()->findChildren<QAction*>())
        if (!action->shortcut().isEmpty() && action->shortcutContext() == Qt::WindowShortcut)
            window.addAction(action);
    return kit.find("reset play - step-back step - previous-hit next-hit");
}

} // namespace carom
