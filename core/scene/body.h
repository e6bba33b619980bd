// A shape as a rigid body: how it moves, and where a run has it. A Ball is free, and so is any shape with
// Shape::body. Code that serves both asks bodyTypeOf(), and reads them through the functions here.
#pragma once

#include <carom/simulation.h>

#include <span>

namespace carom {

enum class BodyType {
    Fixed,  ///< It stands still unless a player or a game moves it. Box2D calls this static.
    Driven, ///< It follows its Drive, and no hit changes that. Box2D calls this kinematic.
    Free,   ///< Gravity and hits move it. Box2D calls this dynamic.
};

inline BodyType bodyTypeOf(const Shape& shape) {
    if (shape.body || std::holds_alternative<Ball>(shape.geometry))
        return BodyType::Free;
    return shape.drive ? BodyType::Driven : BodyType::Fixed;
}

inline bool isFree(const Shape& shape) {
    return bodyTypeOf(shape) == BodyType::Free;
}

/// Whether any free shape of the scene is not a ball.
bool hasBodies(const Scene& scene);

/// Where a shape is and how fast it moves, at one moment.
struct Motion {
    /// For a free shape, its centre of mass. For any other, its offset from where it is drawn, so that the
    /// motion stays valid when the drawing is edited.
    Vec2 position;
    double angle = 0; ///< Degrees clockwise, about the centre of mass or the pivot.
    Vec2 velocity{};  ///< Lengths a second.
    double spin = 0;  ///< Degrees a second.

    bool operator==(const Motion&) const = default;
};

/// One shape's state at one moment of a run. The canvas, the tables, the plots and the exports all read this.
struct Pose {
    Index shape = 0; ///< An index into the scene's shapes.
    Motion motion{};
    bool isFree = false;
    bool gone = false;
    std::int64_t hits = 0; ///< The hits taken so far. They are counted only for a shape with Shape::hits.
};

/// One moment of a run, in the scene's order. A free shape that is not listed is gone. Any other shape that
/// is not listed is as it was drawn.
using Poses = std::vector<Pose>;

/// A shape's pose, or null if it is not listed. `poses` must be in the scene's order.
const Pose* findPose(std::span<const Pose> poses, Index shape);
std::size_t countFree(std::span<const Pose> poses);

struct MassData {
    double mass = 0;
    double inertia = 0; ///< The moment of inertia about the centre of mass: a mass times a length squared.
    double reach = 0;   ///< The distance from the centre of mass to the farthest point of the outline.

    bool operator==(const MassData&) const = default;
};

/// A free shape at one moment, without its outline.
struct Body : Motion, MassData {
    bool operator==(const Body&) const = default;
};

/// The motion that a free shape starts with. Any other shape starts as it is drawn, so its motion is zero.
Motion motionOf(const Shape& shape);
/// Moves and turns a free shape to where `motion` has it, and makes it start with that motion.
void setMotion(Shape& shape, const Motion& motion);
/// Makes a free shape start with the angle, velocity and spin of `motion`. Its outline stays as it is drawn.
void setMotionInPlace(Shape& shape, const Motion& motion);
void setVelocity(Shape& shape, Vec2 velocity);
/// The mass properties of a shape, which must be free.
MassData massOf(const Shape& shape);

/// A shape's geometry where `motion` has it. `pivot` is from pivotOf(), and `start` from motionOf().
Geometry posed(const Geometry& drawn, Vec2 pivot, const Motion& start, const Motion& motion);
Geometry posed(const Shape& shape, const Motion& motion);

} // namespace carom
