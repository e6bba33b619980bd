#pragma once

#include "geometry/convex_parts.h"

namespace carom {

/// The penetration depth of two overlapping shapes, of which at least one is concave: the shortest move of
/// `b` that leaves them only touching, within `tolerance`. `deepest` is their result from nearestParts(). If
/// the search runs out of work, the result is a longer move that also separates them, marked as approximate.
Separation penetration(const ConvexParts& a, const ConvexParts& b, const Separation& deepest,
                       double tolerance, Effort effort);

} // namespace carom
