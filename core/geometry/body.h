#pragma once

// Any shape as a union of convex pieces. Worth keeping for a shape with many vertices.

#include "geometry/convex.h"
#include "geometry/shapes.h"

#include <optional>

namespace carom {

struct Body {
    Skeleton skeleton;
    /// A polygon that crosses itself has its edges here; its inside follows the even-odd rule.
    std::vector<Piece> pieces;
};

Body bodyOf(const Geometry& geometry);

/// Empty for shapes that are not points, circles or upright rects.
std::optional<RoundBox> roundBoxOf(const Geometry& geometry);

Separation separation(const Body& a, const Body& b, double tolerance);

} // namespace carom
