#pragma once

// Sets and bodies that the tests of queries and of slides share.

#include "geometry/nearest_parts.h"
#include "geometry/shapes.h"
#include "support/random_scenes.h"

#include <carom/shape_set.h>

namespace carom::test {

using Handles = std::vector<ShapeHandle>;

inline constexpr Vec2 upward{0, -1};
inline constexpr double usualSlop = 0.01; ///< Of a body that is 10 thick.

inline ShapeSet setOf(const std::vector<Geometry>& geometries) {
    ShapeSet set;
    for (const Geometry& geometry : geometries)
        set.add(geometry);
    return set;
}

inline Vec2 within(Random& random, double reach) {
    return {random.between(-reach, reach), random.between(-reach, reach)};
}

/// A box, a circle or a capsule, 10 wide. The circle is as high, and the others are 14 high.
inline Geometry bodyAt(int kind, Vec2 centre) {
    if (kind % 3 == 0)
        return Rect{centre.x - 5, centre.y - 7, 10, 14};
    return kind % 3 == 1 ? Geometry(Circle{centre, 5}) : Capsule{centre - Vec2{0, 2}, centre + Vec2{0, 2}, 5};
}

/// One of five bodies of this size: a box, a capsule, a box with bevels of 2, a circle that is as wide as it
/// is high, and a box whose corners are cut twice.
inline Geometry anyBodyAt(int kind, Vec2 centre, Vec2 size = {10, 14}) {
    const Vec2 half = size / 2;
    if (kind % 5 == 0)
        return rectOf({centre - half, centre + half});
    if (kind % 5 == 1)
        return Capsule{centre - Vec2{0, half.y - half.x}, centre + Vec2{0, half.y - half.x}, half.x};
    if (kind % 5 == 3)
        return Circle{centre, half.y};
    const std::vector<Vec2> cuts =
        kind % 5 == 2 ? std::vector<Vec2>{{0, 2}, {2, 0}} : std::vector<Vec2>{{0, 2}, {1.5, 0.5}, {3, 0}};
    Polygon outline;
    for (const Vec2 side : {Vec2{1, 1}, {-1, 1}, {-1, -1}, {1, -1}})
        for (std::size_t i = 0; i < cuts.size(); ++i) {
            const Vec2 corner = half - cuts[side.x == side.y ? i : cuts.size() - 1 - i];
            outline.points.push_back(centre + Vec2{corner.x * side.x, corner.y * side.y});
        }
    return outline;
}

/// A room of 12 by 12 tiles, closed by a line without width, and a third full of blocks, slopes and the like.
inline ShapeSet randomRoom(Random& random, Vec2 origin, double rounding) {
    ShapeSet set;
    const auto at = [&](double x, double y) { return origin + Vec2{x, y} * 16 + within(random, rounding); };
    set.add(Polyline{{at(0, 0), at(12, 0), at(12, 12), at(0, 12), at(0, -1)}});
    for (int cell = 0; cell < 144; ++cell) {
        const int row = cell / 12;
        const double x = cell % 12;
        const double y = row;
        std::vector corners{at(x, y), at(x + 1, y), at(x + 1, y + 1), at(x, y + 1)};
        const Rect block = rectOf(boxAround(corners[0], corners[2]));
        corners.erase(corners.begin() + static_cast<int>(random.next() % 4));
        const std::array<Geometry, 6> tiles{block,
                                            block,
                                            Polygon{corners},
                                            Polygon{corners},
                                            Polyline{corners},
                                            randomObstacle(random, at(x + 0.5, y + 0.5), 20)};
        if (const std::size_t choice = random.next() % 18; choice < tiles.size() && cell != 78)
            set.add(tiles[choice]);
    }
    return set;
}

inline double deepestIn(const ShapeSet& set, const Geometry& body) {
    double depth = 0;
    for (const ShapeHandle shape : set.findIn(bounds(body)))
        depth = std::max(depth, -nearestParts(set.geometry(shape), body).distance);
    return depth;
}

} // namespace carom::test
