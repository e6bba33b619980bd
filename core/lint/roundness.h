#pragma once

#include "level/level.h"

namespace carom {

/// The pixels and tile borders that a collider was meant to keep to: those of its tile's image, or else of
/// the world.
struct PixelGrid {
    PixelGrid(const Level& level, Index collider);

    /// For a coordinate in the grid's frame: the tile's border if that is within a slip.
    std::optional<double> borderNear(double coordinate, int axis) const;
    /// That border, or else the nearest whole pixel.
    double snapped(double coordinate, int axis) const;
    /// 2 on the border of a tile or a cell, 1 on another whole pixel, and 0 elsewhere.
    int roundness(double coordinate, int axis) const;

    Affine toWorld;
    Affine fromWorld;
    Vec2 cell; ///< Zero in a scene.
    bool isOfTile = false;
    double pixel = 1;
    double slip = 0;
};

/// The farthest that a collider's vertices, or a round one's sides, are from their snapped places. It is the
/// same for each placement of a tile.
double untidiness(const Level& level, Index collider);

} // namespace carom
