#pragma once

// Where an obstacle's drive and a player take it. That is a chain of legs, each with a constant velocity and
// a constant spin. Times are seconds on the run's own clock, which is set back now and then.

#include "geometry/basics.h"
#include "scene/drive.h"

namespace carom {

struct Leg {
    double start = 0;
    double end = infinity;
    Vec2 offset;      ///< At `start`, from the drawn pose.
    double angle = 0; ///< Likewise, in degrees.
    Vec2 velocity;
    double spin = 0;

    bool isAtRest() const { return velocity == Vec2{} && spin == 0; }
    Vec2 offsetAt(double time) const { return offset + velocity * (time - start); }
    double angleAt(double time) const { return angle + spin * (time - start); }
};

/// How far an obstacle has come. With this, another run can take it on from there.
struct Travel {
    Vec2 offset;       ///< From gliding, and from being dragged off its place.
    double angle = 0;  ///< From spinning.
    double stroke = 0; ///< The share of a shuttle's offset or of a swing's angle, from -1 to 1.
    bool isReturning = false;
    Vec2 dragVelocity;
    double dragSeconds = 0; ///< What is left of the last step of a drag.
};

class Course {
public:
    /// It starts at `time`, with these keys down.
    Course(const Rare<Drive>& drive, const Travel& travel, KeySet keys, double time = 0);

    const Leg& leg() const { return leg_; }
    Travel travelAt(double time) const;
    /// Equal for obstacles that will move alike, if they have the same pivot.
    std::array<double, 18> signature() const;
    /// Its drive's or, if higher, any that it has been steered at: a flipper is likely to turn as fast again.
    double turningSpeed() const { return std::max(carom::turningSpeed(drive_), fastestSteered_); }
    bool canTurn() const { return turns(drive_); }
    /// Whether it would move differently with these keys down.
    bool respondsTo(KeySet keys) const { return ((keys ^ keys_) & (key_ | reverseKey_)) != 0; }

    // Each of these begins a new leg at `time`, which is within the present one.
    void goOn(double time);
    void press(double time, KeySet keys);
    /// What is left of an earlier step is added to this one.
    void drag(double time, Vec2 by, double seconds);
    void jump(double time, Vec2 by);
    /// Replaces its drive, and any drag. It keeps this velocity and spin from where it is now.
    void steer(double time, Vec2 velocity, double spin);
    /// `time` is called 0 from then on.
    void setClockBack(double time);

private:
    /// 1 for forward, -1 for backward and 0 for neither.
    int direction() const;
    /// The stroke that it is heading for.
    double goal() const;
    /// Then the drag sets its stroke, and its own drive waits.
    bool isPulledAlongPath() const;
    void plan(double time);

    Drive drive_;
    KeySet key_;
    KeySet reverseKey_;
    KeySet keys_;
    Travel travel_; ///< At the leg's start.
    Leg leg_;
    double strokeEnd_ = infinity;
    double dragEnd_ = infinity;
    double fastestSteered_ = 0;
};

} // namespace carom
