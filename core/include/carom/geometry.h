#pragma once

// Shapes as plain values, and how two of them relate.
// x grows right, y grows down, angles are degrees clockwise, lengths are in any one unit.

#include <cmath>
#include <cstdint>
#include <variant>
#include <vector>

namespace carom {

/// A position in a list, such as a scene's shapes.
using Index = std::uint32_t;

struct Vec2 {
    double x = 0;
    double y = 0;

    bool operator==(const Vec2&) const = default;
    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
    friend constexpr Vec2 operator*(Vec2 a, double k) { return {a.x * k, a.y * k}; }
    friend constexpr Vec2 operator/(Vec2 a, double k) { return {a.x / k, a.y / k}; }
    friend constexpr Vec2& operator+=(Vec2& a, Vec2 b) { return a = a + b; }
    friend constexpr Vec2& operator-=(Vec2& a, Vec2 b) { return a = a - b; }
};

constexpr double dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}

inline double length(Vec2 v) {
    return std::sqrt(dot(v, v));
}

/// An axis-aligned box that includes its border.
struct Box {
    Vec2 min;
    Vec2 max;
    bool operator==(const Box&) const = default;
};

/// `x, y` is the top-left corner before `rotation`, which turns the rect about its centre.
/// A negative width or height extends left or up.
struct Rect {
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;
    double rotation = 0;
    bool operator==(const Rect&) const = default;
};

struct Circle {
    Vec2 centre;
    double radius = 0;
    bool operator==(const Circle&) const = default;
};

struct Point {
    Vec2 position;
    bool operator==(const Point&) const = default;
};

/// A circle that moves in a simulation.
struct Ball {
    Vec2 centre;
    double radius = 0;
    Vec2 velocity{}; ///< Lengths a second.
    double mass = 1;
    double spin = 0;  ///< Degrees a second.
    double angle = 0; ///< Degrees that it has turned. It is not wrapped at 360.
    /// The moment of inertia I, as I / (m r²): 0.4 for a sphere, 0.5 for a disc and 1 for a ring.
    double inertia = 0.5;
    bool operator==(const Ball&) const = default;
};

/// A closed, filled outline of at least one point. It may be concave, and may have either winding.
struct Polygon {
    std::vector<Vec2> points;
    bool operator==(const Polygon&) const = default;
};

/// An open path of at least one point. It has no area.
struct Polyline {
    std::vector<Vec2> points;
    bool operator==(const Polyline&) const = default;
};

/// Everything within `radius` of a segment.
struct Capsule {
    Vec2 from;
    Vec2 to;
    double radius = 0;
    bool operator==(const Capsule&) const = default;
};

/// Later releases may add alternatives at the end, so give a visitor a fallback.
using Geometry = std::variant<Rect, Circle, Point, Ball, Polygon, Polyline, Capsule>;

inline constexpr double defaultTolerance = 1e-6;

struct Separation {
    /// The signed distance: the width of the gap or, for an overlap, minus the length of the shortest move
    /// that separates the shapes. That holds for concave shapes too.
    double distance = 0;
    /// The unit direction in which to move `b` away from `a`; (1, 0) for coincident centres.
    Vec2 normal{1, 0};
    /// The contact point: between the two surfaces, in the middle of the stretch that they share.
    Vec2 point;
    /// True if the shortest move would take too long to find. `distance` and `normal` then describe a longer
    /// move that also separates the shapes.
    bool approximate = false;
    bool operator==(const Separation&) const = default;
};

enum class Relation { Apart, Touching, Overlapping };
enum class Placement { Inside, Crossing, Outside };

Box bounds(const Geometry& geometry);
Geometry translated(Geometry geometry, Vec2 offset);

/// The signed distance, normal and contact point of two shapes. `tolerance` matters only to concave shapes:
/// parts that overlap by no more than this count as touching, so a peg fits a slot that is narrower by less.
Separation separation(const Geometry& a, const Geometry& b, double tolerance = defaultTolerance);

constexpr Relation relation(double distance, double tolerance = defaultTolerance) {
    if (distance < -tolerance)
        return Relation::Overlapping;
    return distance <= tolerance ? Relation::Touching : Relation::Apart;
}

/// Whether a shape is inside the world, crosses its border or is outside. A shape that only touches the
/// border is Inside if it does so from within, and Outside if from without.
Placement placement(const Geometry& geometry, const Box& world, double tolerance = defaultTolerance);

} // namespace carom
