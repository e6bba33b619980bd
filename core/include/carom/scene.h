#pragma once

// Everything that a scene file holds, as plain values.
// Each `unknownKeys` is JSON text (`"key": value, ...`) that this release does not know and writes back.

#include <carom/error.h>
#include <carom/geometry.h>

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace carom {

/// Like std::optional, for a large value that few shapes have. It is changed by assigning a new value.
template <class Value>
class Rare {
public:
    Rare() = default;
    Rare(Value value) : value_(std::make_shared<const Value>(std::move(value))) {}

    explicit operator bool() const { return value_ != nullptr; }
    const Value& operator*() const { return *value_; }
    const Value* operator->() const { return value_.get(); }
    bool operator==(const Rare& other) const {
        return value_ && other.value_ ? *value_ == *other.value_ : value_ == other.value_;
    }

private:
    std::shared_ptr<const Value> value_;
};

/// How an obstacle moves: the file's "motion". No ball can slow it. Each kind uses only some of the members.
struct Drive {
    enum class Kind {
        Glide,   ///< Moves in a straight line for ever, at `velocity`.
        Shuttle, ///< Moves by `offset` and back in each `period`, at a constant speed.
        Spin,    ///< Turns about `pivot`, at `spin`.
        Swing,   ///< Turns about `pivot` by `swing` and back in each `period`, at a constant speed.
    };

    Kind kind = Kind::Glide;
    Vec2 velocity{};
    Vec2 offset{};
    double spin = 0;             ///< Degrees a second.
    double swing = 0;            ///< Degrees.
    double period = 1;           ///< Seconds.
    std::optional<Vec2> pivot{}; ///< The middle of the shape's bounds if absent.
    /// Keyboard keys. If either is set, the obstacle moves only as a player tells it to. The manual lists the
    /// keys' names.
    std::string key{};
    std::string reverseKey{};
    std::string unknownKeys{};
    bool operator==(const Drive&) const = default;
};

/// Makes a rect, a circle, a polygon or a capsule free, as a ball is: the file's "body". The shape has a
/// uniform density, and gravity and hits move it.
struct RigidBody {
    double mass = 1;
    Vec2 velocity{};   ///< Of the centre of mass, in lengths a second.
    double spin = 0;   ///< Degrees a second.
    bool turns = true; ///< If false, nothing turns the shape, and `spin` has no effect.
    double angle = 0;  ///< Degrees that it has turned to reach its drawn pose. A run counts on from here.
    std::string unknownKeys{};
    bool operator==(const RigidBody&) const = default;
};

/// What a sensor does with a ball or a body that enters it.
enum class Pocket { None, Remove, Respawn };

struct Shape {
    std::string id; ///< Unique in its scene, and not empty.
    Geometry geometry;
    std::string name{};
    std::string color{}; ///< "#rrggbb"; empty for the default.
    std::string layer{};
    std::optional<double> restitution{}; ///< 0 to 1; the scene's if absent.
    bool sensor = false;                 ///< Balls pass through it, with Enter and Leave events.
    bool visible = true;                 ///< For editors: a hidden shape still collides.
    bool locked = false;                 ///< For editors: protects the shape from changes.
    std::string tile{};                  ///< In a scene made from a tile map: the tile that this is part of.
    std::string unknownKeys{};
    /// How far the outline may be off along x and y because its numbers were rounded, as a TMX map's are.
    /// This adds to the tolerance of each pair that the shape is in.
    Vec2 rounding{};
    std::optional<double> friction{}; ///< Coulomb's coefficient; the scene's if absent.
    /// Makes an obstacle a bumper: the speed, in lengths a second, that it adds to a ball at each hit.
    double kick = 0;
    std::optional<std::int64_t> hits{}; ///< An obstacle vanishes after this many hits.
    Pocket pocket = Pocket::None;       ///< Only for a sensor.
    Rare<Drive> drive{};                ///< How it moves. Not for a ball or a body.
    Rare<RigidBody> body{};             ///< Set for a shape that is free, and is not a ball.
    bool sticky = false;                ///< A ball or a body is welded to the first thing that it hits.
    bool operator==(const Shape&) const = default;
};

/// Turns a hinge, as far as its torque allows.
struct Motor {
    double spin = 0;   ///< Of the joint's `a` against its `b`, in degrees a second.
    double torque = 0; ///< The most that it gives: a mass times a length squared, over a second squared.
    /// Keyboard keys, as a Drive has. If either is set, the motor brakes unless a player holds one down.
    std::string key{};
    std::string reverseKey{};
    std::string unknownKeys{};
    bool operator==(const Motor&) const = default;
};

/// Joins a shape to another, or to the world. Each type uses only some of the members. Shapes that a hinge,
/// a weld or a rail joins do not collide with each other.
struct Joint {
    enum class Type {
        Rod,    ///< Keeps its `length`.
        String, ///< Can go slack. Going taut is a hit, with its `restitution`.
        Spring, ///< Pulls with `stiffness` times its stretch, plus `damping` times the rate of that.
        Hinge,  ///< Pins the two at `from`. It can have `limits` and a `motor`.
        Weld,   ///< Makes the two one body.
        Rail,   ///< Lets `a` slide along the `axis` through `from`, without turning against `b`.
    };

    std::string id{}; ///< Unique among its scene's joints, and not empty.
    Type type = Type::Rod;
    std::string a{};            ///< A shape's id.
    std::string b{};            ///< Another shape's id. Empty for the world.
    std::optional<Vec2> from{}; ///< A point on `a` as it is drawn; its centre of mass if absent.
    /// For a rod, a string or a spring: a point on `b` or in the world; b's centre of mass if absent.
    std::optional<Vec2> to{};
    std::optional<double> length{}; ///< As drawn, if absent.
    double restitution = 0;
    double stiffness = 0;  ///< A force over a length.
    double damping = 0;    ///< A force over a speed.
    bool pushOnly = false; ///< The spring acts only while it is shorter than its length, and never pulls.
    /// The least and the most that `a` may turn against `b`, in degrees from the drawn pose.
    std::optional<std::array<double, 2>> limits{};
    Rare<Motor> motor{};
    Vec2 axis{1, 0};
    std::string unknownKeys{};
    bool operator==(const Joint&) const = default;
};

struct Layer {
    std::string name;
    bool visible = true;
    bool locked = false;
    /// Names of layers. Two shapes do not collide if the layer of either lists the other's.
    std::vector<std::string> ignores{};
    std::string unknownKeys{};
    bool operator==(const Layer&) const = default;
};

struct World {
    double x = 0;
    double y = 0;
    double width = 800;
    double height = 600;
    std::string unknownKeys{};
    std::string color{}; ///< Of the background, as "#rrggbb"; empty for the default.

    Box box() const { return {{x, y}, {x + width, y + height}}; }
    bool operator==(const World&) const = default;
};

/// Whether two shapes that only touch count as colliding.
enum class Touching { Ignore, Collide };

struct CollisionSettings {
    Touching touching = Touching::Ignore;
    double tolerance = defaultTolerance;
    std::string unknownKeys{};
    bool operator==(const CollisionSettings&) const = default;
};

enum class Side { Left, Right, Top, Bottom };
enum class EdgeMode { Bounce, Wrap, Periodic, Remove, Respawn, Open };
/// How a run is computed. Exact finds the time of each hit. Contact (called precise) and Clamp (rough) step
/// once a frame, as a game loop does: Contact moves a ball that has passed a side back along its path, and
/// Clamp pushes it straight back.
enum class BounceMode { Exact, Contact, Clamp };

/// What happens at each side of the world. Periodic is set on opposite sides together.
struct Edges {
    std::array<EdgeMode, 4> modes{};
    std::string unknownKeys{};

    EdgeMode& operator[](Side side) { return modes[static_cast<std::size_t>(side)]; }
    EdgeMode operator[](Side side) const { return modes[static_cast<std::size_t>(side)]; }
    bool operator==(const Edges&) const = default;
};

/// Where respawned balls start. Each component of their velocity is drawn uniformly between the two values of
/// `vx` or `vy`, in lengths a second.
struct Emitter {
    Vec2 position;
    std::array<double, 2> vx{-180, 180};
    std::array<double, 2> vy{-1200, -600};
    std::string unknownKeys{};
    bool operator==(const Emitter&) const = default;
};

struct SimulationSettings {
    double fps = 60;
    /// Lengths a second squared.
    Vec2 gravity{};
    double restitution = 1;
    bool ballCollisions = true; ///< Whether balls hit each other. They hit bodies either way.
    std::int64_t seed = 1;
    BounceMode bounce = BounceMode::Exact;
    Edges edges{};
    std::optional<Emitter> emitter{}; ///< See emitterOf().
    std::string unknownKeys{};
    /// The restitution of the world's sides. It is combined with a ball's in the same way as a shape's is.
    std::optional<double> sideRestitution{};
    double friction = 0;
    /// At 0, a hit stops the surfaces' sliding, as far as friction allows. At 1, it reverses the sliding.
    double tangentialRestitution = 0;
    /// The torque against rolling, divided by the normal force times the radius.
    double rollingResistance = 0;
    /// The constant deceleration of each ball and of its rim, as on a pool table, in lengths a second
    /// squared. It cannot be combined with gravity.
    double drag = 0;
    bool operator==(const SimulationSettings&) const = default;
};

/// The name of the unit of length. It changes no result.
enum class Unit { Pixel, Centimetre, Metre };

/// Text on the canvas.
struct Note {
    Vec2 position; ///< The top-left corner of the text.
    std::string text;
    std::optional<double> size{}; ///< The text size, as a length. If absent, it follows the world's size.
    std::string unknownKeys{};
    bool operator==(const Note&) const = default;
};

/// A picture under the shapes, to trace over. It changes no result.
struct ReferenceImage {
    std::string file; ///< A path, relative to the folder of the scene's file.
    double x = 0;     ///< `x, y` is the top-left corner.
    double y = 0;
    double width = 0;
    double height = 0;
    std::string unknownKeys{};

    bool operator==(const ReferenceImage&) const = default;
};

/// How a scene is shown when it opens. What is not set is left to the user. The manual lists the words.
struct View {
    std::optional<std::vector<std::string>> show{};
    std::string trail{};
    std::optional<double> trailSeconds{};
    std::optional<double> arrowSeconds{}; ///< A velocity arrow is as long as the travel in this time.
    std::vector<std::string> plots{};
    std::optional<double> plotSeconds{};
    std::optional<std::array<Vec2, 2>> camera{}; ///< Two opposite corners of what is in view.
    std::string workspace{};
    std::string unknownKeys{};
    bool operator==(const View&) const = default;
};

/// A number that the editor offers as a slider. It changes no result.
struct Slider {
    std::string parameter{}; ///< Which number it is. The manual lists the words.
    /// The id of the shape or of the joint that has the number. With neither, it is the scene's.
    std::string shape{};
    std::string joint{};
    double min = 0;
    double max = 1;
    std::string unknownKeys{};

    bool operator==(const Slider&) const = default;
};

/// Something that a player did in a run: a change of the keys that are down, or one step of a drag or a pull.
struct Input {
    /// Seconds into the run.
    double time = 0;
    std::optional<std::vector<std::string>> keys{}; ///< All the keys that are down from now on.
    std::string drag{};                             ///< The id of the dragged obstacle.
    Vec2 by{};                 ///< How far the obstacle is dragged. A shuttle keeps to its path.
    double seconds = 1.0 / 60; ///< How long the move takes.
    std::string unknownKeys{};
    /// The id of a free shape that is pulled toward `to`, until the next pull. Without `to`, it is let go.
    /// Only a scene with a body, a joint or a sticky shape has pulls.
    std::string pull{};
    Vec2 grip{}; ///< Where the shape is held: the offset from its centre of mass, when its angle is 0.
    std::optional<Vec2> to{};
    bool operator==(const Input&) const = default;
};

/// All of a scene but its shapes.
struct Settings {
    World world{};
    CollisionSettings collision{};
    SimulationSettings simulation{};
    std::vector<Layer> layers{};
    std::string unknownKeys{};
    std::string title{};
    std::string description{};
    Unit unit = Unit::Pixel;
    std::vector<Note> notes{};
    std::optional<View> view{};
    std::vector<ReferenceImage> images{};
    std::vector<Input> input{}; ///< A player's recorded input, in order of time. A run plays it back.
    std::vector<Joint> joints{};
    /// The editor and its pictures show y upward from the world's bottom-left corner, and angles
    /// anticlockwise. It changes no result, and no number in the scene.
    bool yUp = false;
    std::vector<Slider> sliders{};
    bool operator==(const Settings&) const = default;
};

struct Scene {
    Settings settings{};
    std::vector<Shape> shapes{};
    bool operator==(const Scene&) const = default;
};

/// The scene's emitter, or else the default one in the middle of the world's bottom side.
Emitter emitterOf(const Settings& settings);

/// Throws an Error that names the first setting, shape or joint that breaks a rule or a limit.
void validate(const Scene& scene);

} // namespace carom
