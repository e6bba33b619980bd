#pragma once

// Convex shapes with a radius, and the signed distance, normal and contact point of two of them.

#include "geometry/basics.h"

namespace carom {

/// A convex shape, or one convex part of a concave shape. It is all the points within `radius` of its core,
/// which is a point, a segment or a clockwise convex polygon.
struct Piece {
    std::vector<Vec2> core;
    double radius = 0;
    Box box; ///< The bounding box, including the radius.
};

Piece makePiece(std::vector<Vec2> core, double radius);

Piece moved(Piece piece, Vec2 offset);

struct Interval {
    double low = infinity;
    double high = -infinity;
};

/// The interval that the points cover when projected on the unit vector `axis`, measured from `origin`.
Interval project(std::span<const Vec2> points, Vec2 axis, Vec2 origin);

/// The signed distance of two pieces (negative for an overlap), the normal from `a` to `b`, and the contact
/// point.
Separation separation(const Piece& a, const Piece& b);

/// An axis-aligned box with a radius around it. It represents points, circles and unrotated rects at a
/// fraction of the cost of a Piece.
struct RoundBox {
    Box core;
    double radius = 0;
};

Separation separation(const RoundBox& a, const RoundBox& b);

} // namespace carom
