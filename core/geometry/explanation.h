#pragma once

// The textbook test that decides a pair of shapes, with its numbers, for showing to people.

#include "geometry/convex.h"

#include <array>
#include <optional>

namespace carom {

/// The test for two unrotated rects, or a point and such a rect: four inequalities between their sides.
struct BoxesTest {
    Box a;
    Box b;
};

/// The test for two circles, either of which may be a point: the distance between the centres against the sum
/// of the radii.
struct CirclesTest {
    Circle a;
    Circle b;
};

/// The test for a circle and a shape that is no circle: the radius against the distance from the centre to
/// that shape's closest point.
struct ClosestPointTest {
    Circle circle;
    bool circleIsA = true;
    Vec2 closest; ///< The other shape's closest point, or the circle's centre if that is inside the shape.
    std::optional<Box> box; ///< The other shape, if it is an upright rect.
};

/// The separating axis test, for pairs without a simpler one: the shapes' projections on the axis along which
/// they are farthest apart, or overlap least.
struct AxisTest {
    Vec2 axis;
    /// The projection of shape `a`, measured from the contact point. For a concave shape it covers only the
    /// convex piece that decides the result.
    Interval a;
    Interval b;
    bool byPieces = false;
};

/// The test for an overlap that involves a concave shape and no circle: some of the shapes' convex pieces
/// overlap. No single axis shows more than that.
struct PiecesTest {};

struct Explanation {
    std::variant<BoxesTest, CirclesTest, ClosestPointTest, AxisTest, PiecesTest> test;
    /// Whether the shapes overlap and one is concave. The test then proves the overlap but does not give its
    /// depth, which is the shortest move out of the whole shape.
    bool needsWayOut = false;
};

/// Chooses the test that decides `a` against `b`, and fills in its numbers. `found` is the shapes'
/// separation.
Explanation explain(const Geometry& a, const Geometry& b, const Separation& found, double tolerance);

/// The claim `low < high`. Values that are equal within the tolerance are a third outcome, beside true and
/// false.
struct Inequality {
    enum class Truth { Holds, Equal, Fails };
    double low = 0;
    double high = 0;

    Truth truth(double tolerance) const {
        return std::abs(high - low) <= tolerance ? Truth::Equal : low < high ? Truth::Holds : Truth::Fails;
    }
};

/// Four inequalities that all hold when the boxes overlap: a.left < b.right, b.left < a.right, a.top <
/// b.bottom, b.top < a.bottom.
constexpr std::array<Inequality, 4> overlapConditions(const Box& a, const Box& b) {
    return {{{a.min.x, b.max.x}, {b.min.x, a.max.x}, {a.min.y, b.max.y}, {b.min.y, a.max.y}}};
}

/// Four inequalities, which hold when part of the box is beyond the world's left, right, top and bottom side
/// respectively.
constexpr std::array<Inequality, 4> partlyOutConditions(const Box& box, const Box& world) {
    return {{{box.min.x, world.min.x},
             {world.max.x, box.max.x},
             {box.min.y, world.min.y},
             {world.max.y, box.max.y}}};
}

/// Four inequalities, which hold when the whole box is beyond the world's left, right, top and bottom side
/// respectively.
constexpr std::array<Inequality, 4> whollyOutConditions(const Box& box, const Box& world) {
    return partlyOutConditions({box.max, box.min}, world);
}

} // namespace carom
