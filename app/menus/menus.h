#pragma once

#include <QAction>

namespace carom {

class MainWindow;

/// Makes every action, the menus, the toolbar and the canvas's context menu. Returns the actions for the
/// timeline bar.
QList<QAction*> addMenus(MainWindow& window);

} // namespace carom
