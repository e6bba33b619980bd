#include "window/menus.h"

#include "document/queries.h"
#include "panels/icons.h"
#include "panels/pairs_panel.h"
#include "strings/strings.h"
#include "window/action_kit.h"
#include "window/dialogs.h"

#include <QActionGroup>
#include <QDockWidget>
#include <QMenuBar>
#include <QToolBar>
#include <QToolButton>

namespace carom {
namespace {

template <class Holder>
void fill(Holder& holder, const QList<QAction*>& actions) {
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
        kit.add(menu, "grid-size", tr("Grid Si&ze…"), {}, [preferences = &kit.editor.preferences] {
            std::array size{AskedNumber{tr("Grid size"), preferences->options().gridSize}};
            if (askNumbers(tr("Grid"), size))
                preferences->set(&Options::gridSize, std::clamp(size[0].value, 1e-9, 1e9));
        });
    }

    static void addSimulation(const ActionKit& kit) {
        Playback* playback = &kit.editor.playback;
        Document* document = &kit.editor.document;
        QMenu* menu = kit.window.menuBar()->addMenu(tr("&Simulation"));
        // Space is no real shortcut: it acts on release, and only if it was not used to pan.
        QAction* play = kit.add(menu, "play", {}, {}, [=] { playback->setPlaying(!playback->isPlaying()); });
        play->setCheckable(true);
        const auto showPlaying = [=](bool playing) {
            play->setText((playing ? tr("&Pause") : tr("&Play")) + "\t" + tr("Space"));
            play->setToolTip(playing ? tr("Pause (Space)") : tr("Play (Space)"));
            play->setIcon(themedIcon(playing ? "pause" : "play"));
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
        kit.add(menu, "reset", tr("&Reset"), "Ctrl+R; Home", [=] { playback->reset(); });
        QAction* keep = kit.add(menu, "keep-state", tr("&Keep This State"), "Ctrl+K", [editor = &kit.editor] {
            editor->commands.keepState();
            editor->playback.reset();
        });
        ActionKit::follow(document, &Document::changed, keep,
                          [=] { keep->setEnabled(document->shown().isInRun()); });
        menu->addSeparator();
        kit.add(menu, "faster", tr("Faster"), "Ctrl+Up",
                [=] { playback->setSpeedStep(playback->speedStep() + 1); });
        kit.add(menu, "slower", tr("Slower"), "Ctrl+Down",
                [=] { playback->setSpeedStep(playback->speedStep() - 1); });
        menu->addSeparator();
        kit.addToggle(menu, "pause-on-hit", tr("Pause When the Selected Ball &Hits"), "Shift+H",
                      &Options::pauseOnHit);
        kit.addToggle(menu, "compare", tr("&Compare Bounce Modes"), "M", &Options::compare);
        kit.add(menu, "add-balls", tr("&Add Random Balls…"), "Ctrl+B", [window = &kit.window] {
            std::array count{AskedNumber{tr("Number of balls"), 20}};
            if (askNumbers(tr("Add Random Balls"), count))
                window->tell(window->editor().commands.addRandomBalls(
                    static_cast<int>(std::clamp(count[0].value, 1.0, 1e6))));
        });
    }

    static void addView(const ActionKit& kit) {
        MainWindow* window = &kit.window;
        Canvas* canvas = &window->canvas();
        const Document* document = &kit.editor.document;
        QMenu* menu = window->menuBar()->addMenu(tr("&View"));
        kit.add(menu, "zoom-in", tr("Zoom &In"), {QKeySequence::ZoomIn, "Ctrl++; Ctrl+=; +; ="},
                [=] { canvas->zoomBy(1.5); });
        kit.add(menu, "zoom-out", tr("Zoom &Out"), {QKeySequence::ZoomOut, "Ctrl+-; -"},
                [=] { canvas->zoomBy(1 / 1.5); });
        kit.add(menu, "zoom-actual", tr("&Actual Size"), "Ctrl+0",
                [=] { canvas->zoomBy(1 / canvas->camera().zoom); });
        kit.add(menu, "fit", tr("&Fit All"), "F", [=] { canvas->fitAll(); });
        kit.addForSelection(menu, "fit-selection", tr("Fit &Selection"), "Shift+F", [=] {
            const Box box = boundsOf(document->shown(), document->selection());
            canvas->fit(grown(box, longerSide(box) / 4));
        });
        kit.add(menu, "next-pair", tr("&Next Pair"), "N", [=] { window->pairs().visit(1); });
        kit.add(menu, "previous-pair", tr("&Previous Pair"), "Shift+N", [=] { window->pairs().visit(-1); });
        menu->addSeparator();
        kit.addToggle(menu, "show-grid", tr("&Grid"), "G", &Options::showGrid);
        kit.addToggle(menu, "show-touching", tr("Touching"), "Shift+T", &Options::showTouching);
        kit.addToggle(menu, "show-near-misses", tr("Near &Misses"), "Shift+M", &Options::showNearMisses);
        kit.addToggle(menu, "show-explanation", tr("&Explanation"), "Shift+E", &Options::showExplanation);
        kit.addToggle(menu, "quadtree", tr("&Quadtree"), "Shift+Q", &Options::showQuadtree);
        kit.addToggle(menu, "velocities", tr("&Velocity Arrows"), "A", &Options::showVelocities);
        kit.addToggle(menu, "trails", tr("&Trails"), "T", &Options::showTrails);
        kit.addToggle(menu, "show-impacts", tr("Impact Marks"), "I", &Options::showImpacts);
        menu->addSeparator();
        addChoices(kit, menu->addMenu(tr("T&heme")), &Options::theme,
                   {{"", tr("Follow the System")}, {"light", tr("Light")}, {"dark", tr("Dark")}});
        addChoices(kit, menu->addMenu(tr("&Language")), &Options::language,
                   {{"", tr("Follow the System")}, {"en", "English"}, {"zh_CN", "简体中文"}});
    }

    static void addWindowAndHelp(const ActionKit& kit) {
        MainWindow* window = &kit.window;
        QMenu* menu = window->menuBar()->addMenu(tr("&Window"));
        kit.add(menu, "focus-canvas", tr("&Canvas"), "F6", [=] { window->canvas().setFocus(); });
        int number = 0;
        for (QDockWidget* dock : window->docks())
            kit.add(menu, "panel-" + dock->objectName(), dock->windowTitle(),
                    qPrintable("Ctrl+" + QString::number(++number)), [=] { goTo(*dock); });
        QAction* plots = window->docks().back()->toggleViewAction();
        plots->setObjectName("toggle-plots");
        plots->setIcon(themedIcon("plots"));
        menu->addSeparator();
        kit.add(menu, "reset-layout", tr("&Reset Layout"), {}, [=] { window->resetLayout(); });

        QMenu* help = window->menuBar()->addMenu(tr("&Help"));
        kit.add(help, "help", tr("&Manual"), QKeySequence::HelpContents, [=] { showManual(*window); });
        kit.add(help, "about", tr("&About Carom"), {}, [] {
            ask(QMessageBox::Information, "Carom " CAROM_VERSION,
                tr("An editor and exact simulator for 2D collisions."),
                {{QMessageBox::RejectRole, tr("Close")}});
        });
    }

    static void addToolBar(const ActionKit& kit) {
        QToolBar* bar = kit.window.addToolBar(tr("Tools"));
        bar->setObjectName("tools");
        bar->setMovable(false);
        bar->setIconSize({20, 20});
        fill(*bar, kit.find("open save undo redo -"));
        bar->addActions(kit.window.findChild<QActionGroup*>("tool-kinds")->actions());
        fill(*bar, kit.find("- snap-grid snap-shapes snap-contact solid-drag separate - fit quadtree "
                            "velocities trails toggle-plots"));
        for (QAction* action : kit.find("snap-contact solid-drag separate"))
            static_cast<QToolButton*>(bar->widgetForAction(action))
                ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    }

    static void addContextMenu(const ActionKit& kit) {
        auto* menu = new QMenu(&kit.window);
        fill(*menu, kit.find("cut copy paste duplicate repeat delete - separate to-front to-back hide "
                             "toggle-lock - select-all fit"));
        Canvas* canvas = &kit.window.canvas();
        QObject::connect(canvas, &Canvas::menuRequested, menu,
                         [=, document = &kit.editor.document](Vec2 at, QPoint onScreen) {
                             const std::vector<Index> under =
                                 shapesAt(document->shown(), at, canvas->camera().pixels(4));
                             if (!under.empty() && !document->isSelected(under[0]))
                                 document->select({under[0]});
                             menu->popup(onScreen);
                         });
    }

private:
    static void goTo(QDockWidget& dock) {
        dock.show();
        dock.raise();
        for (QWidget* widget = dock.nextInFocusChain(); widget != &dock; widget = widget->nextInFocusChain())
            if (dock.widget() && (widget == dock.widget() || dock.widget()->isAncestorOf(widget)) &&
                widget->isVisible() && widget->isEnabled() && (widget->focusPolicy() & Qt::TabFocus) != 0)
                return widget->setFocus(Qt::TabFocusReason);
    }

    static void addChoices(const ActionKit& kit, QMenu* menu, QString Options::*option,
                           const QList<std::pair<QString, QString>>& choices) {
        Preferences* preferences = &kit.editor.preferences;
        auto* group = new QActionGroup(menu);
        for (const auto& [value, text] : choices) {
            QAction* action = group->addAction(menu->addAction(text));
            action->setObjectName("choose-" + value);
            action->setData(value);
            action->setCheckable(true);
            action->setChecked(preferences->options().*option == value);
        }
        QObject::connect(group, &QActionGroup::triggered, preferences,
                         [=](const QAction* chosen) { preferences->set(option, chosen->data().toString()); });
    }
};

} // namespace

QList<QAction*> addMenus(MainWindow& window) {
    const ActionKit kit(window);
    addFileMenu(kit);
    addEditMenus(kit);
    Menus::addTools(kit);
    Menus::addSimulation(kit);
    Menus::addView(kit);
    Menus::addWindowAndHelp(kit);
    Menus::addToolBar(kit);
    Menus::addContextMenu(kit);
    return kit.find("reset previous-hit step-back play step next-hit - keep-state");
}

} // namespace carom
