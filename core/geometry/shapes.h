#pragma once

// Facts about one shape, and the plain ways to change it.

#include "geometry/basics.h"

#include <array>

namespace carom {

/// The box that a rect fills before its rotation.
constexpr Box unturnedBox(const Rect& rect) {
    return boxAround({rect.x, rect.y}, Vec2{rect.x + rect.width, rect.y + rect.height});
}

/// A rect's corners, clockwise on screen, from the one that is top-left before the rotation.
std::array<Vec2, 4> corners(const Rect& rect);

/// Every shape is the points within `radius` of a skeleton: a point, a path or a filled outline.
struct Skeleton {
    std::vector<Vec2> points;
    double radius = 0;
    bool closed = false;
};

/// A shape's skeleton, without repeated or needless collinear points. A closed one runs clockwise on screen.
Skeleton skeletonOf(const Geometry& geometry);

bool isConvex(const Skeleton& skeleton);

/// The number of vertices of a polygon or a polyline; 0 for other shapes.
std::size_t countVertices(const Geometry& geometry);

/// The points that a user can move one by one: those of a polygon, a polyline or a capsule.
std::vector<Vec2> verticesOf(const Geometry& geometry);
/// The shape with its verticesOf() replaced. A capsule takes exactly two, and a shape that has none is
/// unchanged.
Geometry withVertices(Geometry geometry, std::vector<Vec2> vertices);

/// Replaces each point that places a shape by `move(point)`: a rect's corner, a centre, or every vertex.
template <class Move>
Geometry withPointsMoved(Geometry geometry, const Move& move) {
    std::visit(Match{[&](Rect& rect) {
                         const Vec2 corner = move(Vec2{rect.x, rect.y});
                         rect.x = corner.x;
                         rect.y = corner.y;
                     },
                     [&](OneOf<Circle, Ball> auto& round) { round.centre = move(round.centre); },
                     [&](Point& point) { point.position = move(point.position); },
                     [&](Capsule& pill) {
                         pill.from = move(pill.from);
                         pill.to = move(pill.to);
                     },
                     [&](OneOf<Polygon, Polyline> auto& path) {
                         std::transform(path.points.begin(), path.points.end(), path.points.begin(), move);
                     }},
               geometry);
    return geometry;
}

/// The point that the Properties panel shows as x and y: a rect's corner, a circle's or a ball's centre, or
/// else the top-left of the bounds.
Vec2 anchorOf(const Geometry& geometry);
Geometry withAnchor(Geometry geometry, Vec2 anchor);

/// The shape turned clockwise about `pivot`.
Geometry turnedAbout(Geometry geometry, Vec2 pivot, double degrees);

/// A pointer to the radius of a circle, a ball or a capsule; null for other shapes.
double* radiusOf(Geometry& geometry);

} // namespace carom
