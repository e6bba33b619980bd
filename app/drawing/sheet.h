#pragma once

#include "document/art.h"
#include "drawing/world_painter.h"
#include "geometry/affine.h"

namespace carom {

/// A transparent image that covers part of the picture, in device pixels. Several things can be drawn on it,
/// and then faded as one.
struct Sheet {
    QImage image;
    Affine fromWorld;
    Box view; ///< The part of the world that the image covers.
};

/// Covers the area that is being painted with sheets, has `draw` fill each, and lays them on the picture at
/// `opacity`, from 0 to 1.
void paintThroughSheets(WorldPainter& out, double opacity, const std::function<void(Sheet&)>& draw);

/// Draws a tile layer by looking up the tile under each of the sheet's pixels. That takes the same time
/// however many cells are in view.
void sampleCells(Sheet& sheet, const MapArt& art, std::size_t layer);

} // namespace carom
