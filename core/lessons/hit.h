// An event, taken apart as a textbook does it.
#pragma once

#include "geometry/explanation.h"

#include <carom/simulation.h>

namespace carom {

/// One of the two things in a hit. An obstacle or a side has an infinite mass, and the velocity of its
/// surface.
struct HitBody {
    Vec2 centre; ///< For an obstacle or a side, the contact point.
    double radius = 0;
    double mass = infinity;
    Vec2 before{};
    Vec2 after{};
    double inertia = 0;
    double spinBefore = 0; ///< Degrees a second.
    double spinAfter = 0;

    /// The speed of its rim about its centre.
    double rim(double HitBody::*spin) const { return this->*spin * radiansPerDegree * radius; }
    bool isFree() const { return mass < infinity; }
    Vec2 momentum(Vec2 HitBody::*when) const { return isFree() ? this->*when * mass : Vec2{}; }
};

struct Hit {
    HitBody a; ///< The event's ball.
    HitBody b;
    Vec2 normal; ///< From A to B.
    Vec2 point;
    double impulse = 0;
    double frictionImpulse = 0; ///< On A, along the tangent.

    /// A quarter turn clockwise from the normal.
    Vec2 tangent() const { return Vec2{} - perpendicular(normal); }
    /// x is along the normal, and y across it.
    Vec2 split(Vec2 velocity) const { return {dot(velocity, normal), dot(velocity, tangent())}; }
    double closingSpeed() const { return dot(a.before - b.before, normal); }
    double partingSpeed() const { return dot(b.after - a.after, normal); }
    /// The speed at which A's surface slides past B's, along the tangent.
    double slipBefore() const;
    double slipAfter() const;
    bool involvesSpin() const;
    /// The inverse of 1/mA + 1/mB.
    double reducedMass() const { return 1 / (1 / a.mass + 1 / b.mass); }
    /// Of the balls. `when` is &HitBody::before or &HitBody::after.
    Vec2 momentum(Vec2 HitBody::*when) const;
    /// With that of spin.
    double kineticEnergy(Vec2 HitBody::*when) const;
    /// What the two surfaces take out of their relative motion. A bumper's kick makes it negative.
    double energyAbsorbed() const;
    /// The work that a moving obstacle does on the ball.
    double workDone() const;
    /// Over hits at one instant, it adds up to the kinetic energy that the balls lose.
    double energyLost() const { return energyAbsorbed() - workDone(); }
    /// False if either ball hit something else at the same instant, so that this impulse is not all that
    /// acted.
    bool isAlone() const;
};

/// For an event that isHit(), with the scene whose indices it has.
Hit hitOf(const Event& event, const Scene& scene);

/// Whether the event's ball is the one that is hit: the other ball, or a mover, closes in faster than it
/// does.
bool isStruck(const Event& event);
/// A run lists two balls in the scene's order. This lists first the one that does the hitting.
Event withStrikerFirst(const Event& event, const Scene& scene);

/// The test by which a side wraps, removes or respawns a ball. It fires when `low` is at most `high`.
struct Passage {
    Inequality test;
    bool byCentre = false; ///< Otherwise the whole ball has to be out.
    Vec2 point;            ///< The point of the ball that is tested.
    std::optional<Vec2> goesOnAt{};
};

/// For an event of the kind Wrap, Remove or Respawn.
Passage passageOf(const Event& event, const Scene& scene);

} // namespace carom
