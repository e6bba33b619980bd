// The points of the textbook diagram that compares how the rough (Clamp), precise (Contact) and exact modes
// resolve one bounce.
#pragma once

#include "scene/body.h"

namespace carom {

/// A frame in which a game loop moved a ball into a side or an obstacle. All points are the ball's centre.
struct SteppedBounce {
    double radius = 0;
    Vec2 normal;    ///< The unit normal, out of the surface that was hit.
    Vec2 from;      ///< The position one frame earlier.
    Vec2 overshoot; ///< The position after the whole step, before any bounce.
    Vec2 contact;   ///< Where the step first touched.
    Vec2 rough;     ///< The position at the end of the frame, in the rough mode.

    Vec2 exact; ///< The position at the end of the frame, in the exact mode.
    /// Whether the ball hit a side of the world, where the precise mode stops it at `contact`. At an
    /// obstacle, the precise mode acts as the rough one does.
    bool isAtSide = false;

    Vec2 step() const { return overshoot - from; }
    /// How far the overshoot is past the contact, along the normal.
    double depth() const { return dot(contact - overshoot, normal); }
    double stepAlongNormal() const { return -dot(step(), normal); }
    double stepAcrossNormal() const { return length(step() + normal * stepAlongNormal()); }
    /// The share of the step that lay beyond the contact.
    double shareBeyond() const { return depth() / stepAlongNormal(); }
    /// The distance along the surface between `contact` and the point that the overshoot is pushed straight
    /// back to.
    double slip() const { return shareBeyond() * stepAcrossNormal(); }
};

/// The diagram for `event`, a hit on a side or an obstacle in a stepped mode. `start` is the ball's motion a
/// frame earlier. Empty if the step alone does not explain the hit, as when another ball pushed this one.
std::optional<SteppedBounce> steppedBounceOf(const Event& event, const Motion& start, const Scene& scene);

} // namespace carom
