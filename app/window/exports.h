#pragma once

#include "drawing/camera.h"
#include "window/editor.h"

namespace carom {

/// Asks what is needed, and writes the scene and the run as they are on the screen, on another thread.
void exportAs(Editor& editor, const Camera& camera, Content content, const QString& title);
void exportPlot(Editor& editor, const Plot& plot, const QImage& picture);

} // namespace carom
