// The keys of the scene file. Reading, writing and validation all go by these lists.
#pragma once

#include "geometry/basics.h"
#include "scene/drive.h"
#include "scene/joint.h"
#include "scene/limits.h"
#include "scene/names.h"

namespace carom {

/// The newest version of the format. A scene is saved in the oldest version that holds all of it.
inline constexpr int sceneFormatVersion = 3;

struct Key {
    enum class Use {
        Required,
        Optional, ///< A file may lack it, but it is written.
        Unset,    ///< It is at its default, and is not written.
    };

    std::string_view name;
    Use use = Use::Optional;
    double low = -limits::magnitude; ///< `low` and `high` bound the key's numbers.
    double high = limits::magnitude;
    /// The format version that added the key. In an older file, a key of this name is the user's own data.
    int version = 1;
};

/// Visits a key that is written only if its value differs from `usual`. Every key added after version 1 must
/// be visited this way, or no scene would be saved in an older version.
template <class Value>
void visitIfSet(const auto& visit, Key key, Value& value, const std::remove_const_t<Value>& usual = {}) {
    key.use = value == usual ? Key::Use::Unset : Key::Use::Optional;
    visit(key, value);
}

inline constexpr Key massKey{"mass", Key::Use::Optional, limits::lightestMass, limits::heaviestMass};

// Each forEachKey() calls `visit(key, member)` in the order of the file.

template <OneOf<Geometry> Self, class Visit>
void forEachKey(Self& geometry, const Visit& visit) {
    constexpr Key::Use required = Key::Use::Required;
    constexpr Key radius{"radius", required, 0};
    const auto position = [&](auto& x, auto& y) {
        visit({"x", required}, x);
        visit({"y", required}, y);
    };
    std::visit(Match{[&](OneOf<Rect> auto& rect) {
                         position(rect.x, rect.y);
                         visit({"width", required}, rect.width);
                         visit({"height", required}, rect.height);
                         visit({"rotation"}, rect.rotation);
                     },
                     [&](OneOf<Circle> auto& circle) {
                         position(circle.centre.x, circle.centre.y);
                         visit(radius, circle.radius);
                     },
                     [&](OneOf<Point> auto& point) { position(point.position.x, point.position.y); },
                     [&](OneOf<Ball> auto& ball) {
                         position(ball.centre.x, ball.centre.y);
                         visit(radius, ball.radius);
                         visit({"vx"}, ball.velocity.x);
                         visit({"vy"}, ball.velocity.y);
                         visit(massKey, ball.mass);
                         visitIfSet(visit, {.name = "spin", .version = 2}, ball.spin);
                         visitIfSet(visit, {.name = "angle", .version = 2}, ball.angle);
                         visitIfSet(visit,
                                    {"inertia", Key::Use::Optional, limits::lowestInertia,
                                     limits::highestInertia, 2},
                                    ball.inertia, Ball{}.inertia);
                     },
                     [&](OneOf<Polygon, Polyline> auto& path) {
                         visit({"points", required}, path.points);
                     },
                     [&](OneOf<Capsule> auto& pill) {
                         std::array<Vec2, 2> ends{pill.from, pill.to};
                         visit({"points", required}, ends);
                         visit(radius, pill.radius);
                         if constexpr (!std::is_const_v<Self>) {
                             pill.from = ends[0];
                             pill.to = ends[1];
                         }
                     }},
               geometry);
}

/// Visits a shape's keys, except "id" and "type", which a reader needs first.
template <OneOf<Shape> Self, class Visit>
void forEachKey(Self& shape, const Visit& visit) {
    forEachKey(shape.geometry, visit);
    visitIfSet(visit, {"name"}, shape.name);
    visitIfSet(visit, {"color"}, shape.color);
    visitIfSet(visit, {"layer"}, shape.layer);
    visitIfSet(visit, {.name = "restitution", .low = 0, .high = 1}, shape.restitution);
    visitIfSet(visit, {"sensor"}, shape.sensor);
    visitIfSet(visit, {"visible"}, shape.visible, true);
    visitIfSet(visit, {"locked"}, shape.locked);
    visitIfSet(visit, {"tile"}, shape.tile);
    visitIfSet(visit, {.name = "rounding", .low = 0, .version = 2}, shape.rounding);
    visitIfSet(visit, {.name = "friction", .low = 0, .high = limits::friction, .version = 2}, shape.friction);
    visitIfSet(visit, {.name = "kick", .low = 0, .version = 2}, shape.kick);
    visitIfSet(visit, {.name = "hits", .low = 1, .high = limits::hits, .version = 2}, shape.hits);
    visitIfSet(visit, {.name = "pocket", .version = 2}, shape.pocket);
    visitIfSet(visit, {.name = "motion", .version = 2}, shape.drive);
    visitIfSet(visit, {.name = "body", .version = 3}, shape.body);
    visitIfSet(visit, {.name = "sticky", .version = 3}, shape.sticky);
}

/// Visits the keys that the joint's type uses, except "id" and "type", which a reader needs first.
template <class Visit>
void forEachKey(OneOf<Joint> auto& joint, const Visit& visit) {
    visit({"a", Key::Use::Required}, joint.a);
    visitIfSet(visit, {"b"}, joint.b);
    visitIfSet(visit, {"from"}, joint.from);
    if (hasLength(joint.type)) {
        visitIfSet(visit, {"to"}, joint.to);
        visitIfSet(visit, {.name = "length", .low = 0}, joint.length);
    }
    if (joint.type == Joint::Type::String) {
        visitIfSet(visit, {.name = "restitution", .low = 0, .high = 1}, joint.restitution);
    } else if (joint.type == Joint::Type::Spring) {
        visit({"stiffness", Key::Use::Required, 0, limits::strength}, joint.stiffness);
        visitIfSet(visit, {.name = "damping", .low = 0, .high = limits::strength}, joint.damping);
        visitIfSet(visit, {"pushOnly"}, joint.pushOnly);
    } else if (joint.type == Joint::Type::Hinge) {
        visitIfSet(visit, {"limits"}, joint.limits);
        visitIfSet(visit, {"motor"}, joint.motor);
    } else if (joint.type == Joint::Type::Rail) {
        visit({"axis", Key::Use::Required}, joint.axis);
    }
}

template <class Visit>
void forEachKey(OneOf<Motor> auto& motor, const Visit& visit) {
    visit({"spin", Key::Use::Required, -limits::spin, limits::spin}, motor.spin);
    visit({"torque", Key::Use::Required, 0, limits::strength}, motor.torque);
    visitIfSet(visit, {"key"}, motor.key);
    visitIfSet(visit, {"reverseKey"}, motor.reverseKey);
}

template <class Visit>
void forEachKey(OneOf<RigidBody> auto& body, const Visit& visit) {
    visit(massKey, body.mass);
    visitIfSet(visit, {"vx"}, body.velocity.x);
    visitIfSet(visit, {"vy"}, body.velocity.y);
    visitIfSet(visit, {.name = "spin", .low = -limits::spin, .high = limits::spin}, body.spin);
    visitIfSet(visit, {"angle"}, body.angle);
    visitIfSet(visit, {"turns"}, body.turns, true);
}

/// Visits the keys that the drive's kind uses. A reader must set the kind first.
template <class Visit>
void forEachKey(OneOf<Drive> auto& drive, const Visit& visit) {
    const Key own{nameOf(drive.kind), Key::Use::Required};
    switch (drive.kind) {
    case Drive::Kind::Glide:
        visit(own, drive.velocity);
        break;
    case Drive::Kind::Shuttle:
        visit(own, drive.offset);
        break;
    case Drive::Kind::Spin:
        visit({own.name, own.use, -limits::spin, limits::spin}, drive.spin);
        break;
    case Drive::Kind::Swing:
        visit(own, drive.swing);
        break;
    }
    if (returns(drive))
        visit({"period", Key::Use::Required, limits::shortestPeriod}, drive.period);
    if (turns(drive))
        visitIfSet(visit, {"pivot"}, drive.pivot);
    visitIfSet(visit, {"key"}, drive.key);
    visitIfSet(visit, {"reverseKey"}, drive.reverseKey);
}

template <class Visit>
void forEachKey(OneOf<World> auto& world, const Visit& visit) {
    visit({"x"}, world.x);
    visit({"y"}, world.y);
    visit({.name = "width", .low = 0}, world.width);
    visit({.name = "height", .low = 0}, world.height);
    visitIfSet(visit, {.name = "color", .version = 3}, world.color);
}

template <class Visit>
void forEachKey(OneOf<CollisionSettings> auto& collision, const Visit& visit) {
    visit({"touching"}, collision.touching);
    visit({.name = "tolerance", .low = 0}, collision.tolerance);
}

/// Visits the simulation's keys, except "edges" and "emitter", which are objects of their own.
template <class Visit>
void forEachKey(OneOf<SimulationSettings> auto& simulation, const Visit& visit) {
    visit({.name = "fps", .low = limits::lowestFps, .high = limits::highestFps}, simulation.fps);
    visit({"gravity"}, simulation.gravity);
    visit({.name = "restitution", .low = 0, .high = 1}, simulation.restitution);
    visit({"ballCollisions"}, simulation.ballCollisions);
    visit({"seed"}, simulation.seed);
    visit({"bounce"}, simulation.bounce);
    visitIfSet(visit, {.name = "sideRestitution", .low = 0, .high = 1, .version = 2},
               simulation.sideRestitution);
    visitIfSet(visit, {.name = "friction", .low = 0, .high = limits::friction, .version = 2},
               simulation.friction);
    visitIfSet(visit, {.name = "tangentialRestitution", .low = 0, .high = 1, .version = 2},
               simulation.tangentialRestitution);
    visitIfSet(visit, {.name = "rollingResistance", .low = 0, .high = limits::friction, .version = 2},
               simulation.rollingResistance);
    visitIfSet(visit, {.name = "drag", .low = 0, .version = 2}, simulation.drag);
}

template <class Visit>
void forEachKey(OneOf<Edges> auto& edges, const Visit& visit) {
    for (std::size_t side = 0; side < edges.modes.size(); ++side)
        visit({namesOf<Side>[side]}, edges.modes[side]);
}

template <class Visit>
void forEachKey(OneOf<Emitter> auto& emitter, const Visit& visit) {
    visit({"x"}, emitter.position.x);
    visit({"y"}, emitter.position.y);
    visit({"vx"}, emitter.vx);
    visit({"vy"}, emitter.vy);
}

template <class Visit>
void forEachKey(OneOf<Layer> auto& layer, const Visit& visit) {
    visit({"name", Key::Use::Required}, layer.name);
    visit({"visible"}, layer.visible);
    visit({"locked"}, layer.locked);
    visit({"ignores"}, layer.ignores);
}

/// The keys at the top level that are neither objects nor lists.
template <class Visit>
void forEachKey(OneOf<Settings> auto& settings, const Visit& visit) {
    visitIfSet(visit, {.name = "title", .version = 2}, settings.title);
    visitIfSet(visit, {.name = "description", .version = 2}, settings.description);
    visitIfSet(visit, {.name = "unit", .version = 2}, settings.unit);
    visitIfSet(visit, {.name = "yUp", .version = 3}, settings.yUp);
}

inline constexpr Key viewKey{.name = "view", .version = 2};
inline constexpr Key notesKey{.name = "notes", .version = 2};
inline constexpr Key imagesKey{.name = "images", .version = 2};
inline constexpr Key inputKey{.name = "input", .version = 2};
inline constexpr Key jointsKey{.name = "joints", .version = 3};
inline constexpr Key slidersKey{.name = "sliders", .version = 3};
/// The objects and lists at the top level that came after version 1.
inline constexpr std::array laterSections{viewKey, notesKey, imagesKey, inputKey, jointsKey, slidersKey};

template <class Visit>
void forEachKey(OneOf<Input> auto& input, const Visit& visit) {
    visit({"time", Key::Use::Required, 0, limits::runSeconds}, input.time);
    visitIfSet(visit, {"keys"}, input.keys);
    visitIfSet(visit, {"drag"}, input.drag);
    visitIfSet(visit, {"by"}, input.by);
    visitIfSet(visit, {.name = "seconds", .low = limits::shortestDrag}, input.seconds, Input{}.seconds);
    visitIfSet(visit, {.name = "pull", .version = 3}, input.pull);
    visitIfSet(visit, {.name = "grip", .version = 3}, input.grip);
    visitIfSet(visit, {.name = "to", .version = 3}, input.to);
}

template <class Visit>
void forEachKey(OneOf<ReferenceImage> auto& image, const Visit& visit) {
    visit({"file", Key::Use::Required}, image.file);
    visit({"x"}, image.x);
    visit({"y"}, image.y);
    visit({"width", Key::Use::Required, 0}, image.width);
    visit({"height", Key::Use::Required, 0}, image.height);
}

template <class Visit>
void forEachKey(OneOf<Note> auto& note, const Visit& visit) {
    visit({"x", Key::Use::Required}, note.position.x);
    visit({"y", Key::Use::Required}, note.position.y);
    visitIfSet(visit, {.name = "size", .low = 0}, note.size);
    visit({"text", Key::Use::Required}, note.text);
}

template <class Visit>
void forEachKey(OneOf<Slider> auto& slider, const Visit& visit) {
    visitIfSet(visit, {"shape"}, slider.shape);
    visitIfSet(visit, {"joint"}, slider.joint);
    visit({"parameter", Key::Use::Required}, slider.parameter);
    visit({"min", Key::Use::Required, -limits::strength, limits::strength}, slider.min);
    visit({"max", Key::Use::Required, -limits::strength, limits::strength}, slider.max);
}

template <class Visit>
void forEachKey(OneOf<View> auto& view, const Visit& visit) {
    const auto span = [](std::string_view name) {
        return Key{.name = name, .low = limits::shortestSpan, .high = limits::longestSpan};
    };
    visitIfSet(visit, {"show"}, view.show);
    visitIfSet(visit, {"trail"}, view.trail);
    visitIfSet(visit, span("trailSeconds"), view.trailSeconds);
    visitIfSet(visit, span("arrowSeconds"), view.arrowSeconds);
    visitIfSet(visit, {"plots"}, view.plots);
    visitIfSet(visit, span("plotSeconds"), view.plotSeconds);
    visitIfSet(visit, {"camera"}, view.camera);
    visitIfSet(visit, {"workspace"}, view.workspace);
}

} // namespace carom
