#pragma once

// Any shape as a union of convex pieces. Worth keeping for a shape with many vertices.

#include "geometry/convex.h"
#include "geometry/hierarchy.h"
#include "geometry/outline.h"
#include "geometry/shapes.h"

#include <optional>

namespace carom {

struct ConvexParts {
    Skeleton skeleton;
    bool convex = false;
    /// Then its pieces are only its edges, and its inside follows the even-odd rule.
    bool crossesItself = false;
    std::vector<Piece> pieces{};
    Hierarchy pieceBoxes{};
    Hierarchy edgeBoxes{}; ///< Of the skeleton, without its radius.

    Segment edge(Index index) const { return edgeOf(skeleton.points, index); }
    /// Open, thin and more than a point.
    bool isLine() const { return !skeleton.closed && skeleton.radius == 0 && skeleton.points.size() > 1; }
};

ConvexParts convexPartsOf(const Geometry& geometry);

/// Shapes with more vertices than this are worth keeping as a ConvexParts.
inline constexpr std::size_t fewVertices = 8;

/// Empty for shapes that are not points, circles or upright rects.
std::optional<RoundBox> roundBoxOf(const Geometry& geometry);

/// The point of a skeleton's edges that is nearest to some other point.
struct ClosestPoint {
    Vec2 position;
    Index edge = 0;
    double distance = infinity;
};

ClosestPoint closestPointOn(const ConvexParts& parts, Vec2 point);

/// By the even-odd rule; false for an open skeleton. A point on the outline may go either way.
bool encloses(const ConvexParts& parts, Vec2 point);

/// A circle (as `b`) against the nearest point of a shape's outline (as `a`). Its sign is exact. Where the
/// shape is concave, an overlap may take a longer move than this to end.
Separation separationFromOutline(const ConvexParts& parts, const Circle& circle);

/// How long the search for a concave pair's depth may go on before it settles for an approximate one.
enum class Effort {
    Full,
    Hurried, ///< For each step of a drag.
};

/// As for two geometries.
Separation separation(const ConvexParts& a, const ConvexParts& b, double tolerance,
                      Effort effort = Effort::Full);

} // namespace carom
