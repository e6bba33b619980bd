#include "editing/scaling.h"

#include "editing/parameters.h"
#include "editing/snapping.h"
#include "scene/body.h"
#include "scene/keys.h"
#include "scene/sides.h"
#include "text/text.h"

#include <charconv>

namespace carom {
namespace {

/// Rounds to 15 significant digits, so that 110 cm becomes 1.1 m and not 1.1000000000000001.
double tidied(double value) {
    std::array<char, 32> text{};
    char* const start = text.data();
    const char* end = std::to_chars(start, start + text.size(), value, std::chars_format::general, 15).ptr;
    return parseNumber({start, end}).value_or(value);
}

constexpr Words<5> notLengths{"rotation", "mass", "spin", "angle", "inertia"};

} // namespace

Scene scaled(Scene scene, double factor) {
    const auto scale = [&](auto&... values) { ((values = tidied(values * factor)), ...); };
    const auto scalePoint = [&](Vec2& point) { scale(point.x, point.y); };
    Settings& settings = scene.settings;
    scale(settings.world.x, settings.world.y, settings.world.width, settings.world.height,
          settings.collision.tolerance);
    scalePoint(settings.simulation.gravity);
    scale(settings.simulation.drag);
    for (Input& entry : settings.input) {
        scalePoint(entry.by);
        scalePoint(entry.grip);
        if (entry.to)
            scalePoint(*entry.to);
    }
    for (Joint& joint : settings.joints) {
        for (std::optional<Vec2>* end : {&joint.from, &joint.to})
            if (*end)
                scalePoint(**end);
        if (joint.length)
            scale(*joint.length);
        if (joint.motor) {
            Motor motor = *joint.motor;
            motor.torque = tidied(motor.torque * factor * factor);
            joint.motor = std::move(motor);
        }
    }
    if (std::optional<Emitter>& emitter = settings.simulation.emitter)
        scale(emitter->position.x, emitter->position.y, emitter->vx[0], emitter->vx[1], emitter->vy[0],
              emitter->vy[1]);
    for (Note& note : settings.notes) {
        scalePoint(note.position);
        if (note.size)
            scale(*note.size);
    }
    for (Slider& slider : settings.sliders) {
        using enum Dimension;
        const Dimension dimension = dimensionOf(*named<Parameter>(slider.parameter));
        // A torque has a length squared, so it is listed twice.
        constexpr std::array withLength{X,      Y,     OffsetY,      VelocityY, AccelerationY,
                                        Length, Speed, Acceleration, Torque,    Torque};
        for (auto power = std::ranges::count(withLength, dimension); power > 0; --power)
            scale(slider.min, slider.max);
    }
    for (ReferenceImage& image : settings.images)
        scale(image.x, image.y, image.width, image.height);
    if (settings.view && settings.view->camera)
        std::ranges::for_each(*settings.view->camera, scalePoint);
    for (Shape& shape : scene.shapes) {
        scalePoint(shape.rounding);
        scale(shape.kick);
        if (shape.drive) {
            Drive drive = *shape.drive;
            scalePoint(drive.velocity);
            scalePoint(drive.offset);
            if (drive.pivot)
                scalePoint(*drive.pivot);
            shape.drive = std::move(drive);
        }
        if (shape.body) {
            RigidBody body = *shape.body;
            scalePoint(body.velocity);
            shape.body = std::move(body);
        }
        forEachKey(shape.geometry,
                   Match{[&](const Key& key, double& value) {
                             if (!isAmong(key.name, notLengths))
                                 scale(value);
                         },
                         [&](const Key&, auto& points) { std::ranges::for_each(points, scalePoint); }});
    }
    return scene;
}

Scene physicsScene() {
    // The floor is at y = 0 in the file too, and the top is open, so that what is thrown up comes down again.
    Settings settings{
        .world = {0, -3, 6, 3}, .collision = {.tolerance = 1e-8}, .unit = Unit::Metre, .yUp = true};
    settings.simulation.gravity = {0, earthGravity(settings.unit)};
    settings.simulation.edges[Side::Top] = EdgeMode::Open;
    settings.view = {.show = {{"grid", "rulers", "notes", "arrows", "values", "explanation"}},
                     .plots = {"y", "energy"},
                     .plotSeconds = 5,
                     .workspace = "lab"};
    return {settings};
}

void fitEmitterToWorld(Settings& settings) {
    const double factor = settings.world.height / World{}.height;
    if (settings.simulation.emitter || !respawns(settings.simulation.edges) || factor == 1)
        return;
    Emitter& emitter = *(settings.simulation.emitter = emitterOf(settings));
    emitter.vx = {emitter.vx[0] * factor, emitter.vx[1] * factor};
    emitter.vy = {emitter.vy[0] * factor, emitter.vy[1] * factor};
}

double usualArrowSeconds(const Scene& scene) {
    const double size = longerSide(scene.settings.world.box());
    // The square of the speed after a fall through half the world.
    double fastest = length(scene.settings.simulation.gravity) * size;
    for (const Shape& shape : scene.shapes)
        fastest = std::max(fastest, dot(motionOf(shape).velocity, motionOf(shape).velocity));
    return fastest > 0 ? roundBelow(std::clamp(size / 4 / std::sqrt(fastest), limits::shortestSpan,
                                               limits::longestSpan))
                       : 0.5;
}

} // namespace carom
