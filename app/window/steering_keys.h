#pragma once

class QWidget;

namespace carom {

class Toolbox;

/// While the canvas has the focus, the keys that the active tool steers by go to it, and do nothing else.
void routeSteeringKeys(QWidget& canvas, Toolbox& toolbox);

} // namespace carom
