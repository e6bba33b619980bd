#pragma once

#include "level/tile_map.h"

#include <functional>

namespace carom {

struct Change {
    Index collider = 0;
    Geometry geometry;
    std::optional<Vec2> rounding{}; ///< As Shape::rounding, if that changes with the numbers.
};

/// New outlines of tiles' shapes, in the frames of their images, by source.
using TileShapes = std::map<Index, Geometry>;

/// What some changes to a map's colliders come to.
struct LinkedChanges {
    std::vector<Change> changes; ///< In rising order.
    TileShapes tileShapes{};
    MovedObjects moved{}; ///< All that have been moved, now or before.
};

/// A cell that a rule makes solid has no shape in any file, so it cannot be changed.
bool isFilledCell(const TileMap& map, const Site& site);

/// A change to a tile's shape goes to each of its placements. But if the shape of a tile object is only moved
/// or turned, it is the object that moves, with all its shapes. Changes to filled cells are dropped.
LinkedChanges withLinked(const TileMap& map, std::span<const Site> sites, const MovedObjects& moved,
                         const std::function<const Geometry&(Index)>& geometryOf,
                         const std::vector<Change>& wanted);

/// How a copy of a tile object lies against the place that the file gives the original. Nothing if the copy
/// is no longer that tile, or only one of its shapes.
std::optional<Affine> motionOfCopy(const TileMap& map, Index part, const Geometry& copy);

/// Each placement of these shapes.
std::vector<Change> placementsOf(const TileMap& map, std::span<const Site> sites, const MovedObjects& moved,
                                 const TileShapes& shapes);

} // namespace carom
