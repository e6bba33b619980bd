#include "window/window_keeper.h"

#include "window/appearance.h"

#include <QScreen>

namespace carom {

WindowKeeper::WindowKeeper(Editor& editor, MainWindow::AddMenus addMenus)
    : editor_(editor), addMenus_(addMenus) {
    makeWindow();
    connect(&editor.preferences, &Preferences::changed, this, [this](const Options& before) {
        // Deferred, since the menu that changes the language belongs to the old window.
        if (before.language != editor_.preferences.options().language)
            QTimer::singleShot(0, this, &WindowKeeper::makeWindow);
    });
}

void WindowKeeper::makeWindow() {
    std::optional<Camera> camera;
    if (window_) {
        window_->storeLayout();
        camera = window_->canvas().camera();
    }
    // The old window goes first: as its panels hide, they tell playback that nobody wants plots.
    window_.reset();
    applyLanguage(editor_.preferences.options());
    window_ = std::make_unique<MainWindow>(editor_, addMenus_);
    constexpr int titleBar = 30; // In pixels.
    const bool fits = window_->height() + titleBar <= window_->screen()->availableSize().height();
    fits ? window_->show() : window_->showMaximized();
    if (camera)
        window_->canvas().setCamera(*camera);
}

} // namespace carom
