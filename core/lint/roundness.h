#pragma once

// Measures how well a collider keeps to whole pixels and to its tile's borders. Lint uses that to choose
// which solid to blame for a step or a crack, and where a fix puts a vertex.

#include "level/level.h"

namespace carom {

/// The pixels and tile borders that a collider was meant to keep to: those of its tile's image, or else of
/// the world.
struct PixelGrid {
    PixelGrid(const Level& level, Index collider);

    /// The tile's border that is within a slip of a coordinate in the grid's frame. Empty if there is none,
    /// or the collider is not a tile in a cell.
    std::optional<double> borderNear(double coordinate, int axis) const;
    /// Snaps a coordinate to the tile's border if that is within a slip, or else to the nearest whole pixel.
    double snapped(double coordinate, int axis) const;
    /// How round a coordinate is: 2 on the border of a tile or a cell, 1 on another whole pixel, and 0
    /// elsewhere.
    int roundness(double coordinate, int axis) const;

    Affine toWorld;
    Affine fromWorld;
    Vec2 cell; ///< The size of the tile, or else of the map's cells. Zero in a scene.
    bool isOfTile = false;
    double pixel = 1;
    double slip = 0;
};

/// The farthest that a collider's vertices, or a round one's sides, are from their snapped places. It is the
/// same for each placement of a tile.
double untidiness(const Level& level, Index collider);

} // namespace carom
