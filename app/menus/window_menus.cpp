#include "dialogs/dialogs.h"
#include "menus/action_kit.h"
#include "strings/strings.h"

#include <QMenuBar>

namespace carom {
namespace {

class WindowMenus {
    Q_DECLARE_TR_FUNCTIONS(WindowMenus)

public:
    static void addWindow(const ActionKit& kit) {
        MainWindow* window = &kit.window;
        PanelLayout* panels = &window->panels();
        QMenu* menu = window->menuBar()->addMenu(tr("&Window"));
        auto* workspaces = new QActionGroup(menu);
        for (std::size_t number = 0; number < namesOf<Workspace>.size(); ++number) {
            const auto workspace = static_cast<Workspace>(number);
            QAction* action = workspaces->addAction(kit.add(
                menu, "workspace-" + toQt(nameOf(workspace)), displayName(workspace),
                qPrintable(QString("F%1").arg(number + 2)), [=] { panels->setWorkspace(workspace); }));
            action->setCheckable(true);
            ActionKit::follow(panels, &PanelLayout::changed, action,
                              [=] { action->setChecked(panels->workspace() == workspace); });
        }
        menu->addSeparator();
        kit.add(menu, "focus-canvas", tr("&Canvas"), "F6", [=] { window->canvas().setFocus(); });
        for (std::size_t number = 0; number < panelCount; ++number) {
            const auto panel = static_cast<PanelId>(number);
            kit.add(menu, "panel-" + panels->page(panel).name, panels->page(panel).title,
                    qPrintable(number < 9 ? QString("Ctrl+%1").arg(number + 1)
                                          : QString("Alt+%1").arg(number - 8)),
                    [=] {
                        panels->setOpen(panel, true);
                        focusFirstIn(*panels->page(panel).widget);
                    });
        }
        menu->addSeparator();
        kit.add(menu, "reset-layout", tr("&Reset Layout"), {}, [=] { panels->reset(); });
    }

    static void addHelp(const ActionKit& kit) {
        QMenu* menu = kit.window.menuBar()->addMenu(tr("&Help"));
        kit.add(menu, "help", tr("&Manual"), QKeySequence::HelpContents,
                [window = &kit.window] { showManual(*window); });
        kit.add(menu, "about", tr("&About Carom"), {}, [] {
            ask(QMessageBox::Information, "Carom " CAROM_VERSION,
                tr("An editor and exact simulator for 2D collisions."),
                {{QMessageBox::RejectRole, tr("Close")}});
        });
    }

private:
    static void focusFirstIn(QWidget& panel) {
        QWidget* widget = &panel;
        do {
            if ((widget == &panel || panel.isAncestorOf(widget)) && widget->isVisible() &&
                widget->isEnabled() && (widget->focusPolicy() & Qt::TabFocus) != 0)
                return widget->setFocus(Qt::TabFocusReason);
            widget = widget->nextInFocusChain();
        } while (widget != &panel);
    }
};

} // namespace

void addWindowAndHelpMenus(const ActionKit& kit) {
    WindowMenus::addWindow(kit);
    WindowMenus::addHelp(kit);
}

} // namespace carom
