#pragma once

// What the Level menu and the level's panels do.

#include "panels/panels.h"

namespace carom {

class MainWindow;

LevelRequests levelRequestsTo(MainWindow& window);
/// Lets the user draw a shape for the tile that a solid shape stands for, and puts it in the rules.
void drawTileShape(MainWindow& window, Index shape);
void acceptChosenFinding(MainWindow& window);

} // namespace carom
