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
        Glide,   ///< On for ever, at `velocity`.
        Shuttle, ///< By `offset` and back in each `period`, at a constant speed.
        Spin,    ///< About `pivot`, at `spin`.
        Swing,   ///< About `pivot`, by `swing` and back in each `period`, at a constant speed.
    };

    Kind kind = Kind::Glide;
    Vec2 velocity{};
    Vec2 offset{};
    double spin = 0;             ///< Degrees a second.
    double swing = 0;            ///< Degrees.
    double period = 1;           ///< Seconds.
    std::optional<Vec2> pivot{}; ///< The middle of the shape's bounds if absent.
    /// With either key, it moves only as a player tells it to. The manual lists the keys' names.
    std::string key{};
    std::string reverseKey{};
    std::string unknownKeys{};
    bool operator==(const Drive&) const = default;
};

/// What a sensor does with a ball that enters it.
enum class Pocket { None, Remove, Respawn };

struct Shape {
    std::string id; ///< Unique in its scene, and not empty.
    Geometry geometry;
    std::string name{};
    std::string color{}; ///< "#rrggbb"; empty for the default.
    std::string layer{};
    std::optional<double> restitution{}; ///< 0 to 1; the scene's if absent.
    bool sensor = false;                 ///< Balls pass through and are logged.
    bool visible = true;                 ///< For editors: a hidden shape still collides.
    bool locked = false;                 ///< For editors.
    std::string tile{};                  ///< In a scene made from a tile map: the tile that this is part of.
    std::string unknownKeys{};
    /// How far its outline may be off along x and y because its numbers were rounded, as a TMX map's are.
    /// This adds to the tolerance of each pair that it is in.
    Vec2 rounding{};
    std::optional<double> friction{};   ///< Coulomb's coefficient; the scene's if absent.
    double kick = 0;                    ///< Of an obstacle: the speed that it adds to a ball at each hit.
    std::optional<std::int64_t> hits{}; ///< Of an obstacle: it vanishes after so many.
    Pocket pocket = Pocket::None;       ///< Of a sensor.
    Rare<Drive> drive{};                ///< Of any shape but a ball.
    bool operator==(const Shape&) const = default;
};

struct Layer {
    std::string name;
    bool visible = true;
    bool locked = false;
    std::vector<std::string> ignores{}; ///< Two shapes do not meet if the layer of either lists the other's.
    std::string unknownKeys{};
    bool operator==(const Layer&) const = default;
};

struct World {
    double x = 0;
    double y = 0;
    double width = 800;
    double height = 600;
    std::string unknownKeys{};

    Box box() const { return {{x, y}, {x + width, y + height}}; }
    bool operator==(const World&) const = default;
};

enum class Touching { Ignore, Collide };

struct CollisionSettings {
    Touching touching = Touching::Ignore;
    double tolerance = defaultTolerance;
    std::string unknownKeys{};
    bool operator==(const CollisionSettings&) const = default;
};

enum class Side { Left, Right, Top, Bottom };
enum class EdgeMode { Bounce, Wrap, Periodic, Remove, Respawn, Open };
enum class BounceMode { Exact, Contact, Clamp };

/// What happens at each side of the world. Periodic is set on opposite sides together.
struct Edges {
    std::array<EdgeMode, 4> modes{};
    std::string unknownKeys{};

    EdgeMode& operator[](Side side) { return modes[static_cast<std::size_t>(side)]; }
    EdgeMode operator[](Side side) const { return modes[static_cast<std::size_t>(side)]; }
    bool operator==(const Edges&) const = default;
};

/// Where respawned balls start. Each part of their velocity is drawn uniformly between two values.
struct Emitter {
    Vec2 position;
    std::array<double, 2> vx{-180, 180};
    std::array<double, 2> vy{-1200, -600};
    std::string unknownKeys{};
    bool operator==(const Emitter&) const = default;
};

struct SimulationSettings {
    double fps = 60;
    Vec2 gravity{};
    double restitution = 1;
    bool ballCollisions = true;
    std::int64_t seed = 1;
    BounceMode bounce = BounceMode::Exact;
    Edges edges{};
    std::optional<Emitter> emitter{}; ///< See emitterOf().
    std::string unknownKeys{};
    std::optional<double> sideRestitution{}; ///< Of the world's sides. It counts as a shape's own does.
    double friction = 0;
    double tangentialRestitution = 0; ///< At 0 a hit ends the slip, friction permitting. At 1 it reverses it.
    double rollingResistance = 0;     ///< The torque against rolling, over the normal force times the radius.
    double drag = 0; ///< A table's constant deceleration of each ball and of its rim. Not with gravity.
    bool operator==(const SimulationSettings&) const = default;
};

/// What lengths are called. It changes no result.
enum class Unit { Pixel, Centimetre, Metre };

/// Text on the canvas.
struct Note {
    Vec2 position; ///< Of its top-left corner.
    std::string text;
    std::optional<double> size{}; ///< The height of its type. If absent, it follows the world's size.
    std::string unknownKeys{};
    bool operator==(const Note&) const = default;
};

/// A picture under the shapes, to trace over. It changes no result.
struct ReferenceImage {
    std::string file; ///< From the folder of the scene's file.
    double x = 0;     ///< Of its top-left corner.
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

/// Something that a player did in a run: a change of the keys that are down, or one step of a drag.
struct Input {
    double time = 0;
    std::optional<std::vector<std::string>> keys{}; ///< All that are down from now on.
    std::string drag{};                             ///< The id of an obstacle.
    Vec2 by{};                                      ///< How far that is moved. A shuttle keeps to its path.
    double seconds = 1.0 / 60;                      ///< How long the move takes.
    std::string unknownKeys{};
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
    std::vector<Input> input{}; ///< In order of time. A run plays it back.
    bool operator==(const Settings&) const = default;
};

struct Scene {
    Settings settings{};
    std::vector<Shape> shapes{};
    bool operator==(const Scene&) const = default;
};

/// The scene's emitter, or else the default one in the middle of the world's bottom side.
Emitter emitterOf(const Settings& settings);

/// Throws an Error that names the first setting or shape that breaks a rule or a limit.
void validate(const Scene& scene);

} // namespace carom
