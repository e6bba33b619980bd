#pragma once

#include "geometry/basics.h"

namespace carom {

/// A 2D affine transform, which takes the point p to `offset + x * p.x + y * p.y`.
struct Affine {
    Vec2 x{1, 0};
    Vec2 y{0, 1};
    Vec2 offset{};

    static Affine shift(Vec2 by) { return {{1, 0}, {0, 1}, by}; }
    static Affine scale(Vec2 by) { return {{by.x, 0}, {0, by.y}}; }
    static Affine turn(double degrees) { return {direction(degrees), -perpendicular(direction(degrees))}; }

    Vec2 linear(Vec2 v) const { return x * v.x + y * v.y; }
    Vec2 operator()(Vec2 point) const { return linear(point) + offset; }
    /// The transform that applies this one first, and then `next`.
    Affine then(const Affine& next) const { return {next.linear(x), next.linear(y), next(offset)}; }
    /// The transform that undoes this one. The determinant, cross(x, y), must not be zero.
    Affine inverse() const {
        const double area = cross(x, y);
        const Affine back{Vec2{y.y, -x.y} / area, Vec2{-y.x, x.x} / area};
        return {back.x, back.y, -back.linear(offset)};
    }
    bool operator==(const Affine&) const = default;
};

/// The shape after `map`, of the same kind where possible. A sheared rect becomes a polygon. So does a circle
/// or a capsule that is stretched unevenly; its edges then stay within the distance `flatness` of the true
/// curve.
Geometry transformed(const Geometry& geometry, const Affine& map, double flatness);

} // namespace carom
