#pragma once

#include "geometry/basics.h"

namespace carom {

/// The points within `radius` of a convex core: a point, a segment or a clockwise polygon.
struct Piece {
    std::vector<Vec2> core;
    double radius = 0;
    Box box; ///< Includes the radius.
};

Piece makePiece(std::vector<Vec2> core, double radius);

Piece moved(Piece piece, Vec2 offset);

struct Interval {
    double low = infinity;
    double high = -infinity;
};

/// The shadow of points on a unit axis, measured from `origin`.
Interval project(std::span<const Vec2> points, Vec2 axis, Vec2 origin);

Separation separation(const Piece& a, const Piece& b);

/// An upright box with a radius around it: covers points, circles and upright rects at a fraction of
/// the cost of a Piece.
struct RoundBox {
    Box core;
    double radius = 0;
};

Separation separation(const RoundBox& a, const RoundBox& b);

} // namespace carom
