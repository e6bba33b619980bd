#pragma once

// A joint as the engine has it: a few constraints on the poses of two bodies. Let p be a joint's end, r the
// arm to it from a centre of mass, and d = pa - pb the span. A constraint measures one of these:
//
//   measure   value             Jacobian
//   Length    |d|               (n, ra × n, -n, -rb × n),  n = d / |d|
//   Offset    n·d               the same, with n its `way`
//   Turn      size (θa - θb)    (0, size, 0, -size)
//
// On a rail n turns with b, whose arm is then rb + d.
//
// Its gap is sign × (value - rest), in px, and its force is positive where it widens the gap. So the force of
// a rod, a string or a spring is its tension.

#include "scene/drive.h"
#include "scene/joint.h"
#include "simulation/bodies/path.h"
#include "simulation/bodies/solver.h"

namespace carom::bodies {

inline constexpr Index noBody = std::numeric_limits<Index>::max();

struct Constraint {
    enum class Measure : std::uint8_t { Length, Offset, Turn };
    enum class Law : std::uint8_t {
        Rigid,  ///< The gap is zero.
        Stop,   ///< The gap is not negative: a string, or a hinge's limit.
        Spring, ///< The force is -(stiffness × gap + damping × rate).
        Motor,  ///< The rate is Link::motorRate.
    };

    Measure measure = Measure::Length;
    Law law = Law::Rigid;
    double sign = 1;
    double rest = 0;
    Vec2 way{};
    double least = -infinity; ///< The bounds on its force.
    double most = infinity;
    double force = 0;    ///< What it carried in the last step.
    bool isHeld = false; ///< In the present step, its law holds as an equation.

    /// Whether it resists a hit.
    bool isHard() const { return law == Law::Rigid || law == Law::Stop; }
};

struct Link {
    Joint::Type type = Joint::Type::Rod;
    Index a = noBody;
    Index b = noBody; ///< `noBody` if that end is on the `wall`.
    Path wall{};      ///< The frame of the world, or of the obstacle that the end is on.
    Vec2 armA{};      ///< In the frame of each path, where its angle is zero.
    Vec2 armB{};
    /// Added to the difference of the paths' angles, it gives the degrees since it was made.
    double turn = 0;
    double size = 0; ///< The larger reach of its bodies, in px.
    std::vector<Constraint> constraints{};

    double restitution = 0;
    double stiffness = 0;
    double damping = 0;
    double motorSpeed = 0; ///< In px/s of the Turn.
    double motorRate = 0;  ///< `motorSpeed`, as the keys that are down have it.
    KeySet key = 0;
    KeySet reverseKey = 0;
    /// For a player's pull: the stretch in px past which its force grows no more. Zero for any other link.
    double longestPull = 0;

    JoinedShapes shapes{};  ///< As the joint names them.
    bool isSwapped = false; ///< The joint's `a` is not free, so the link has the joint's ends exchanged.
    bool isStuck = false;
    Vec2 drawnEnd{};          ///< For an end on an obstacle: where it is while that is as drawn.
    Series<double> tension{}; ///< Through the present step, for a rod or a string.
    double tensionSince = 0;
    std::uint64_t visit = 0;

    Index otherThan(Index body) const { return body == a ? b : a; }
    /// The shape of the obstacle that its end `b` is on, if any.
    std::optional<Index> obstacle() const {
        return b != noBody ? std::nullopt : isSwapped ? shapes.a : shapes.b;
    }
    /// The speed of its end on the wall, at most.
    double wallSpeed() const { return length(wall.velocity) + std::abs(wall.omega()) * length(armB); }
    void press(KeySet keys);
};

/// One end of a joint that is being made.
struct LinkEnd {
    Index body = noBody;
    Path path{};
    double reach = 0;
};

/// The link for a joint that is filledIn(), whose ends are on these paths now. At least one must be a body.
Link linkOf(const Joint& joint, LinkEnd a, LinkEnd b);

/// A link at one moment.
struct LinkPose {
    /// Both paths must be described from that moment.
    LinkPose(const Link& link, const Path& pathA, const Path& pathB);

    Twist twistA;
    Twist twistB;
    Vec2 armA; ///< Turned as the bodies are.
    Vec2 armB;
    Vec2 endA;
    Vec2 span;
    Vec2 facing;  ///< The direction() by which a constraint's `way` is turned.
    double turn;  ///< In radians, since the joint was made.
    double noise; ///< The rounding in a gap, in px.
};

/// What a constraint measures at one moment.
struct Gauge {
    double gap = 0;
    double rate = 0;      ///< How fast the gap widens, in px/s.
    Row row;              ///< Without slots, target or bounds.
    double wallSpeed = 0; ///< The part of the rate that the wall takes away.
};

Gauge gaugeOf(const Link& link, const LinkPose& pose, const Constraint& constraint);

/// The force of a spring's constraint by Hooke's law, within its bounds.
double springForceOf(const Link& link, const Constraint& spring, const Gauge& gauge);

} // namespace carom::bodies
