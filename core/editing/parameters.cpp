#include "editing/parameters.h"

#include "editing/drive_edits.h"
#include "editing/measures.h"
#include "editing/scaling.h"
#include "editing/snapping.h"
#include "geometry/shapes.h"
#include "scene/joint.h"
#include "scene/limits.h"

namespace carom {
namespace {

/// Where each of some parameters is stored.
using Places = std::initializer_list<std::pair<Parameter, double*>>;

double* placeAmong(Places places, Parameter parameter) {
    const auto* found = std::ranges::find(places, parameter, &Places::value_type::first);
    return found == places.end() ? nullptr : found->second;
}

double* placeIn(Drive& drive, Parameter parameter) {
    using enum Parameter;
    const auto ifOfKind = [&](Drive::Kind kind, double& value) {
        return drive.kind == kind ? &value : nullptr;
    };
    return placeAmong({{GlideX, ifOfKind(Drive::Kind::Glide, drive.velocity.x)},
                       {GlideY, ifOfKind(Drive::Kind::Glide, drive.velocity.y)},
                       {OffsetX, ifOfKind(Drive::Kind::Shuttle, drive.offset.x)},
                       {OffsetY, ifOfKind(Drive::Kind::Shuttle, drive.offset.y)},
                       {PivotSpin, ifOfKind(Drive::Kind::Spin, drive.spin)},
                       {Swing, ifOfKind(Drive::Kind::Swing, drive.swing)},
                       {Period, returns(drive) ? &drive.period : nullptr},
                       {PivotX, drive.pivot ? &drive.pivot->x : nullptr},
                       {PivotY, drive.pivot ? &drive.pivot->y : nullptr}},
                      parameter);
}

double* placeIn(Joint& joint, Parameter parameter) {
    using enum Parameter;
    const bool isSpring = joint.type == Joint::Type::Spring;
    return placeAmong({{Restitution, joint.type == Joint::Type::String ? &joint.restitution : nullptr},
                       {Stiffness, isSpring ? &joint.stiffness : nullptr},
                       {Damping, isSpring ? &joint.damping : nullptr},
                       {LowLimit, joint.limits ? &joint.limits->front() : nullptr},
                       {HighLimit, joint.limits ? &joint.limits->back() : nullptr}},
                      parameter);
}

double* placeIn(Motor& motor, Parameter parameter) {
    return placeAmong({{Parameter::MotorSpin, &motor.spin}, {Parameter::Torque, &motor.torque}}, parameter);
}

double* placeIn(Emitter& emitter, Parameter parameter) {
    using enum Parameter;
    return placeAmong({{EmitterX, &emitter.position.x},
                       {EmitterY, &emitter.position.y},
                       {FromVx, &emitter.vx.front()},
                       {ToVx, &emitter.vx.back()},
                       {FromVy, &emitter.vy.front()},
                       {ToVy, &emitter.vy.back()}},
                      parameter);
}

double* placeIn(Settings& settings, Parameter parameter) {
    using enum Parameter;
    SimulationSettings& simulation = settings.simulation;
    return placeAmong({{X, &settings.world.x},
                       {Y, &settings.world.y},
                       {Width, &settings.world.width},
                       {Height, &settings.world.height},
                       {Tolerance, &settings.collision.tolerance},
                       {GravityX, &simulation.gravity.x},
                       {GravityY, &simulation.gravity.y},
                       {Restitution, &simulation.restitution},
                       {Friction, &simulation.friction},
                       {TangentialRestitution, &simulation.tangentialRestitution},
                       {RollingResistance, &simulation.rollingResistance},
                       {Drag, &simulation.drag},
                       {Fps, &simulation.fps}},
                      parameter);
}

template <class Part>
std::optional<double> storedIn(Part part, Parameter parameter) {
    const double* place = placeIn(part, parameter);
    return place ? std::optional(*place) : std::nullopt;
}

/// Returns false if the part has no place for the parameter, or there is no value.
template <class Part>
bool store(Part& part, Parameter parameter, std::optional<double> value) {
    double* place = value ? placeIn(part, parameter) : nullptr;
    if (place)
        *place = *value;
    return place != nullptr;
}

/// Sets one of the numbers that measureOf() knows, and takes the shape's drive along.
void setMeasure(Shape& shape, Parameter parameter, double value) {
    const std::optional<double> old = measureOf(shape.geometry, nameOf(parameter));
    Shape moved = shape;
    if (old && parameter == Parameter::Rotation)
        turnShape(moved, centreOf(bounds(shape.geometry)), value - *old);
    else if (old && (parameter == Parameter::X || parameter == Parameter::Y))
        moveShape(moved, onAxis(parameter == Parameter::X ? 0 : 1, value - *old));
    shape = withMeasure(std::move(shape), nameOf(parameter), value);
    shape.drive = moved.drive;
}

} // namespace

Dimension dimensionOf(Parameter parameter) {
    switch (parameter) {
    case Parameter::X:
    case Parameter::CentreX:
    case Parameter::PivotX:
    case Parameter::EmitterX:
        return Dimension::X;
    case Parameter::Y:
    case Parameter::CentreY:
    case Parameter::PivotY:
    case Parameter::EmitterY:
        return Dimension::Y;
    case Parameter::Width:
    case Parameter::Height:
    case Parameter::Length:
    case Parameter::Radius:
    case Parameter::OffsetX:
    case Parameter::Tolerance:
        return Dimension::Length;
    case Parameter::Rotation:

    case Parameter::Angle:
    case Parameter::Swing:

    case Parameter::LowLimit:
    case Parameter::HighLimit:
        return Dimension::Turn;
    case Parameter::Heading:
    case Parameter::Direction:
        return Dimension::Heading;
    case Parameter::Mass:
        return Dimension::Mass;
    case Parameter::Vx:
    case Parameter::Speed:
    case Parameter::Kick:
    case Parameter::GlideX:
    case Parameter::FromVx:
    case Parameter::ToVx:
        return Dimension::Speed;
    case Parameter::Vy:
    case Parameter::GlideY:
    case Parameter::FromVy:
    case Parameter::ToVy:
        return Dimension::VelocityY;
    case Parameter::Spin:
    case Parameter::PivotSpin:
    case Parameter::MotorSpin:
        return Dimension::Spin;
    case Parameter::OffsetY:
        return Dimension::OffsetY;
    case Parameter::Period:
        return Dimension::Time;
    case Parameter::Stiffness:
        return Dimension::Stiffness;
    case Parameter::Damping:
        return Dimension::Damping;
    case Parameter::Torque:
        return Dimension::Torque;
    case Parameter::Gravity:
    case Parameter::GravityX:
    case Parameter::Drag:
        return Dimension::Acceleration;
    case Parameter::GravityY:
        return Dimension::AccelerationY;
    case Parameter::Fps:
        return Dimension::Rate;
    case Parameter::Inertia:
    case Parameter::Restitution:
    case Parameter::Friction:
    case Parameter::Hits:
    case Parameter::TangentialRestitution:
    case Parameter::RollingResistance:
    case Parameter::SideRestitution:
        break;
    }
    return Dimension::None;
}

Interval rangeOf(Parameter parameter) {
    using enum Parameter;
    const auto is = [parameter](auto... some) { return ((parameter == some) || ...); };
    if (is(Restitution, TangentialRestitution, SideRestitution))
        return {0, 1};
    if (is(Friction, RollingResistance))
        return {0, limits::friction};
    if (is(Length, Radius, Speed, Kick, Gravity, Drag, Tolerance))
        return {0, limits::magnitude};
    if (is(Stiffness, Damping, Torque))
        return {0, limits::strength};
    if (is(PivotSpin, MotorSpin))
        return {-limits::spin, limits::spin};
    return is(Mass)      ? Interval{limits::lightestMass, limits::heaviestMass}
           : is(Inertia) ? Interval{limits::lowestInertia, limits::highestInertia}
           : is(Hits)    ? Interval{1, limits::hits}
           : is(Period)  ? Interval{limits::shortestPeriod, limits::magnitude}
           : is(Fps)     ? Interval{limits::lowestFps, limits::highestFps}
                         : Interval{-limits::magnitude, limits::magnitude};
}

std::optional<double> valueOf(const Shape& shape, Parameter parameter) {
    using enum Parameter;
    if (parameter == CentreX || parameter == CentreY)
        return along(centreOfMass(shape), parameter == CentreX ? 0 : 1);
    if (parameter == Restitution || parameter == Friction)
        return parameter == Friction ? shape.friction : shape.restitution;
    if (parameter == Kick)
        return shape.kick > 0 ? std::optional(shape.kick) : std::nullopt;
    if (parameter == Hits)
        return shape.hits ? std::optional(static_cast<double>(*shape.hits)) : std::nullopt;
    if (parameter < GlideX)
        return measureOf(shape, nameOf(parameter));
    return shape.drive ? storedIn(*shape.drive, parameter) : std::nullopt;
}

void setValue(Shape& shape, Parameter parameter, std::optional<double> value, bool yUp) {
    using enum Parameter;
    if (parameter == Restitution || parameter == Friction) {
        (parameter == Friction ? shape.friction : shape.restitution) = value;
    } else if (parameter == Kick) {
        shape.kick = value.value_or(0);
    } else if (parameter == Hits) {
        shape.hits = value ? std::optional(std::llround(*value)) : std::nullopt;
    } else if (parameter >= GlideX) {
        changeDrive(shape, [&, pivot = pivotOf(shape)](Drive& drive) {
            if (parameter == PivotX || parameter == PivotY)
                drive.pivot = value ? std::optional(pivot) : std::nullopt;
            store(drive, parameter, value);
        });
    } else if (value && (parameter == CentreX || parameter == CentreY)) {
        // The centre of a round shape is its anchor, which then gets the very number.
        const int axis = parameter == CentreX ? 0 : 1;
        setMeasure(shape, axis == 0 ? X : Y,
                   *value + along(anchorOf(shape.geometry) - centreOfMass(shape), axis));
    } else if (value) {
        const double bottom = bounds(shape.geometry).max.y;
        setMeasure(shape, parameter, *value);
        if (parameter == Height && yUp)
            moveShape(shape, {0, bottom - bounds(shape.geometry).max.y});
    }
}

std::optional<double> valueOf(const Joint& joint, Parameter parameter) {
    if (parameter == Parameter::Length && hasLength(joint.type))
        return joint.length;
    if (parameter == Parameter::Direction && joint.type == Joint::Type::Rail)
        return roundedTo(degreesOf(joint.axis), 1e-9) + 0.0;
    const std::optional<double> own = storedIn(joint, parameter);
    return own || !joint.motor ? own : storedIn(*joint.motor, parameter);
}

void setValue(Joint& joint, Parameter parameter, std::optional<double> value) {
    using enum Parameter;
    // The first limit that is set has its mirror image for the other.
    if ((parameter == LowLimit || parameter == HighLimit) && joint.type == Joint::Type::Hinge)
        joint.limits =
            value ? std::optional(joint.limits.value_or(std::array{-std::abs(*value), std::abs(*value)}))
                  : std::nullopt;
    if (parameter == Length && hasLength(joint.type))
        joint.length = value;
    else if (parameter == Direction && value)
        joint.axis = direction(*value);
    else if (Motor motor = joint.motor ? *joint.motor : Motor{};
             joint.motor && store(motor, parameter, value))
        joint.motor = std::move(motor);
    else
        store(joint, parameter, value);
}

std::optional<double> valueOf(const Settings& settings, Parameter parameter) {
    if (parameter == Parameter::Gravity)
        return length(settings.simulation.gravity);
    if (parameter == Parameter::SideRestitution)
        return settings.simulation.sideRestitution;
    return parameter >= Parameter::EmitterX
               ? storedIn(emitterOf(settings), parameter)
               : storedIn(Settings{settings.world, settings.collision, settings.simulation}, parameter);
}

void setValue(Settings& settings, Parameter parameter, std::optional<double> value) {
    SimulationSettings& simulation = settings.simulation;
    if (parameter == Parameter::Height && settings.yUp && value)
        settings.world.y += settings.world.height - *value;
    if (parameter == Parameter::Gravity && value)
        simulation.gravity = Vec2{} + downOf(settings) * *value;
    else if (parameter == Parameter::SideRestitution)
        simulation.sideRestitution = value;
    else if (Emitter emitter = emitterOf(settings); store(emitter, parameter, value))
        simulation.emitter = std::move(emitter);
    else
        store(settings, parameter, value);
}

std::optional<double> valueOf(const Scene& scene, const Slider& slider) {
    const Parameter parameter = *named<Parameter>(slider.parameter);
    if (!slider.joint.empty()) {
        const auto joint = std::ranges::find(scene.settings.joints, slider.joint, &Joint::id);
        if (joint == scene.settings.joints.end())
            return std::nullopt;
        return valueOf(filledIn(*joint, joinedShapesOf({&*joint, 1}, scene.shapes)[0], scene.shapes),
                       parameter);
    }
    if (slider.shape.empty())
        return parameter == Parameter::SideRestitution
                   ? scene.settings.simulation.sideRestitution.value_or(scene.settings.simulation.restitution)
                   : valueOf(scene.settings, parameter);
    const auto shape = std::ranges::find(scene.shapes, slider.shape, &Shape::id);
    if (shape == scene.shapes.end())
        return std::nullopt;
    if (parameter == Parameter::Kick && !isFree(*shape))
        return shape->kick;
    const std::optional<double> own = valueOf(*shape, parameter);
    const bool inherits = parameter == Parameter::Restitution || parameter == Parameter::Friction;
    return own || !inherits ? own : valueOf(scene.settings, parameter);
}

Interval usualRange(Parameter parameter, double value, const Settings& settings) {
    const Dimension dimension = dimensionOf(parameter);
    const Box world = settings.world.box();
    const Interval allowed = rangeOf(parameter);
    if (dimension == Dimension::X || dimension == Dimension::Y) {
        const int axis = dimension == Dimension::X ? 0 : 1;
        return {std::min(along(world.min, axis), value), std::max(along(world.max, axis), value)};
    }
    if (dimension == Dimension::None && parameter != Parameter::Hits)
        return {parameter == Parameter::Inertia ? std::min(0.1, value) : 0, std::max(1.0, value)};
    if (dimension == Dimension::Turn || dimension == Dimension::Heading)
        return std::abs(value) <= 90 ? Interval{-90, 90}
                                     : Interval{std::min(-180.0, value), std::max(180.0, value)};
    const Axes axes = axesOf(settings);
    const double usual = dimension == Dimension::Spin ? 360 : longerSide(world) / 2;
    const double size = std::abs(
        axes.stored(roundAbove(std::abs(axes.shown(value == 0 ? usual : 2 * value, dimension))), dimension));
    const double high = std::min(size, allowed.high);
    // A size of zero would take a shape's outline, and a speed of zero its direction.
    const bool isPositive = allowed.low > 0 || parameter == Parameter::Speed ||
                            (parameter >= Parameter::Width && parameter <= Parameter::Radius);
    return {std::max(isPositive ? high / 20 : -high, allowed.low), high};
}

Edit withSliders(const Scene& scene, Edit edit) {
    const Settings& settings = edit.settings ? *edit.settings : scene.settings;
    std::vector<Slider> sliders = settings.sliders;
    for (Slider& slider : sliders)
        for (const auto& [index, shape] : edit.replaced)
            if (scene.shapes[index].id == slider.shape) {
                slider.shape = shape.id;
                break;
            }
    std::erase_if(sliders, [&](const Slider& slider) {
        if (!slider.joint.empty())
            return std::ranges::count(settings.joints, slider.joint, &Joint::id) == 0;
        return std::ranges::any_of(edit.removed,
                                   [&](Index index) { return scene.shapes[index].id == slider.shape; }) &&
               std::ranges::none_of(edit.inserted,
                                    [&](const IndexedShape& one) { return one.shape.id == slider.shape; });
    });
    if (sliders != settings.sliders) {
        edit.settings = Settings(settings);
        edit.settings->sliders = std::move(sliders);
    }
    return edit;
}

} // namespace carom
