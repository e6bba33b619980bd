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
    /// As Ball::inertia: I / (m r²).
    double inertia = 0;
    double spinBefore = 0; ///< Degrees a second.
    double spinAfter = 0;

    /// The signed speed ω r of its rim about its centre. `spin` is &HitBody::spinBefore or
    /// &HitBody::spinAfter.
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
    double frictionImpulse = 0; ///< Friction's impulse on A, along tangent().

    /// A quarter turn clockwise from the normal.
    Vec2 tangent() const { return Vec2{} - perpendicular(normal); }
    /// A velocity's components: x along the normal, and y along tangent().
    Vec2 split(Vec2 velocity) const { return {dot(velocity, normal), dot(velocity, tangent())}; }
    double closingSpeed() const { return dot(a.before - b.before, normal); }
    double partingSpeed() const { return dot(b.after - a.after, normal); }
    /// The speed at which A's surface slides past B's, along the tangent.
    double slipBefore() const;
    double slipAfter() const;
    bool involvesSpin() const;
    /// The inverse of 1/mA + 1/mB.
    double reducedMass() const { return 1 / (1 / a.mass + 1 / b.mass); }
    /// The total momentum of the balls in the hit. `when` is &HitBody::before or &HitBody::after.
    Vec2 momentum(Vec2 HitBody::*when) const;
    /// The balls' total kinetic energy, including that of spin. `when` is &HitBody::before or
    /// &HitBody::after.
    double kineticEnergy(Vec2 HitBody::*when) const;
    /// The energy that the hit takes out of the two bodies' relative motion. A bumper's kick can make it
    /// negative.
    double energyAbsorbed() const;
    /// The work that a moving obstacle does on the ball.
    double workDone() const;
    /// The energy absorbed, less the work done. Summed over simultaneous hits, it is the kinetic energy that
    /// the balls lose.
    double energyLost() const { return energyAbsorbed() - workDone(); }
    /// False if either ball hit something else at the same instant, so that this impulse is not all that
    /// acted.
    bool isAlone() const;
};

/// The Hit of an event that isHit(). `scene` is the one that the event's indices refer to.
Hit hitOf(const Event& event, const Scene& scene);

/// Whether the event's ball is the one that is hit: the other ball, or a mover, closes in faster than it
/// does.
bool isStruck(const Event& event);
/// The event, with the ball that does the hitting as Event::ball. A run itself lists two balls in the scene's
/// order.
Event withStrikerFirst(const Event& event, const Scene& scene);

/// The test by which a side wraps, removes or respawns a ball. It fires when `low` is at most `high`.
struct Passage {
    Inequality test;
    bool byCentre = false; ///< Whether the ball's centre is tested. Otherwise the whole ball has to be out.
    Vec2 point;            ///< The point of the ball that is tested.
    /// Where the ball's centre reappears. Empty if the ball is removed.
    std::optional<Vec2> goesOnAt{};
};

/// The Passage of an event of the kind Wrap, Remove or Respawn.
Passage passageOf(const Event& event, const Scene& scene);

} // namespace carom
