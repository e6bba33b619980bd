#pragma once

// Questions about a run of points: a closed outline or an open path.

#include "geometry/basics.h"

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

/// Positive when the outline runs clockwise on screen.
double signedArea(std::span<const Vec2> outline);

/// For a simplified, clockwise outline.
bool isConvex(std::span<const Vec2> outline);

bool crossesItself(std::span<const Vec2> outline);

/// By the even-odd rule. A point on the outline may go either way.
bool encloses(std::span<const Vec2> outline, Vec2 point);

/// A point (as `b`) against a filled outline (as `a`): exact, whether concave or not.
Separation separationFromOutline(std::span<const Vec2> outline, Vec2 point);

} // namespace carom
