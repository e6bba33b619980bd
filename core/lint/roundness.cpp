#include "lint/roundness.h"

#include "editing/snapping.h"
#include "geometry/congruence.h"
#include "geometry/shapes.h"

namespace carom {

PixelGrid::PixelGrid(const Level& level, Index collider)
    : cell(level.map ? level.map->cell : Vec2{}), pixel(level.pixel), slip(level.slip()) {
    const Site site = level.siteOf(collider);
    isOfTile = site.isInMap() && entityAt(*level.map, site).kind == Traits::Kind::Cell;
    if (!isOfTile)
        return;
    toWorld = frameAt(*level.map, site);
    fromWorld = toWorld.inverse();
    cell = entityAt(*level.map, site).tileSize;
}

std::optional<double> PixelGrid::borderNear(double coordinate, int axis) const {
    const double border = coordinate < along(cell, axis) / 2 ? 0 : along(cell, axis);
    return isOfTile && std::abs(coordinate - border) < slip ? std::optional(border) : std::nullopt;
}

double PixelGrid::snapped(double coordinate, int axis) const {
    return borderNear(coordinate, axis).value_or(roundedTo(coordinate, pixel));
}

int PixelGrid::roundness(double coordinate, int axis) const {
    const auto isMultipleOf = [&](double step) {
        return step > 0 && std::abs(std::remainder(coordinate, step)) < 1e-6 * pixel;
    };
    return isMultipleOf(along(cell, axis)) ? 2 : isMultipleOf(pixel) ? 1 : 0;
}

double untidiness(const Level& level, Index collider) {
    const PixelGrid grid(level, collider);
    double farthest = 0;
    const Geometry& geometry = level.colliders[collider].geometry;
    for (const Vec2 point :
         keyPointsOf(skeletonOf(geometry).radius > 0 ? rectOf(bounds(geometry)) : geometry))
        for (const int axis : {0, 1}) {
            const double coordinate = along(grid.fromWorld(point), axis);
            farthest = std::max(farthest, std::abs(grid.snapped(coordinate, axis) - coordinate));
        }
    return std::rint(farthest * 1e6) / 1e6;
}

} // namespace carom
