#pragma once

#include <carom/simulation.h>

#include <span>

namespace carom {

/// What a run changes about a shape. The scene itself holds only the shape's start.
struct Motion {
    Vec2 position;    ///< Of the shape's anchor, which for a ball is its centre.
    double angle = 0; ///< Degrees clockwise about the anchor, from the pose in which the shape was drawn.
    Vec2 velocity{};  ///< Lengths a second.
    double spin = 0;  ///< Degrees a second.

    bool operator==(const Motion&) const = default;
};

struct ShapeMotion {
    Index shape = 0;
    Motion motion;
};

/// One moment of a run, in the scene's order. A shape that moves and is not listed is gone.
using Motions = std::vector<ShapeMotion>;

/// Null for a shape that is not listed.
const Motion* findMotion(const Motions& motions, Index shape);

/// Whether a run gives it a motion.
bool moves(const Shape& shape);

/// The motion that a shape starts with.
Motion motionOf(const Geometry& geometry);
/// A shape as drawn, taken to where `motion` has it. Its size, mass and the like stay.
Geometry withMotion(Geometry geometry, const Motion& motion);

/// To and from the library's public form.
BallState ballStateOf(const ShapeMotion& ball);
Motions motionsOf(std::span<const BallState> balls);

} // namespace carom
