// The axes and units in which a user reads and types a scene's numbers. The scene itself has y down, angles
// clockwise and spins in degrees a second. With Settings::yUp the user has a textbook's axes instead: y up
// from the world's bottom-left corner, angles anticlockwise, and spins in radians a second.

#pragma once

#include "scene/body.h"

namespace carom {

/// What a number measures. Those from X to AngularMomentum depend on the axes.
enum class Dimension {
    X, ///< A coordinate of a point.
    Y,
    OffsetY, ///< The y part of a vector, or any part whose sign changes with the axes' handedness.
    VelocityY,
    AccelerationY,
    MomentumY,
    Turn,    ///< A signed angle.
    Heading, ///< A direction, as an angle of more than -180 degrees and at most 180.
    Spin,
    AngularMomentum,
    None,
    Length,
    Area,
    Speed,
    Acceleration,
    Mass,
    Momentum,
    Energy,
    Time,
    Rate,
    Angle, ///< The size of an angle.
    Inertia,
    Force,
    Torque,
    Stiffness, ///< A force over a length, which in two dimensions is also a pressure.
    Damping,
};

struct Axes {
    Unit unit = Unit::Pixel;
    bool yUp = false;
    Vec2 origin{};            ///< The point of the scene that reads (0, 0).
    Vec2 velocity{};          ///< Of the origin. Only relative() allows for it.
    bool isFollowing = false; ///< The axes are from following().

    /// A number of the scene as the user reads it. stored() is the inverse.
    double shown(double value, Dimension dimension) const;
    double stored(double value, Dimension dimension) const;
    Vec2 point(Vec2 at) const { return {shown(at.x, Dimension::X), shown(at.y, Dimension::Y)}; }
    Vec2 vector(Vec2 way) const { return {way.x, shown(way.y, Dimension::OffsetY)}; }

    /// A body with its velocity measured against the origin.
    Body relative(Body body) const {
        body.velocity -= velocity;
        return body;
    }

    /// The same axes, with the origin on a point that moves. Without one they stay as they are.
    Axes following(const std::optional<Body>& centre) const {
        return centre ? Axes{unit, yUp, centre->position, centre->velocity, true} : *this;
    }
};

inline Axes axesOf(const Settings& settings) {
    const Box world = settings.world.box();
    return {settings.unit, settings.yUp, settings.yUp ? Vec2{world.min.x, world.max.y} : Vec2{}};
}

} // namespace carom
