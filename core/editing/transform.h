#pragma once

// Resizing, turning and reshaping, as an editor's handles do it.

#include "geometry/shapes.h"

namespace carom {

/// A box, turned about its centre: where a selection's handles sit.
struct TurnedBox {
    Box box;
    double rotation = 0;

    /// `handle` is -1, 0 or 1 along each axis: (-1, -1) is the top-left corner and (0, 1) the bottom side.
    Vec2 at(Vec2 handle) const;
};

/// A lone rect's own outline; otherwise the upright box around them all.
TurnedBox frameAround(std::span<const Geometry> geometries);

struct Resize {
    Vec2 handle;
    Vec2 pointer;
    bool keepAspect = false;
    bool fromCentre = false;
};

/// A shape within `frame`, after one of the frame's handles was dragged. Circles stay circles.
Geometry resized(const Geometry& geometry, const TurnedBox& frame, const Resize& drag);

/// A ball's velocity turns with it.
Geometry turnedAbout(Geometry geometry, Vec2 pivot, double degrees);
double degreesOf(Vec2 way);
/// `point`, moved onto the nearest ray from `origin` whose angle is a multiple of `degrees`.
Vec2 withAngleStep(Vec2 origin, Vec2 point, double degrees);

/// The points that a user can move one by one: those of a polygon, a polyline or a capsule.
std::vector<Vec2> verticesOf(const Geometry& geometry);
/// A capsule takes exactly two.
Geometry withVertices(Geometry geometry, std::vector<Vec2> vertices);

/// What the properties call x and y: a rect's corner, a centre, or the top-left of the bounds.
Vec2 anchorOf(const Geometry& geometry);
Geometry withAnchor(Geometry geometry, Vec2 anchor);

/// Null for a shape without one.
double* radiusOf(Geometry& geometry);

} // namespace carom
