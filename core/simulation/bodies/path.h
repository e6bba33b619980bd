#pragma once

#include "simulation/joints/series.h"
#include "simulation/scenery/flight.h"

namespace carom::bodies {

/// How a rigid shape moves from `time` on: its centre along a parabola, and its angle along another. A
/// jointed body can follow a Curve instead, and the parabolas then only touch its path at `time`.
struct Path {
    double time = 0;
    Vec2 position;
    Vec2 velocity{};
    Vec2 acceleration{};
    double angle = 0;             ///< Degrees from the drawn pose.
    double spin = 0;              ///< Degrees a second.
    double spinRate = 0;          ///< Degrees a second squared.
    const Curve* curve = nullptr; ///< Body::curve keeps it alive.

    /// The same path, described from another time.
    Path at(double when) const {
        if (curve) [[unlikely]]
            return when == time ? *this : onCurveAt(when);
        const double span = when - time;
        return {when,
                flight().positionAfter(span),
                velocity + acceleration * span,
                acceleration,
                angle + (spin + spinRate * (span / 2)) * span,
                spin + spinRate * span,
                spinRate};
    }
    Path onCurveAt(double when) const;
    /// Bounds on how fast `acceleration` and `spinRate` change.
    double jerk() const { return curve ? curve->jerk : 0; }
    double spinJerk() const { return curve ? curve->spinJerk : 0; }
    Flight flight() const { return {position, velocity, acceleration}; }
    Vec2 turn() const { return angle == 0 ? Vec2{1, 0} : direction(angle); }
    /// The spin in radians a second.
    double omega() const { return spin * radiansPerDegree; }
    /// Sets the velocity, and the spin from radians a second. A spin that stays the same keeps its bits.
    void setTwist(Vec2 linear, double angular) {
        velocity = linear;
        spin = angular == omega() ? spin : angular / radiansPerDegree;
    }
    /// The velocity, at `time`, of the shape's point that is then at `point`.
    Vec2 velocityAt(Vec2 point) const { return velocity - perpendicular(point - position) * omega(); }
    bool isTurning() const { return spin != 0 || spinRate != 0 || spinJerk() > 0; }
    bool isStill() const { return velocity == Vec2{} && acceleration == Vec2{} && !isTurning() && !curve; }
};

} // namespace carom::bodies
