// The numbers of a scene that a user sets, in a field, in a table's cell or with a slider.

#pragma once

#include "scene/names.h"

namespace carom {

enum class Parameter {
    // Of a shape. The scene and joints have some of them too.
    X,
    Y,
    CentreX,
    CentreY,
    Width,
    Height,
    Length,
    Radius,
    Rotation,
    Mass,
    Vx,
    Vy,
    Speed,
    Heading,
    Spin,
    Angle,
    Inertia,
    Restitution,
    Friction,
    Kick,
    Hits,
    // Of a shape's drive.
    GlideX,
    GlideY,
    OffsetX,
    OffsetY,
    PivotSpin,
    Swing,
    Period,
    PivotX,
    PivotY,
    // Of a joint.
    Stiffness,
    Damping,
    Direction,
    LowLimit,
    HighLimit,
    MotorSpin,
    Torque,
    // Of the scene.
    Gravity,
    GravityX,
    GravityY,
    TangentialRestitution,
    RollingResistance,
    Drag,
    SideRestitution,
    Fps,
    Tolerance,
    EmitterX,
    EmitterY,
    FromVx,
    ToVx,
    FromVy,
    ToVy,
};

template <>
inline constexpr Words<52> namesOf<Parameter>{"x",
                                              "y",
                                              "centreX",
                                              "centreY",
                                              "width",
                                              "height",
                                              "length",
                                              "radius",
                                              "rotation",
                                              "mass",
                                              "vx",
                                              "vy",
                                              "speed",
                                              "heading",
                                              "spin",
                                              "angle",
                                              "inertia",
                                              "restitution",
                                              "friction",
                                              "kick",
                                              "hits",
                                              "glideX",
                                              "glideY",
                                              "offsetX",
                                              "offsetY",
                                              "pivotSpin",
                                              "swing",
                                              "period",
                                              "pivotX",
                                              "pivotY",
                                              "stiffness",
                                              "damping",
                                              "direction",
                                              "lowLimit",
                                              "highLimit",
                                              "motorSpin",
                                              "torque",
                                              "gravity",
                                              "gravityX",
                                              "gravityY",
                                              "tangentialRestitution",
                                              "rollingResistance",
                                              "drag",
                                              "sideRestitution",
                                              "fps",
                                              "tolerance",
                                              "emitterX",
                                              "emitterY",
                                              "fromVx",
                                              "toVx",
                                              "fromVy",
                                              "toVy"};
static_assert(nameOf(Parameter::ToVy) == "toVy");

constexpr bool shapesHave(Parameter parameter) {
    return parameter < Parameter::Stiffness;
}

constexpr bool jointsHave(Parameter parameter) {
    using enum Parameter;
    return (parameter >= Stiffness && parameter < Gravity) || parameter == Length || parameter == Restitution;
}

constexpr bool scenesHave(Parameter parameter) {
    using enum Parameter;
    return parameter >= Gravity || parameter <= Y || parameter == Width || parameter == Height ||
           parameter == Restitution || parameter == Friction;
}

} // namespace carom
