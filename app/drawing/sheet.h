#pragma once

#include "document/art.h"
#include "drawing/world_painter.h"
#include "geometry/affine.h"

namespace carom {

/// A transparent image over part of the picture, in the device's pixels.
struct Sheet {
    QImage image;
    Affine fromWorld;
    Box view; ///< In the world.
};

/// Has `draw` fill sheets that cover what is being painted, and lays them on the picture as one.
void paintThroughSheets(WorldPainter& out, double opacity, const std::function<void(Sheet&)>& draw);

/// Draws a tile layer by looking up each of the sheet's pixels. So it takes
/// the same time however many cells are in view.
void sampleCells(Sheet& sheet, const MapArt& art, std::size_t layer);

} // namespace carom
