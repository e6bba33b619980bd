#include "geometry/explanation.h"

#include "geometry/nearest_parts.h"

namespace carom {
namespace {

std::optional<Circle> asCircle(const Geometry& geometry) {
    if (std::holds_alternative<Rect>(geometry))
        return std::nullopt;
    const std::optional<RoundBox> box = roundBoxOf(geometry);
    return box ? std::optional(Circle{box->core.min, box->radius}) : std::nullopt;
}

std::optional<Box> asBox(const Geometry& geometry) {
    const std::optional<RoundBox> box = roundBoxOf(geometry);
    return box && box->radius == 0 ? std::optional(box->core) : std::nullopt;
}

ClosestPointTest closestPointTest(const Circle& circle, bool circleIsA, const Geometry& other,
                                  double tolerance) {
    ClosestPointTest test{circle, circleIsA, circle.centre, asBox(other)};
    if (const auto& box = test.box) {
        test.closest = {std::clamp(circle.centre.x, box->min.x, box->max.x),
                        std::clamp(circle.centre.y, box->min.y, box->max.y)};
    } else {
        const Separation toCentre = separation(other, Point{circle.centre}, tolerance);
        test.closest -= toCentre.normal * std::max(toCentre.distance, 0.0);
    }
    return test;
}

AxisTest axisTest(const ConvexParts& a, const ConvexParts& b, const Separation& found) {
    const auto shadow = [&](std::span<const Vec2> core, double radius) {
        const Interval ofCore = project(core, found.normal, found.point);
        return Interval{ofCore.low - radius, ofCore.high + radius};
    };
    if (a.convex && b.convex)
        return {found.normal, shadow(a.skeleton.points, a.skeleton.radius),
                shadow(b.skeleton.points, b.skeleton.radius)};
    const auto [p, q] = closestPieces(a, b);
    return {found.normal, shadow(p->core, p->radius), shadow(q->core, q->radius), true};
}

} // namespace

Explanation explain(const Geometry& a, const Geometry& b, const Separation& found, double tolerance) {
    const std::optional<Circle> circleA = asCircle(a);
    const std::optional<Circle> circleB = asCircle(b);
    if (circleA && circleB)
        return {CirclesTest{*circleA, *circleB}};
    if (asBox(a) && asBox(b))
        return {BoxesTest{*asBox(a), *asBox(b)}};
    const bool showsWayOut =
        found.distance < -tolerance && (!isConvex(skeletonOf(a)) || !isConvex(skeletonOf(b)));
    if (circleA || circleB)
        return {circleA ? closestPointTest(*circleA, true, b, tolerance)
                        : closestPointTest(*circleB, false, a, tolerance),
                showsWayOut};
    if (showsWayOut)
        return {PiecesTest{}, true};
    return {axisTest(convexPartsOf(a), convexPartsOf(b), found)};
}

} // namespace carom
