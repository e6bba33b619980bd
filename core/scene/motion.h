#pragma once

#include <carom/simulation.h>

#include <span>

namespace carom {

/// What a run changes about a ball. The scene itself holds only the ball's start.
struct Motion {
    Vec2 position;
    double angle = 0; ///< Degrees clockwise.
    Vec2 velocity{};  ///< Lengths a second.
    double spin = 0;  ///< Degrees a second.

    bool operator==(const Motion&) const = default;
};

struct ShapeMotion {
    Index shape = 0;
    Motion motion;
};

/// The balls at one moment of a run, in the scene's order. One that is not listed is gone.
using Motions = std::vector<ShapeMotion>;

/// Null for a ball that is not listed.
const Motion* findMotion(const Motions& motions, Index shape);
/// Null for an obstacle that is as it was drawn.
const ObstacleState* findState(std::span<const ObstacleState> obstacles, Index shape);

/// The motion that a ball starts with.
Motion motionOf(const Geometry& ball);
/// Its size, mass and the like stay.
Ball withMotion(const Geometry& ball, const Motion& motion);

/// To and from the library's public form.
BallState ballStateOf(const ShapeMotion& ball);
Motions motionsOf(std::span<const BallState> balls);

} // namespace carom
