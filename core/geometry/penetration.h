#pragma once

#include "geometry/convex_parts.h"

namespace carom {

/// The shortest move of `b` that leaves two overlapping shapes, of which at least one is concave, touching
/// within `tolerance`. `deepest` is what nearestParts() says of them. If the search is cut short, the result
/// is a longer move that also parts them, and is marked as approximate.
Separation penetration(const ConvexParts& a, const ConvexParts& b, const Separation& deepest,
                       double tolerance, Effort effort);

} // namespace carom
