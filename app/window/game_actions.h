#pragma once

// What the window does with a game's other maps.

#include "panels/panels.h"
#include "tools/tool.h"

namespace carom {

class MainWindow;

/// The requests are carried out once the event that made them is over, since they can replace the tool and
/// the document, or open a dialog.
ToolRequests toolRequestsTo(MainWindow& window);
MapsRequests mapsRequestsTo(MainWindow& window);
/// Shows the picture of the game's maps and doors, and goes to what the user clicks there.
void showChart(MainWindow& window);
/// From now on, Walk has gravity or none, as the view of each level says.
void walkInTheLevelsView(MainWindow& window);

} // namespace carom
