#pragma once

// The separation of two shapes, judged only by their nearest or most deeply overlapping convex pieces. It is
// much cheaper than the true penetration depth of concave shapes, which penetration.h finds.

#include "geometry/convex_parts.h"

namespace carom {

/// The separation of `a` and of `b` moved by `offset`, judged by their nearest or deepest parts. It is exact
/// for a gap or a touch. For an overlap it is the depth of two parts alone, and the whole shapes may need a
/// longer move to separate. The search stops at the first two parts that overlap by more than `deepEnough`.
Separation nearestParts(const ConvexParts& a, const ConvexParts& b, Vec2 offset, double tolerance,
                        double deepEnough = infinity);

/// The piece of `a` and the piece of `b` that are nearest or deepest.
std::pair<const Piece*, const Piece*> closestPieces(const ConvexParts& a, const ConvexParts& b);

/// A cheaper separation(), for a caller that does not need the true depth of an overlap. For concave shapes,
/// the depth is only that of the two deepest parts.
Separation nearestParts(const Geometry& a, const Geometry& b, double tolerance = defaultTolerance);

inline bool overlap(const ConvexParts& a, const ConvexParts& b, Vec2 offset, double tolerance) {
    return nearestParts(a, b, offset, tolerance, tolerance).distance < -tolerance;
}

} // namespace carom
