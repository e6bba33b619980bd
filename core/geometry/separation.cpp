#include "geometry/nearest_parts.h"
#include "geometry/penetration.h"

namespace carom {
namespace {

Separation convexSeparation(const Skeleton& a, const Skeleton& b) {
    return separation(makePiece(a.points, a.radius), makePiece(b.points, b.radius));
}

} // namespace

Separation separation(const Body& a, const Body& b, double tolerance) {
    if (a.convex && b.convex)
        return convexSeparation(a.skeleton, b.skeleton);
    const Separation nearest = nearestParts(a, b, {}, tolerance);
    return nearest.distance < -tolerance ? penetration(a, b, nearest, tolerance) : nearest;
}

Separation separation(const Geometry& a, const Geometry& b, double tolerance) {
    if (const auto boxA = roundBoxOf(a))
        if (const auto boxB = roundBoxOf(b))
            return separation(*boxA, *boxB);
    if (const Skeleton first = skeletonOf(a); isConvex(first))
        if (const Skeleton second = skeletonOf(b); isConvex(second))
            return convexSeparation(first, second);
    return separation(bodyOf(a), bodyOf(b), tolerance);
}

Placement placement(const Geometry& geometry, const Box& world, double tolerance) {
    if (contains(grown(world, tolerance), bounds(geometry)))
        return Placement::Inside;
    const bool crosses = isConvex(skeletonOf(geometry))
                             ? separation(rectOf(world), geometry, tolerance).distance < -tolerance
                             : overlap(bodyOf(rectOf(world)), bodyOf(geometry), {}, tolerance);
    return crosses ? Placement::Crossing : Placement::Outside;
}

} // namespace carom
