#pragma once

// Draws a scene with its highlights: for the canvas, and for exported pictures.

#include "document/shown_scene.h"
#include "drawing/sketch.h"
#include "preferences/preferences.h"

namespace carom {

struct Subject {
    const Settings& settings;
    const ShownScene& shown;
    const Options& options;
};

/// The world with its grid and its sides.
void paintWorld(Sketch& sketch, const Subject& subject);
/// Those of the shapes that meet `area`.
void paintStillShapes(Sketch& sketch, const Subject& subject, const Box& area);
void paintMovingShapes(Sketch& sketch, const Subject& subject);
/// Shared regions, touches, near misses, and marks on shapes that break a rule.
void paintFindings(Sketch& sketch, const Subject& subject);

QColor colorOf(const Look& look, const Theme& theme);

} // namespace carom
