// The toolbar, which shows the few tools of the present workspace by name.

#include "menus/action_kit.h"
#include "strings/strings.h"

#include <QActionGroup>
#include <QMenu>
#include <QToolBar>
#include <QToolButton>

namespace carom {
namespace {

/// By Workspace. The others are in the Tools menu, and have a button only while they are in use.
QStringList toolsOf(Workspace workspace) {
    constexpr std::array tools{"select rect circle polygon measure", "select rect ball polygon join",
                               "select rect ball polygon join note", "select rect polygon polyline walk"};
    static_assert(tools.size() == namesOf<Workspace>.size());
    return QString(tools[static_cast<std::size_t>(workspace)]).split(' ');
}

/// Returns the toolbar's own action for the button, which hides it and leaves `action` in its menu.
QAction* addNamedButton(QToolBar& bar, QAction* action) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setIconSize(bar.iconSize());
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::NoFocus);
    return bar.addWidget(button);
}

void addMenuButton(QToolBar& bar, const QString& text, QMenu* menu) {
    auto* button = new QToolButton;
    button->setText(text + " ▾");
    button->setAccessibleName(text);
    button->setFocusPolicy(Qt::NoFocus);
    QObject::connect(button, &QToolButton::pressed, menu, [=] {
        menu->popup(button->mapToGlobal(button->rect().bottomLeft()));
        button->setDown(false);
    });
    bar.addWidget(button);
}

} // namespace

void addToolBar(const ActionKit& kit) {
    MainWindow* window = &kit.window;
    QToolBar* bar = window->addToolBar(Ui::tr("Tools"));
    bar->setObjectName("tools");
    bar->setMovable(false);
    bar->setIconSize({18, 18});
    window->setContextMenuPolicy(Qt::NoContextMenu); // Qt's own menu would hide the toolbar for good.
    for (QAction* action : kit.find("new gallery"))
        addNamedButton(*bar, action);
    bar->addActions(kit.find("undo redo"));
    bar->addSeparator();
    for (QAction* tool : window->findChild<QActionGroup*>("tool-kinds")->actions()) {
        QAction* place = addNamedButton(*bar, tool);
        const auto update = [=] {
            place->setVisible(tool->objectName() == window->toolbox().active() ||
                              toolsOf(window->panels().workspace()).contains(tool->objectName()));
        };
        ActionKit::follow(&window->panels(), &PanelLayout::changed, bar, update);
        QObject::connect(&window->toolbox(), &Toolbox::toolChanged, bar, update);
    }
    addMenuButton(*bar, Ui::tr("More"), window->findChild<QMenu*>("all-tools"));
    bar->addSeparator();
    addMenuButton(*bar, Ui::tr("Show"), window->findChild<QMenu*>("overlays"));
    auto* space = new QWidget;
    space->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    bar->addWidget(space);
    bar->addActions(kit.find("workspace-colliders workspace-motion workspace-lab workspace-level"));
    bar->addSeparator();
    addNamedButton(*bar, kit.find("present")[0]);
}

} // namespace carom
