#pragma once

// The textbook test that decides a pair of shapes, with its numbers, for showing to people.

#include "geometry/convex.h"

#include <array>
#include <optional>

namespace carom {

/// Two upright rects, or a point and one: four inequalities between their sides.
struct BoxesTest {
    Box a;
    Box b;
};

/// Two circles, or a point and one: the distance between the centres against the sum of the radii.
struct CirclesTest {
    Circle a;
    Circle b;
};

/// A circle against any other shape: the distance from its centre to that shape's closest point.
struct ClosestPointTest {
    Circle circle;
    bool circleIsA = true;
    Vec2 closest;           ///< The centre itself, if that is inside.
    std::optional<Box> box; ///< The other shape, if it is an upright rect.
};

/// Any other pair: their shadows on the axis along which they are farthest apart, or overlap least.
struct AxisTest {
    Vec2 axis;
    Interval a; ///< Measured from the contact point; for a concave shape, of the piece that decides.
    Interval b;
    bool byPieces = false;
};

/// Any other overlap with a concave shape: some of their convex pieces overlap. No one axis shows more than
/// that.
struct PiecesTest {};

struct Explanation {
    std::variant<BoxesTest, CirclesTest, ClosestPointTest, AxisTest, PiecesTest> test;
    /// The test shows that concave shapes overlap, but not how deeply: that is the move out of the whole
    /// shape.
    bool needsWayOut = false;
};

/// `found` is the shapes' separation.
Explanation explain(const Geometry& a, const Geometry& b, const Separation& found, double tolerance);

/// `low < high`, where equal within the tolerance is a case of its own.
struct Inequality {
    enum class Truth { Holds, Equal, Fails };
    double low = 0;
    double high = 0;

    Truth truth(double tolerance) const {
        return std::abs(high - low) <= tolerance ? Truth::Equal : low < high ? Truth::Holds : Truth::Fails;
    }
};

/// All hold when the boxes overlap: a.left < b.right, b.left < a.right, a.top < b.bottom, b.top < a.bottom.
constexpr std::array<Inequality, 4> overlapConditions(const Box& a, const Box& b) {
    return {{{a.min.x, b.max.x}, {b.min.x, a.max.x}, {a.min.y, b.max.y}, {b.min.y, a.max.y}}};
}

/// One holds when part of the box is beyond the world's left, right, top or bottom.
constexpr std::array<Inequality, 4> partlyOutConditions(const Box& box, const Box& world) {
    return {{{box.min.x, world.min.x},
             {world.max.x, box.max.x},
             {box.min.y, world.min.y},
             {world.max.y, box.max.y}}};
}

/// One holds when all of it is.
constexpr std::array<Inequality, 4> whollyOutConditions(const Box& box, const Box& world) {
    return partlyOutConditions({box.max, box.min}, world);
}

} // namespace carom
