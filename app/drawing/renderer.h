#pragma once

// Draws a scene with its highlights: for the canvas, and for exported pictures.

#include "document/shown_scene.h"
#include "drawing/world_painter.h"
#include "preferences/preferences.h"

namespace carom {

struct RenderInput {
    const Settings& settings;
    const ShownScene& shown;
    const Options& options;
};

/// The world with its grid and its sides.
void paintWorld(WorldPainter& out, const RenderInput& input);
/// Those of the shapes that meet `area`.
void paintStillShapes(WorldPainter& out, const RenderInput& input, const Box& area);
void paintMovingShapes(WorldPainter& out, const RenderInput& input);
/// Shared regions, touches, near misses, and marks on shapes that break a rule.
void paintFindings(WorldPainter& out, const RenderInput& input);

QColor colorOf(const Look& look, const Theme& theme);

} // namespace carom
