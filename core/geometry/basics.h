#pragma once

// Small vector, box and segment helpers that the public headers leave out.

#include <carom/geometry.h>

#include <algorithm>
#include <cassert>
#include <limits>
#include <numbers>
#include <span>

namespace carom {

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double radiansPerDegree = std::numbers::pi / 180;

/// Builds a std::visit visitor from lambdas.
template <class... Cases>
struct Match : Cases... {
    using Cases::operator()...;
};
template <class... Cases>
Match(Cases...) -> Match<Cases...>;

/// Lets one case of a visitor take several kinds. No visitor has a catch-all, so one that lacks a new kind of
/// shape fails to compile.
template <class Type, class... Kinds>
concept OneOf = (std::is_same_v<std::remove_const_t<Type>, Kinds> || ...);

/// A list of `make(item)` for each item.
template <class Items, class Make>
auto listOf(const Items& items, const Make& make) {
    std::vector<decltype(make(*std::begin(items)))> list;
    list.reserve(std::size(items));
    for (const auto& item : items)
        list.push_back(make(item));
    return list;
}

/// Whether the indices are strictly increasing. Lists of shape indices are kept that way, so that they can be
/// searched and merged.
inline bool isRising(std::span<const Index> indices) {
    return std::adjacent_find(indices.begin(), indices.end(), [](Index a, Index b) { return a >= b; }) ==
           indices.end();
}

/// The indices sorted in rising order, each once.
inline std::vector<Index> withoutRepeats(std::vector<Index> indices) {
    std::sort(indices.begin(), indices.end());
    indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
    return indices;
}

constexpr double square(double value) {
    return value * value;
}

/// A cheap upper bound on length().
inline double taxicabLength(Vec2 v) {
    return std::abs(v.x) + std::abs(v.y);
}

constexpr double cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

/// `v` turned a quarter anticlockwise on screen. For an edge of a clockwise outline, that points outward.
constexpr Vec2 perpendicular(Vec2 v) {
    return {v.y, -v.x};
}

/// `v` scaled to length 1, or (1, 0) for the zero vector.
inline Vec2 unit(Vec2 v) {
    const double size = length(v);
    return size > 0 ? v / size : Vec2{1, 0};
}

/// The component of `v` on an axis: 0 is x, and 1 is y.
constexpr double along(Vec2 v, int axis) {
    return axis == 0 ? v.x : v.y;
}

constexpr Vec2 onAxis(int axis, double value) {
    return axis == 0 ? Vec2{value, 0} : Vec2{0, value};
}

/// The unit vector (cos, sin) of an angle, exact at multiples of 90 degrees. It uses arithmetic alone, and
/// not the system's sine, so it gives the same bits on every machine.
Vec2 direction(double degrees);
/// The angle of a vector, from -180 to 180 and exact at multiples of 45 degrees. It too uses arithmetic
/// alone.
double degreesOf(Vec2 way);

/// The angle from 0 to 180 degrees that has this cosine.
inline double degreesOfCosine(double cosine) {
    return degreesOf({cosine, std::sqrt((1 - cosine) * (1 + cosine))});
}

/// Degrees clockwise from one direction to another, from -180 to 180.
inline double degreesBetween(Vec2 from, Vec2 to) {
    return degreesOf({dot(from, to), cross(from, to)});
}

/// Turns `v` by the angle whose direction() is `turn`.
constexpr Vec2 rotated(Vec2 v, Vec2 turn) {
    return {v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x};
}

/// The inverse of rotated().
constexpr Vec2 unrotated(Vec2 v, Vec2 turn) {
    return rotated(v, {turn.x, -turn.y});
}

/// Overlaps nothing, and leaves any box that it is merged with unchanged.
inline constexpr Box emptyBox{{infinity, infinity}, {-infinity, -infinity}};

constexpr bool isEmpty(const Box& box) {
    return box.min.x > box.max.x || box.min.y > box.max.y;
}

constexpr Box merged(const Box& a, const Box& b) {
    return {{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y)},
            {std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y)}};
}

/// The box that two share. It is empty if they are apart.
constexpr Box commonPart(const Box& a, const Box& b) {
    return {{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y)},
            {std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y)}};
}

constexpr Box boxAround(Vec2 a, Vec2 b) {
    return merged({a, a}, {b, b});
}

constexpr Box boxAround(std::span<const Vec2> points) {
    Box box = emptyBox;
    for (const Vec2 point : points)
        box = merged(box, {point, point});
    return box;
}

constexpr Box grown(const Box& box, double margin) {
    return {box.min - Vec2{margin, margin}, box.max + Vec2{margin, margin}};
}

constexpr Box boxAround(Vec2 centre, double radius) {
    return grown({centre, centre}, radius);
}

constexpr Box shifted(const Box& box, Vec2 offset) {
    return {box.min + offset, box.max + offset};
}

constexpr bool overlaps(const Box& a, const Box& b) {
    return std::max(a.min.x, b.min.x) <= std::min(a.max.x, b.max.x) &&
           std::max(a.min.y, b.min.y) <= std::min(a.max.y, b.max.y);
}

constexpr bool contains(const Box& outer, const Box& inner) {
    return outer.min.x <= inner.min.x && inner.max.x <= outer.max.x && outer.min.y <= inner.min.y &&
           inner.max.y <= outer.max.y;
}

constexpr Vec2 nearestIn(const Box& box, Vec2 point) {
    return {std::clamp(point.x, box.min.x, box.max.x), std::clamp(point.y, box.min.y, box.max.y)};
}

constexpr Vec2 centreOf(const Box& box) {
    return (box.min + box.max) * 0.5;
}

constexpr Vec2 sizeOf(const Box& box) {
    return box.max - box.min;
}

constexpr double longerSide(const Box& box) {
    return std::max(sizeOf(box).x, sizeOf(box).y);
}

/// An upper bound on the rounding error of sums and differences of coordinates in this box.
inline double noiseAt(const Box& box) {
    return 1e-13 *
           std::max({std::abs(box.min.x), std::abs(box.min.y), std::abs(box.max.x), std::abs(box.max.y)});
}

constexpr Rect rectOf(const Box& box) {
    return {box.min.x, box.min.y, sizeOf(box).x, sizeOf(box).y};
}

/// The fraction t, from 0 at `from` to 1 at `to`, at which the segment comes closest to `point`:
///   t = clamp((point - from) · e / (e · e), 0, 1), with e = to - from
constexpr double closestFraction(Vec2 point, Vec2 from, Vec2 to) {
    const Vec2 edge = to - from;
    const double size = dot(edge, edge);
    return size > 0 ? std::clamp(dot(point - from, edge) / size, 0.0, 1.0) : 0;
}

constexpr Vec2 closestOnSegment(Vec2 point, Vec2 from, Vec2 to) {
    const double fraction = closestFraction(point, from, to);
    return fraction == 1 ? to : from + (to - from) * fraction;
}

constexpr void keepDeeper(Separation& best, const Separation& other) {
    if (other.distance < best.distance)
        best = other;
}

/// The same contact, seen from the other shape. Subtracting from zero avoids a normal with -0 in it.
constexpr Separation swapped(const Separation& found) {
    return {found.distance, Vec2{} - found.normal, found.point, found.approximate};
}

} // namespace carom
