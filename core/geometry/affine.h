#pragma once

#include "geometry/basics.h"

namespace carom {

/// Takes (1, 0) to `offset + x` and (0, 1) to `offset + y`.
struct Affine {
    Vec2 x{1, 0};
    Vec2 y{0, 1};
    Vec2 offset{};

    static Affine shift(Vec2 by) { return {{1, 0}, {0, 1}, by}; }
    static Affine scale(Vec2 by) { return {{by.x, 0}, {0, by.y}}; }
    static Affine turn(double degrees) { return {direction(degrees), -perpendicular(direction(degrees))}; }

    Vec2 linear(Vec2 v) const { return x * v.x + y * v.y; }
    Vec2 operator()(Vec2 point) const { return linear(point) + offset; }
    /// This one first, then `next`.
    Affine then(const Affine& next) const { return {next.linear(x), next.linear(y), next(offset)}; }
    /// For a map that does not flatten the plane.
    Affine inverse() const {
        const double area = cross(x, y);
        const Affine back{Vec2{y.y, -x.y} / area, Vec2{-y.x, x.x} / area};
        return {back.x, back.y, -back.linear(offset)};
    }
    bool operator==(const Affine&) const = default;
};

/// A shape keeps its kind where it can. A sheared rect becomes a polygon, and so does a circle or a
/// capsule that is stretched unevenly, within `flatness`.
Geometry transformed(const Geometry& geometry, const Affine& map, double flatness);

} // namespace carom
