#pragma once

#include "window/main_window.h"

namespace carom {

/// Shows the editor's window, and makes it anew when the language changes.
class WindowKeeper : public QObject {
public:
    WindowKeeper(Editor& editor, MainWindow::AddMenus addMenus);

    MainWindow& window() const { return *window_; }

private:
    void makeWindow();

    Editor& editor_;
    MainWindow::AddMenus addMenus_;
    std::unique_ptr<MainWindow> window_;
};

} // namespace carom
