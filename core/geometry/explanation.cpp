#include "geometry/explanation.h"

#include "geometry/body.h"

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

AxisTest axisTest(const Body& a, const Body& b, const Separation& found) {
    const Piece* first = a.pieces.data();
    const Piece* second = b.pieces.data();
    double least = infinity;
    const double reach = std::max(found.distance, 0.0) * 1.001 + 1e-9;
    for (const Piece& p : a.pieces)
        for (const Piece& q : b.pieces)
            if (overlaps(grown(p.box, reach), q.box))
                if (const double distance = separation(p, q).distance; distance < least) {
                    least = distance;
                    first = &p;
                    second = &q;
                }
    const auto shadow = [&](const Piece& piece) {
        const Interval core = project(piece.core, found.normal, found.point);
        return Interval{core.low - piece.radius, core.high + piece.radius};
    };
    return {found.normal, shadow(*first), shadow(*second), a.pieces.size() > 1 || b.pieces.size() > 1};
}

} // namespace

Explanation explain(const Geometry& a, const Geometry& b, double tolerance) {
    const Separation found = separation(a, b, tolerance);
    const std::optional<Circle> circleA = asCircle(a);
    const std::optional<Circle> circleB = asCircle(b);
    if (circleA && circleB)
        return {CirclesTest{*circleA, *circleB}, found};
    if (asBox(a) && asBox(b))
        return {BoxesTest{*asBox(a), *asBox(b)}, found};
    if (circleA || circleB)
        return {circleA ? closestPointTest(*circleA, true, b, tolerance)
                        : closestPointTest(*circleB, false, a, tolerance),
                found};
    return {axisTest(bodyOf(a), bodyOf(b), found), found};
}

} // namespace carom
