#pragma once

#include <QAction>

namespace carom {

class MainWindow;

/// Makes every action, the menus, the toolbar and the canvas's context menu. Returns the actions for the
/// timeline bar.
QList<QAction*> addMenus(MainWindow& window);

struct Example {
    QString name; ///< Of the file in resources/examples, without its extension.
    QString title;

    QString resource() const { return ":/examples/" + name + ".carom"; }
};

/// The first is what the editor opens on.
QList<Example> examples();

} // namespace carom
