#pragma once

// Sets and bodies that the tests of queries and of slides share.

#include "geometry/shapes.h"
#include "support/random_scenes.h"

#include <carom/shape_set.h>

namespace carom::test {

using Handles = std::vector<ShapeHandle>;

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

} // namespace carom::test
