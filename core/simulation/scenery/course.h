#pragma once

// A course is where an obstacle's drive and a player take it. It is a chain of legs, each with a constant
// velocity and a constant spin. Times are seconds on the run's own clock, which is set back now and then.

#include "geometry/basics.h"
#include "scene/drive.h"

namespace carom {

struct Leg {
    double start = 0;
    double end = infinity;
    Vec2 offset;      ///< The displacement from the drawn place at `start`, in px.
    double angle = 0; ///< The turn from the drawn angle at `start`, in degrees.
    Vec2 velocity;    ///< In px/s.
    double spin = 0;  ///< In degrees a second.

    bool isAtRest() const { return velocity == Vec2{} && spin == 0; }
    Vec2 offsetAt(double time) const { return offset + velocity * (time - start); }
    double angleAt(double time) const { return angle + spin * (time - start); }
};

/// How far an obstacle has come along its course. With this, another run can carry on from the same point.
struct Travel {
    Vec2 offset;              ///< In px, from gliding and from being dragged off its place.
    double angle = 0;         ///< In degrees, from spinning.
    double stroke = 0;        ///< The share of a shuttle's offset or of a swing's angle, from -1 to 1.
    bool isReturning = false; ///< A shuttle or a swing is on its way back.
    Vec2 dragVelocity;
    double dragSeconds = 0; ///< What is left of the last step of a drag.
};

class Course {
public:
    /// The course starts at `time` from `travel`, with these keys down.
    Course(const Rare<Drive>& drive, const Travel& travel, KeySet keys, double time = 0);

    const Leg& leg() const { return leg_; }
    Travel travelAt(double time) const;
    /// Numbers that are equal for two obstacles that will move alike, provided that they have the same pivot.
    std::array<double, 18> signature() const;
    /// The spin in degrees a second that the tick must allow for: the drive's or, if higher, any that a game
    /// has steered the obstacle at. A flipper is likely to turn as fast again.
    double turningSpeed() const { return std::max(carom::turningSpeed(drive_), fastestSteered_); }
    bool canTurn() const { return turns(drive_); }
    /// Whether the obstacle would move differently with these keys down.
    bool respondsTo(KeySet keys) const { return ((keys ^ keys_) & (key_ | reverseKey_)) != 0; }

    // Each of these begins a new leg at `time`, which is within the present one.
    void goOn(double time);
    void press(double time, KeySet keys);
    /// Moves the obstacle `by` so much within `seconds`. What is left of an earlier step of the drag is
    /// added.
    void drag(double time, Vec2 by, double seconds);
    void jump(double time, Vec2 by);
    /// Replaces the drive, and any drag. The obstacle keeps this velocity and spin from where it is now.
    void steer(double time, Vec2 velocity, double spin);
    /// Shifts the clock, so that `time` is called 0 from then on.
    void setClockBack(double time);

private:
    /// Which way the keys drive the obstacle: 1 for forward, -1 for backward and 0 for neither.
    int direction() const;
    /// The value of Travel::stroke that the obstacle is heading for.
    double goal() const;
    /// Whether a player is dragging a shuttle along its path. The drag then sets the stroke, and the drive
    /// waits.
    bool isPulledAlongPath() const;
    /// Works out the leg that begins at `time` from `travel_`.
    void plan(double time);

    Drive drive_;
    KeySet key_;
    KeySet reverseKey_;
    KeySet keys_;
    Travel travel_; ///< At the leg's start.
    Leg leg_;
    double strokeEnd_ = infinity; ///< When the stroke reaches goal().
    double dragEnd_ = infinity;   ///< When the present step of a drag is over.
    double fastestSteered_ = 0;   ///< In degrees a second.
};

} // namespace carom
