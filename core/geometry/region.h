/// Outlines of shapes and of their intersections, for drawing. Arcs become chords that stay within the
/// distance `flatness` of them.
#pragma once

// Outlines for drawing. Arcs become chords that stay within `flatness` of them.

#include "geometry/convex_parts.h"

namespace carom {

using Outline = std::vector<Vec2>;

Outline flattened(const Piece& piece, double flatness);

/// The part of an outline that is inside a convex, clockwise window.
Outline clipped(Outline subject, const Outline& window);

/// The part of a segment that is inside a box.
std::optional<std::array<Vec2, 2>> clipped(Vec2 from, Vec2 to, const Box& window);

/// An outline that follows the circle closely inside `window`, which may be far smaller than the circle.
/// Outside the window it need not follow the circle.
Outline flattenedWithin(const Circle& circle, const Box& window);

/// The area that two shapes share, as convex outlines that do not overlap each other.
std::vector<Outline> sharedRegion(const ConvexParts& a, const ConvexParts& b, double flatness);

/// The straight stretch along which two touching shapes meet; both ends are equal for one point.
std::array<Vec2, 2> touchingStretch(const ConvexParts& a, const ConvexParts& b, const Separation& contact,
                                    double tolerance);

} // namespace carom
