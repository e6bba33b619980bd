#pragma once

#include "window/main_window.h"

namespace carom {

/// Fills the window's status bar with the tool's hint, the pointer's position, the zoom and the counts.
void addStatusBar(MainWindow& window);

} // namespace carom
