// An event, taken apart as a textbook does it. A ball is a body whose lever arm lies along the normal.
#pragma once

#include "geometry/explanation.h"
#include "scene/body.h"

namespace carom {

enum class When { Before, After };

/// One of the two things in a hit. An obstacle or a side has an infinite mass, no lever arm, and the velocity
/// of its surface. The lever arm r runs from the centre of mass to the contact point, and n is Hit::normal.
struct HitBody : MassData {
    Vec2 centre{};    ///< The centre of mass. For an obstacle or a side, the contact point.
    double angle = 0; ///< As Event::angle.
    Vec2 before{};    ///< The velocity of `centre`.
    Vec2 after{};
    double spinBefore = 0; ///< Degrees a second.
    double spinAfter = 0;
    double lever = 0; ///< r × n, by which the impulse along the normal turns it. It is zero for a ball.
    double depth = 0; ///< r · n, by which friction turns it. For a ball it is ± the radius.
    bool turns = false;
    bool isRigidBody = false; ///< It is a free body, or a ball that a string jerks off its centre.

    bool isFree() const { return mass < infinity; }
    Vec2 velocity(When when) const { return when == When::Before ? before : after; }
    /// The spin ω, in radians a second.
    double omega(When when) const {
        return (when == When::Before ? spinBefore : spinAfter) * radiansPerDegree;
    }
    Vec2 momentum(When when) const { return isFree() ? velocity(when) * mass : Vec2{}; }
    /// (r × n)² / I: how much a unit of impulse changes the contact point's speed by turning the body.
    double turningTerm() const { return turns ? square(lever) / inertia : 0; }
};

/// An energy or an angular momentum, in its two parts.
struct TravelAndSpin {
    double travel = 0; ///< From the motion of the centres of mass.
    double spin = 0;   ///< From the turning about them.

    double total() const { return travel + spin; }
};

struct Hit {
    HitBody a; ///< The event's ball or body.
    HitBody b;
    Vec2 normal; ///< From A to B.
    Vec2 point;
    double impulse = 0;
    double frictionImpulse = 0; ///< Friction's impulse on A, along tangent().
    double restitution = 0;     ///< That of the two surfaces.
    double bumperSpeed = 0;     ///< B's Shape::kick.
    bool sticks = false;        ///< The two are welded together, by a torque besides the two impulses.

    /// A quarter turn clockwise from the normal.
    Vec2 tangent() const { return Vec2{} - perpendicular(normal); }
    /// A velocity's components: x along the normal, and y along tangent().
    Vec2 split(Vec2 velocity) const { return {dot(velocity, normal), dot(velocity, tangent())}; }
    /// The velocity of A's surface relative to B's at the contact point, split().
    Vec2 relativeVelocity(When when) const;
    double closingSpeed() const { return relativeVelocity(When::Before).x; }
    double partingSpeed() const { return -relativeVelocity(When::After).x; }
    /// The speed at which A's surface slides past B's, along the tangent.
    double slip(When when) const { return relativeVelocity(when).y; }
    bool hasRigidBody() const { return a.isRigidBody || b.isRigidBody; }
    bool involvesSpin() const;
    /// The inverse of 1/mA + 1/mB + (rA × n)² / IA + (rB × n)² / IB. For balls it is the reduced mass.
    /// If momentsCancel(), it has no terms in I.
    double effectiveMass() const;
    /// The speed w that a bumper has added. It is 0 unless isAlone(), since it cannot be told apart from
    /// other impulses.
    double kick() const;

    // These are totals over the free shapes in the hit.
    Vec2 momentum(When when) const;
    /// About the contact point, and positive if clockwise. The hit's impulse has no moment about that point.
    TravelAndSpin angularMomentum(When when) const;
    TravelAndSpin angularMomentumAbout(Vec2 pivot, When when) const;
    /// Of both shapes, which must be free.
    Vec2 centreOfMass() const { return (a.centre * a.mass + b.centre * b.mass) / (a.mass + b.mass); }
    TravelAndSpin kineticEnergy(When when) const;

    /// The energy that the hit takes out of the two bodies' relative motion. A bumper's kick can make it
    /// negative, and so can other impulses of the same instant.
    double energyAbsorbed() const;
    /// The work that a moving obstacle does on A.
    double workDone() const;
    /// The energy absorbed, less the work done. Summed over all the contacts that act together, it is the
    /// kinetic energy that the free shapes lose.
    double energyLost() const { return energyAbsorbed() - workDone(); }
    /// False if this impulse is not all that acted: A or B hit something else at the same instant, or was
    /// pressed against it.
    bool isAlone() const;
    /// Whether friction's impulse changes the speed along the normal, as it does by turning a body with a
    /// lever.
    bool frictionActsAlongNormal() const;
    /// Whether the moments of the two impulses cancel, so that no lever turns anything. That is so in a flat
    /// landing with friction, where the contact point lies ahead of the centre.
    bool momentsCancel() const;
    /// Whether the impulse is ((1 + e) u + w) times effectiveMass(), with the surfaces' restitution e, the
    /// closing speed u and the kick w, and the parting speed is e u + w.
    bool followsFormula() const;
    /// Whether one coordinate describes it all: nothing moves across the normal or spins, and nothing else
    /// acts.
    bool isHeadOn() const;
    /// The degrees between the two free shapes' paths after the hit. Empty unless both then move.
    std::optional<double> partingAngle() const;
};

/// The Hit of an event that isHit(). `scene` is the one that the event's indices refer to.
Hit hitOf(const Event& event, const Scene& scene);

/// The hit as it looks to someone who moves at `velocity`.
Hit seenMovingAt(Hit hit, Vec2 velocity);

/// Whether the shapes of a hit meet on both sides of Event::point, as two flat faces do. The point then
/// stands for the whole contact. An obstacle is judged where it is drawn.
bool isFlatHit(const Event& event, const Scene& scene);

/// Whether the event's ball is the one that is hit: at the contact point, the other shape closes in faster
/// than it does.
bool isStruck(const Event& event);
/// The event, with the shape that does the hitting as Event::ball. A run itself lists two free shapes in the
/// scene's order.
Event withStrikerFirst(const Event& event);

/// The test by which a side wraps, removes or respawns a free shape. It fires when `low` is at most `high`.
struct Passage {
    Inequality test;
    bool byCentre = false; ///< Whether the centre is tested. Otherwise the whole shape has to be out.
    Vec2 point;            ///< The point of the shape that is tested.
    Geometry outline;      ///< The shape at that moment.
    /// Where its centre of mass reappears. Empty if the shape is removed.
    std::optional<Vec2> goesOnAt{};
};

/// What a game loop sees of a ball at a side of the world, along the axis across that side. The loop tests
/// only at its frames, by when the ball is some way past the side.
struct LoopStep {
    double before = 0;   ///< The ball's coordinate at the frame before the event.
    double velocity = 0; ///< In lengths a second.
    double after = 0;    ///< Its coordinate at the frame that finds the event.
};

/// The LoopStep for an event at a side, which the ball reached at `velocity`. The event's position must be
/// before any correction, as it is in the exact mode and for a Passage.
LoopStep loopStepOf(const Event& event, Vec2 velocity, const SimulationSettings& simulation, double fps);

/// The Passage of an event of the kind Wrap, Remove or Respawn.
Passage passageOf(const Event& event, const Scene& scene);

} // namespace carom
