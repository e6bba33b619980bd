#pragma once

// Changes that spread through a map: editing one placement of a tile's shape changes every placement, and
// moving one shape of a tile object moves the object's others.

#include "level/tile_map.h"

#include <functional>

namespace carom {

struct Change {
    Index collider = 0;
    Geometry geometry;
    std::optional<Vec2> rounding{}; ///< The collider's new Shape::rounding, if the change alters it.
};

/// New outlines of tiles' collision shapes, in the coordinates of the tile's image, by index in
/// TileMap::sources.
using TileShapes = std::map<Index, Geometry>;

/// The full effect of some changes to a map's colliders.
struct LinkedChanges {
    std::vector<Change> changes; ///< In rising order of collider.
    TileShapes tileShapes{};
    MovedObjects moved{}; ///< Every tile object that has been moved, by these changes or earlier ones.
};

/// Whether a site is a cell whose tile has no collision shape, and which the collider simply fills. No file
/// has a shape for it, so it cannot be changed.
bool isFilledCell(const TileMap& map, const Site& site);

/// Expands the `wanted` changes to all that they affect. A change to a tile's shape goes to each of its
/// placements. But if the shape of a tile object is only moved or rotated, the object moves instead, with all
/// its shapes. Changes to filled cells are dropped.
LinkedChanges withLinked(const TileMap& map, std::span<const Site> sites, const MovedObjects& moved,
                         const std::function<const Geometry&(Index)>& geometryOf,
                         const std::vector<Change>& wanted);

/// The transform from a tile object's `part`, as the file places it, to its `copy`. Empty if the part is no
/// tile object's, if the copy no longer has the tile's outline, or if it is only one of the tile's several
/// shapes.
std::optional<Affine> motionOfCopy(const TileMap& map, Index part, const Geometry& copy);

/// A change for every collider that is a placement of one of these tile shapes.
std::vector<Change> placementsOf(const TileMap& map, std::span<const Site> sites, const MovedObjects& moved,
                                 const TileShapes& shapes);

} // namespace carom
