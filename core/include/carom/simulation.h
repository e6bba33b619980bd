#pragma once

// Moves a scene's free shapes: its balls, and its bodies, which are the shapes with Shape::body. Events use
// the word ball for both. The same scene and seed, with the same changes at the same times, give the same
// run, bit for bit, however it is cut into calls to advanceTo().

#include <carom/scene.h>

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <vector>

namespace carom {

/// Later releases may add kinds at the end.
enum class EventKind {
    Ball,    ///< A ball hit another ball.
    Shape,   ///< A ball hit an obstacle.
    Edge,    ///< A ball bounced on a side.
    Wrap,    ///< A ball passed a wrapping or periodic side.
    Remove,  ///< A ball left and was deleted.
    Respawn, ///< A ball left and restarted at the emitter.
    Enter,   ///< A ball began to overlap a sensor.
    Leave,   ///< A ball ceased to overlap a sensor.
    AllGone, ///< The ball just removed was the last.
    /// A moving obstacle left a ball no room. The ball respawns if any side or pocket respawns balls and the
    /// emitter has room, and is deleted otherwise.
    Crush,
    Pocket, ///< A pocket took a ball, and deleted it or restarted it at the emitter.
    Break,  ///< A ball gave an obstacle the last of its hits, and the obstacle vanished.
    Taut,   ///< A string went taut. That is a hit, whose point is one of the string's ends.
    Tear,   ///< A moving obstacle pulled a linkage farther than it can go, and its joint to that came off.
};

/// The velocities and impulses of one hit. Simultaneous hits, as on a ball that meets two others at once,
/// each have their own impulse, but their velocities are those before and after the whole group. An impulse
/// that is passed down a row of balls is one hit after another.
struct Impact {
    Vec2 before; ///< The ball's velocity, in lengths a second.
    Vec2 after;
    /// The other ball's velocity or, for an obstacle, that of its surface at the contact point.
    Vec2 otherBefore{};
    Vec2 otherAfter{};
    double impulse = 0; ///< Along the normal, as a mass times a speed. It is positive.
    /// Friction's impulse on the ball. It is positive along the normal turned a quarter anticlockwise, where
    /// it makes the ball spin clockwise.
    double frictionImpulse = 0;
    double spinBefore = 0; ///< The ball's spin, in degrees a second.
    double spinAfter = 0;
    double otherSpinBefore = 0; ///< The other ball's spin, in degrees a second.
    double otherSpinAfter = 0;
    bool operator==(const Impact&) const = default;
};

struct Event {
    double time = 0; ///< Seconds.
    EventKind kind = EventKind::Ball;
    Index ball = 0; ///< An index into the scene's shapes. Of two balls, it is the lower.
    /// The other shape's index, for the kinds Ball, Shape, Enter, Leave, Crush, Pocket, Break and Tear. For
    /// the kind Taut it is the free shape at the string's other end or, if there is none, `ball` again.
    Index other = 0;
    Side side = Side::Left; ///< The world's side, for the kinds that have no `other`.
    /// The ball's centre, or the body's centre of mass. At a side, this is before the side moves the ball, as
    /// a wrap does.
    Vec2 position{};
    Vec2 normal{};   ///< For hits: the unit direction in which the ball is pushed.
    Impact impact{}; ///< For hits.
    /// For hits: the contact point or, where two faces meet, the point at which their impulse acts. For a
    /// body that leaves through a side: its last point to pass.
    Vec2 point{};
    Vec2 otherPosition{};  ///< For a hit between two free shapes: the other one's centre.
    double angle = 0;      ///< For a body at a hit or a side: its BodyState::angle.
    double otherAngle = 0; ///< For a hit between two free shapes: the same of the other one.
    /// For the kinds Taut and Tear: the joint's number. For any other hit it is set if the two stuck
    /// together, and is the number of their weld.
    std::optional<Index> joint{};
    bool operator==(const Event&) const = default;
};

struct BallState {
    Index shape = 0; ///< An index into the scene's shapes.
    Vec2 position;
    Vec2 velocity;
    double spin = 0; ///< Degrees a second.
    double angle = 0;
    bool operator==(const BallState&) const = default;
};

/// A body's state has the same members. `position` and `velocity` are those of its centre of mass.
using BodyState = BallState;

/// An obstacle's state in a run, relative to how it is drawn.
struct ObstacleState {
    Index shape = 0;  ///< An index into the scene's shapes.
    double angle = 0; ///< Degrees that it has turned about its pivot.
    Vec2 offset{};    ///< How far it has moved, applied after the turn.
    double spin = 0;
    Vec2 velocity{};       ///< The velocity of its pivot.
    std::int64_t hits = 0; ///< The hits taken so far. They are counted only for a shape with Shape::hits.
    bool gone = false;
    bool operator==(const ObstacleState&) const = default;
};

/// A joint in a run. Its number is its index in the scene's joints. One that Simulation::addJoint() or
/// sticking has made has a later number.
struct JointState {
    Index joint = 0;
    Joint::Type type = Joint::Type::Rod;
    Index a = 0;              ///< An index into the scene's shapes.
    std::optional<Index> b{}; ///< Empty for the world.
    Vec2 from{};              ///< Where its ends are now.
    Vec2 to{};
    double length = 0;    ///< The distance between its ends.
    double tension = 0;   ///< For a rod, a string or a spring: the force in it. Pulling is positive.
    double energy = 0;    ///< What a spring holds.
    bool isStuck = false; ///< It is the weld of a sticky shape.
    bool operator==(const JointState&) const = default;
};

/// The shape's geometry where `state` has it.
Geometry geometryAt(const Shape& shape, const ObstacleState& state);
Geometry geometryAt(const Shape& shape, const BodyState& state);

struct Totals {
    double kinetic = 0;   ///< Kinetic energy, both linear and rotational.
    double potential = 0; ///< Energy in gravity, which is zero at the world's bottom-left corner.
    Vec2 momentum;
    double rotational = 0; ///< The part of `kinetic` that is in spin.
    double elastic = 0;    ///< Energy in springs.

    double energy() const { return kinetic + potential + elastic; }
};

/// A run of a scene. A copy is independent of its original, and goes on in the same way.
class Simulation {
public:
    /// A handler is called in the middle of an event, so it must not use or copy the simulation. If it
    /// throws, the simulation can only be assigned to or destroyed.
    using EventHandler = std::function<void(const Event&)>;
    static constexpr std::uint64_t unlimited = UINT64_MAX;

    /// Takes what it needs from the scene. Throws an Error if the scene is not valid, or if its joints cannot
    /// all be met. Free shapes that are drawn where a joint does not let them be start at the nearest place
    /// where it does.
    explicit Simulation(const Scene& scene, double startTime = 0);
    Simulation(const Simulation& other);
    Simulation(Simulation&& other) noexcept;
    Simulation& operator=(Simulation other) noexcept;
    ~Simulation();

    /// Runs on to `time`, in seconds; an earlier time does nothing. The contact and clamp modes stop at
    /// the last whole frame. Returns false if it stopped early after about `budget` units of work (one
    /// is roughly the test of one pair); call it again to go on.
    bool advanceTo(double time, const EventHandler& onEvent = {}, std::uint64_t budget = unlimited);

    // The functions from add() to removeJoint() change a running simulation. Each takes effect at time(). On
    // average a change costs in proportion to the shape, its neighbours and any pile that it wakes, and not
    // to the scene. A shape is named by its index in the scene, or by the number that add() gave it. Those
    // that return a bool return false, and do nothing, if the shape is gone. Events that a change causes,
    // such as Enter, are passed on by the next advanceTo(). Bad input throws an Error, and changes nothing.

    /// Adds a ball, a body, an obstacle or a sensor, which needs no id, and returns its number. That is the
    /// next after the scene's shapes and all that were added before, so no number is ever used twice.
    Index add(const Shape& shape);
    bool remove(Index shape);
    /// Teleports a shape, which hits nothing on the way. A ball or a body that ends up in an obstacle or past
    /// a side goes to the nearest free place, unless it is already heading out of the overlap.
    bool moveBy(Index shape, Vec2 offset);
    /// Sets a shape's velocity, in lengths a second. After this or setSpin(), an obstacle keeps its velocity
    /// and its spin, in place of any drive, and strikes the balls in its way. An obstacle cannot head for a
    /// periodic side.
    bool setVelocity(Index shape, Vec2 velocity);
    /// Sets a shape's spin, in degrees a second. An obstacle turns about its drive's pivot, or else about the
    /// middle of its bounds.
    bool setSpin(Index shape, double spin);
    /// Pushes a ball or a body with an impulse, which is a mass times a speed. It acts at `point`, a place in
    /// the world, or else at the centre of mass.
    bool applyImpulse(Index shape, Vec2 impulse, std::optional<Vec2> point = {});
    /// Joins the shape `a` to `b`, or to the world, and returns the joint's number. One of the two must be
    /// free, and neither may be gone. The joint's own `id`, `a` and `b` are not used, and its points, length
    /// and limits count from where the shapes are now. An end on an obstacle needs its point.
    Index addJoint(const Joint& joint, Index a, std::optional<Index> b = {});
    /// A joint also goes when it tears, or one of its shapes is removed, breaks or respawns.
    bool removeJoint(Index joint);

    double time() const;
    /// A ball's present state. Empty if the shape is gone, or is not a ball.
    std::optional<BallState> ball(Index shape) const;
    /// The balls that remain, in the scene's order.
    std::vector<BallState> balls() const;
    /// A body's present state. Empty if the shape is gone, or is not a body.
    std::optional<BodyState> body(Index shape) const;
    /// The bodies that remain, in the scene's order.
    std::vector<BodyState> bodies() const;
    /// The states, in the scene's order, of the obstacles that move, were moved or have taken a counted hit,
    /// and of the scene's own obstacles that are gone. Any other obstacle is as it was drawn, or came from
    /// add() and is gone.
    std::vector<ObstacleState> obstacles() const;
    /// A joint's present state. Empty if it is gone.
    std::optional<JointState> joint(Index number) const;
    /// The joints that remain, by rising number.
    std::vector<JointState> joints() const;
    Totals totals() const;
    std::uint64_t count(EventKind kind) const;

private:
    friend class Timeline;
    explicit Simulation(std::unique_ptr<class Run> run);

    friend const Run& runOf(const Simulation& simulation);

    std::unique_ptr<Run> run_;
};

/// The last frame that is shown at or before `time`. Frame n is shown at n / fps.
std::int64_t frameAt(double time, double fps);

} // namespace carom
