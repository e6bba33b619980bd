#pragma once

// Facts about one shape.

#include "geometry/basics.h"

#include <array>

namespace carom {

/// The box that a rect fills before its rotation.
constexpr Box unturnedBox(const Rect& rect) {
    return boxAround({rect.x, rect.y}, Vec2{rect.x + rect.width, rect.y + rect.height});
}

/// Clockwise on screen, from the corner that is top-left before the rotation.
std::array<Vec2, 4> corners(const Rect& rect);

/// Every shape is the points within `radius` of a skeleton: a point, a path or a filled outline.
struct Skeleton {
    std::vector<Vec2> points;
    double radius = 0;
    bool closed = false;
};

/// Without repeated or needless collinear points. Closed ones run clockwise on screen.
Skeleton skeletonOf(const Geometry& geometry);

bool isConvex(const Skeleton& skeleton);

/// Of a polygon or a polyline; 0 for other shapes.
std::size_t countVertices(const Geometry& geometry);

constexpr bool isBall(const Geometry& geometry) {
    return std::holds_alternative<Ball>(geometry);
}

} // namespace carom
