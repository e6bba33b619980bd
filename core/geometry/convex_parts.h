#pragma once

// Any shape as a union of convex pieces. Decomposing is costly, so callers cache the result for a shape with
// many vertices.

#include "geometry/convex.h"
#include "geometry/hierarchy.h"
#include "geometry/outline.h"
#include "geometry/shapes.h"

#include <optional>

namespace carom {

/// A shape's skeleton (the point, path or outline that its radius surrounds), its convex pieces, and a
/// bounding volume hierarchy over the pieces and over the edges.
struct ConvexParts {
    Skeleton skeleton;
    bool convex = false;
    /// Whether the outline intersects itself. If so, `pieces` holds only its edges, and its inside follows
    /// the even-odd rule.
    bool crossesItself = false;
    std::vector<Piece> pieces{};
    Hierarchy pieceBoxes{};
    Hierarchy edgeBoxes{}; ///< Over the skeleton's edges; the boxes leave out the radius.

    Segment edge(Index index) const { return edgeOf(skeleton.points, index); }
    /// Whether the shape is an open path with no radius and at least two points.
    bool isLine() const { return !skeleton.closed && skeleton.radius == 0 && skeleton.points.size() > 1; }
};

ConvexParts convexPartsOf(const Geometry& geometry);

/// A shape with more vertices than this is worth caching as a ConvexParts.
inline constexpr std::size_t fewVertices = 8;

/// A point, a circle, a ball or an unrotated rect as a RoundBox. Empty for any other shape.
std::optional<RoundBox> roundBoxOf(const Geometry& geometry);

/// The point of a skeleton's edges that is nearest to some other point.
struct ClosestPoint {
    Vec2 position;
    Index edge = 0;
    double distance = infinity;
};

ClosestPoint closestPointOn(const ConvexParts& parts, Vec2 point);

/// Whether `point` is inside the skeleton by the even-odd rule. Always false for an open skeleton. A point on
/// the outline may go either way.
bool encloses(const ConvexParts& parts, Vec2 point);

/// The separation of a shape (as `a`) and a circle (as `b`), measured to the point of the outline that is
/// nearest to the circle's centre. The sign of the distance is exact. Where the shape is concave, the true
/// penetration depth may be larger.
Separation separationFromOutline(const ConvexParts& parts, const Circle& circle);

/// How long the search for a concave pair's depth may go on before it settles for an approximate one.
enum class Effort {
    Full,
    Hurried, ///< For each step of a drag.
};

/// The signed distance, normal and contact point of two shapes that are already decomposed. The result is
/// that of the public separation() for their geometries.
Separation separation(const ConvexParts& a, const ConvexParts& b, double tolerance,
                      Effort effort = Effort::Full);

} // namespace carom
