// The entry points for two shapes of any kind, which choose between the convex and the concave algorithms.

#include "geometry/nearest_parts.h"
#include "geometry/penetration.h"

namespace carom {
namespace {

Separation convexSeparation(const Skeleton& a, const Skeleton& b) {
    return separation(makePiece(a.points, a.radius), makePiece(b.points, b.radius));
}

/// The separation of two convex shapes. Empty if either is concave.
std::optional<Separation> convexSeparation(const Geometry& a, const Geometry& b) {
    if (const auto boxA = roundBoxOf(a))
        if (const auto boxB = roundBoxOf(b))
            return separation(*boxA, *boxB);
    if (const Skeleton first = skeletonOf(a); isConvex(first))
        if (const Skeleton second = skeletonOf(b); isConvex(second))
            return convexSeparation(first, second);
    return std::nullopt;
}

} // namespace

Separation separation(const ConvexParts& a, const ConvexParts& b, double tolerance, Effort effort) {
    if (a.convex && b.convex)
        return convexSeparation(a.skeleton, b.skeleton);
    const Separation nearest = nearestParts(a, b, {}, tolerance);
    return nearest.distance < -tolerance ? penetration(a, b, nearest, tolerance, effort) : nearest;
}

Separation separation(const Geometry& a, const Geometry& b, double tolerance) {
    const std::optional<Separation> convex = convexSeparation(a, b);
    return convex ? *convex : separation(convexPartsOf(a), convexPartsOf(b), tolerance);
}

Separation nearestParts(const Geometry& a, const Geometry& b, double tolerance) {
    const std::optional<Separation> convex = convexSeparation(a, b);
    return convex ? *convex : nearestParts(convexPartsOf(a), convexPartsOf(b), {}, tolerance);
}

Placement placement(const Geometry& geometry, const Box& world, double tolerance) {
    if (contains(grown(world, tolerance), bounds(geometry)))
        return Placement::Inside;
    const double distance = nearestParts(rectOf(world), geometry, tolerance).distance;
    return distance < -tolerance ? Placement::Crossing : Placement::Outside;
}

} // namespace carom
