#pragma once

// Resizing, turning and reshaping, as an editor's handles do it.

#include "geometry/shapes.h"

namespace carom {

/// A box, turned about its centre: where a selection's handles sit.
struct TurnedBox {
    Box box;
    double rotation = 0; ///< Degrees clockwise.

    /// The position of a handle. `handle` is -1, 0 or 1 along each axis: (-1, -1) is the top-left corner and
    /// (0, 1) the middle of the bottom side.
    Vec2 at(Vec2 handle) const;
};

/// The frame for a selection's handles: the rect itself if a single rect is selected, and otherwise the
/// axis-aligned bounds of all the shapes.
TurnedBox frameAround(std::span<const Geometry> geometries);

struct Resize {
    Vec2 handle;
    Vec2 pointer;
    bool keepAspect = false;
    bool fromCentre = false;
};

/// The shape after one of the handles of `frame`, which contains it, was dragged. Circles stay circles.
Geometry resized(const Geometry& geometry, const TurnedBox& frame, const Resize& drag);

/// `point`, moved onto the nearest ray from `origin` whose angle is a multiple of `degrees`.
Vec2 withAngleStep(Vec2 origin, Vec2 point, double degrees);

/// The shape's mirror image about `centre`: `axis` 0 flips x, and 1 flips y.
Geometry mirrored(Geometry geometry, int axis, Vec2 centre);

/// The circular arc from `from` through `via` to `to`, with vertices at most 2° apart. If the three points
/// are in line, it is the straight line between the ends.
Polyline arcThrough(Vec2 from, Vec2 via, Vec2 to);

} // namespace carom
