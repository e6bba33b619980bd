#pragma once

#include "geometry/convex_parts.h"

namespace carom {

/// How `a` relates to `b` moved by `offset`, judged by their nearest or deepest parts. A gap or a touch is
/// exact. An overlap is that of two parts alone, and the whole shapes may need a longer move to part.
/// The search ends at the first parts that are deeper than `deepEnough`.
Separation nearestParts(const ConvexParts& a, const ConvexParts& b, Vec2 offset, double tolerance,
                        double deepEnough = infinity);

/// The piece of `a` and the piece of `b` that are nearest or deepest.
std::pair<const Piece*, const Piece*> closestPieces(const ConvexParts& a, const ConvexParts& b);

/// As separation(), for a caller that does not need the depth of an overlap: that is only the parts' own.
Separation nearestParts(const Geometry& a, const Geometry& b, double tolerance = defaultTolerance);

inline bool overlap(const ConvexParts& a, const ConvexParts& b, Vec2 offset, double tolerance) {
    return nearestParts(a, b, offset, tolerance, tolerance).distance < -tolerance;
}

} // namespace carom
