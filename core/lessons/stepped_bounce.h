// The classic figure of rough against precise bounce.
#pragma once

#include "scene/body.h"

namespace carom {

/// A frame in which a game loop moved a ball into a side or an obstacle. All points are the ball's centre.
struct SteppedBounce {
    double radius = 0;
    Vec2 normal;    ///< Out of what was hit.
    Vec2 from;      ///< At the frame before.
    Vec2 overshoot; ///< After the whole step.
    Vec2 contact;   ///< Where the step first touched.
    Vec2 rough;     ///< Where the rough mode has it at the end of the frame.

    Vec2 exact; ///< The same for the exact mode.
    /// If so, the precise mode stops at `contact`. Otherwise it does as the rough one.
    bool isAtSide = false;

    Vec2 step() const { return overshoot - from; }
    /// How far the overshoot is past the contact, along the normal.
    double depth() const { return dot(contact - overshoot, normal); }
    double stepAlongNormal() const { return -dot(step(), normal); }
    double stepAcrossNormal() const { return length(step() + normal * stepAlongNormal()); }
    /// The share of the step that lay beyond the contact.
    double shareBeyond() const { return depth() / stepAlongNormal(); }
    /// How far along the surface pushing straight back misses the contact.
    double slip() const { return shareBeyond() * stepAcrossNormal(); }
};

/// `event` is a hit on a side or an obstacle in a stepped mode, and `start` its ball's motion a frame
/// earlier. Nothing if the step alone does not explain the hit, as when another ball pushed this one.
std::optional<SteppedBounce> steppedBounceOf(const Event& event, const Motion& start, const Scene& scene);

} // namespace carom
