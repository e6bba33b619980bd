#pragma once

// Algorithms on a list of points that is a closed outline or an open path.

#include "geometry/basics.h"

#include <optional>

namespace carom {

/// Calls `visit(from, to)` for each edge. A lone point is one edge of length zero.
template <class Visit>
void forEachEdge(std::span<const Vec2> points, bool closed, Visit visit) {
    for (std::size_t i = 0; i + 1 < points.size(); ++i)
        visit(points[i], points[i + 1]);
    if (points.size() == 1 || (closed && points.size() > 2))
        visit(points.back(), points.front());
}

/// Drops repeated points and those in the middle of a straight stretch.
std::vector<Vec2> simplified(std::span<const Vec2> points, bool closed);

/// Simplifies a closed outline, and also drops each vertex that is within `nearest` of the one before.
std::vector<Vec2> withoutShortEdges(std::span<const Vec2> outline, double nearest);

/// Finds two points that are at most `reach` apart, and returns one of them. Empty if there are none.
std::optional<Vec2> closeVertex(std::vector<Vec2> points, double reach);

/// The area of a closed outline: positive if it runs clockwise on screen, and negative otherwise.
double signedArea(std::span<const Vec2> outline);

/// Whether a closed outline is convex. It must be simplified() and clockwise.
bool isConvex(std::span<const Vec2> outline);

/// The smallest convex outline around the points: clockwise, and simplified.
std::vector<Vec2> convexHull(std::vector<Vec2> points);

struct Segment {
    Vec2 from;
    Vec2 to;
};

constexpr Segment shifted(const Segment& segment, Vec2 offset) {
    return {segment.from + offset, segment.to + offset};
}

/// Edge number `index` of those that forEachEdge() visits.
inline Segment edgeOf(std::span<const Vec2> points, std::size_t index) {
    return {points[index], points[index + 1 < points.size() ? index + 1 : 0]};
}

/// The length of the shortest move that uncrosses two segments; 0 if they do not cross.
double crossingDepth(const Segment& p, const Segment& q);

/// The distance between two segments or, if they cross, minus their crossingDepth().
double gapBetween(const Segment& p, const Segment& q);

/// Whether a ray from `point` toward +x crosses the edge. A point is inside an outline if that holds for an
/// odd number of its edges.
constexpr bool passesRightOf(const Segment& edge, Vec2 point) {
    return (edge.from.y > point.y) != (edge.to.y > point.y) &&
           (cross(edge.to - edge.from, point - edge.from) > 0) == (edge.to.y > edge.from.y);
}

} // namespace carom
