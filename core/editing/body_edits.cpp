#include "editing/body_edits.h"

#include "editing/drive_edits.h"
#include "editing/scaling.h"
#include "editing/snapping.h"
#include "geometry/congruence.h"
#include "scene/validation.h"

namespace carom {
namespace {

/// The degrees by which `to` is `from` turned, if it is the same outline. A circle never counts as turned.
std::optional<double> turnBetween(const Geometry& from, const Geometry& to) {
    const std::optional<Affine> map = rigidMotionBetween(from, to);
    if (!map)
        return std::nullopt;
    const auto* rect = std::get_if<Rect>(&from);
    return rect ? std::get<Rect>(to).rotation - rect->rotation : degreesOf(map->x);
}

} // namespace

std::optional<std::string> whyNoBody(const Geometry& geometry) {
    try {
        validate(Shape{.id = {}, .geometry = geometry, .body = RigidBody{}});
    } catch (const Error& error) {
        return error.what();
    }
    return std::nullopt;
}

Shape withBodyType(Shape shape, BodyType type, const World& world) {
    if (bodyTypeOf(shape) == type)
        return shape;
    if (const auto* ball = std::get_if<Ball>(&shape.geometry))
        shape.geometry = Circle{ball->centre, ball->radius};
    shape.drive = type == BodyType::Driven ? usualDrive(Drive::Kind::Shuttle, shape, world) : Rare<Drive>{};
    shape.body = type == BodyType::Free ? RigidBody{} : Rare<RigidBody>{};
    if (type == BodyType::Free) {
        shape.kick = 0;
        shape.hits.reset();
        shape.pocket = Pocket::None;
    } else {
        shape.sticky = false;
    }
    return shape;
}

SimulationSettings allowingBodies(SimulationSettings simulation) {
    simulation.bounce = BounceMode::Exact;
    std::ranges::replace(simulation.edges.modes, EdgeMode::Periodic, EdgeMode::Wrap);
    simulation.drag = 0;
    return simulation;
}

bool canFall(const Shape& shape, const World& world) {
    const Box box = bounds(shape.geometry);
    return bodyTypeOf(shape) == BodyType::Fixed && !shape.sensor && shape.kick == 0 && !shape.hits &&
           overlaps(box, world.box()) && sizeOf(box).x < world.width && sizeOf(box).y < world.height &&
           !whyNoBody(shape.geometry);
}

double usualGravity(const Settings& settings) {
    if (settings.yUp)
        return earthGravity(settings.unit);
    constexpr double earthInCentimetres = 980; // The round number that games use.
    const double earth = earthInCentimetres / centimetresIn(settings.unit);
    const double seconds = std::sqrt(2 * settings.world.height / earth);

    if (seconds >= 0.3 && seconds <= 3)
        return earth;
    const double fitted =
        std::min(earthInCentimetres * settings.world.height / World{}.height, limits::magnitude);
    return roundedTo(fitted, roundBelow(fitted / 50));
}

Settings settingsForFalling(Settings settings) {
    SimulationSettings& simulation = settings.simulation = allowingBodies(settings.simulation);
    const auto ifDefault = [&](auto member, auto value) {
        if (simulation.*member == SimulationSettings{}.*member)
            simulation.*member = value;
    };
    ifDefault(&SimulationSettings::gravity, Vec2{0, usualGravity(settings)});
    const auto hasMotor = [](const Joint& joint) { return bool(joint.motor); };
    if (!settings.joints.empty() && std::ranges::none_of(settings.joints, hasMotor))
        return settings;
    ifDefault(&SimulationSettings::friction, 0.5);
    ifDefault(&SimulationSettings::rollingResistance, 0.05); // Without it a circle rolls for ever.
    ifDefault(&SimulationSettings::restitution, 0.3);
    return settings;
}

Motion motionAfterEdit(const Shape& before, const Shape& edited) {
    Motion motion = motionOf(edited);
    if (!edited.body || std::holds_alternative<Circle>(edited.geometry))
        return motion;
    // An outline shows a turn only up to whole turns, so those are taken from the edited angle.
    if (const std::optional<double> turn = turnBetween(before.geometry, edited.geometry))
        motion.angle += std::remainder(motionOf(before).angle + *turn - motion.angle, 360.0);
    return motion;
}

SplitEdit splitEdit(Shape edited, const Shape& drawn, const Motion& motion) {
    if (!edited.body) {
        const Motion now = motionOf(edited);
        setMotion(edited, motionOf(drawn));
        return {std::move(edited), now};
    }
    const Shape shown = posedShape(drawn, motion);
    Motion now = motionAfterEdit(shown, edited);
    if (edited.geometry == shown.geometry)
        now.position = motion.position;
    if (turnBetween(shown.geometry, edited.geometry)) {
        edited.geometry = drawn.geometry;
    } else {
        const Motion start = motionOf(drawn);
        edited.geometry = posed(edited.geometry, now.position, now, start);
        // Turning there and back leaves a rounding error, with which a rect would no longer be upright.
        auto* rect = std::get_if<Rect>(&edited.geometry);
        const auto* former = std::get_if<Rect>(&drawn.geometry);
        if (rect && former && std::abs(std::remainder(rect->rotation - former->rotation, 360.0)) < 1e-9)
            rect->rotation = former->rotation;
    }
    RigidBody body = *edited.body;
    body.velocity = drawn.body->velocity;
    body.spin = drawn.body->spin;
    body.angle = drawn.body->angle;
    edited.body = std::move(body);
    return {std::move(edited), now};
}

} // namespace carom
