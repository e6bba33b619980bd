#include "scene/validation.h"

#include "geometry/lamina.h"
#include "geometry/self_crossing.h"
#include "geometry/shapes.h"
#include "scene/ids.h"
#include "scene/keys.h"
#include "scene/parameter.h"
#include "scene/sides.h"
#include "scene/view_words.h"

#include <set>

namespace carom {
namespace {

/// Text, flags and choices have no range.
template <class Value>
void requireInRange(const Key& key, const Value& value) {
    if constexpr (OneOf<Value, double>) {
        if (value < 0 && key.low == 0 && key.high == limits::magnitude)
            throw Error(concat(inQuotes(key.name), " must not be negative, and is ", value));
        requireWithin(key.name, value, key.low, key.high);
    } else if constexpr (OneOf<Value, std::optional<std::int64_t>>) {
        if (value)
            requireInRange(key, static_cast<double>(*value));
    } else if constexpr (requires { value.has_value(); }) {
        if (value)
            requireInRange(key, *value);
    } else if constexpr (OneOf<Value, Vec2>) {
        requireInRange(key, std::array{value.x, value.y});
    } else if constexpr (OneOf<Value, std::array<double, 2>, std::array<Vec2, 2>, std::vector<Vec2>>) {
        if (value.empty() || value.size() > limits::vertices)
            throw Error(concat(inQuotes(key.name), " must hold 1 to ", limits::vertices,
                               " points, and holds ", value.size()));
        for (const auto& element : value)
            requireInRange(key, element);
    }
}

template <class Part>
void validateKeys(const Part& part) {
    forEachKey(part, [](const Key& key, const auto& value) { requireInRange(key, value); });
}

void requireShort(std::string_view key, const std::string& text) {
    if (text.size() > limits::textBytes)
        throw Error(
            concat(inQuotes(key), " has ", text.size(), " bytes, and the limit is ", limits::textBytes));
}

template <class Enum>
void requireWord(std::string_view key, const std::string& word) {
    if (!named<Enum>(word))
        throw Error(concat(inQuotes(key), " ", mustBeOneOf<Enum>(word)));
}

void requireKeyName(std::string_view key, const std::string& name) {
    if (keyNamed(name) == 0)
        throw Error(concat(inQuotes(key),
                           " must name a letter, a digit, left, right, up, down, space or enter, not ",
                           inQuotes(name)));
}

/// Validates the keys of a Drive or a Motor, among them those of the keyboard.
void validateWithKeyboard(const auto& driver) {
    validateKeys(driver);
    if (!driver.key.empty())
        requireKeyName("key", driver.key);
    if (!driver.reverseKey.empty())
        requireKeyName("reverseKey", driver.reverseKey);
    if (!driver.key.empty() && equalIgnoringCase(driver.key, driver.reverseKey))
        throw Error(R"("key" and "reverseKey" must differ)");
}

void requireBodyEngine(std::string_view user, const SimulationSettings& simulation) {
    if (const auto setting = settingOnlyForBalls(simulation))
        throw Error(concat(user, " cannot be used with ", *setting, ", which only balls have"));
}

void validateDrive(const Drive& drive) {
    validateWithKeyboard(drive);
    if (turningSpeed(drive) > limits::spin)
        throw Error(concat(R"("swing" and "period" make it turn at )", turningSpeed(drive),
                           " degrees a second, and the limit is ", limits::spin));
    if (const double speed = 2 * length(trimmed(drive).offset) / drive.period; speed > limits::magnitude)
        throw Error(concat(R"("offset" and "period" give it a speed of )", speed, ", and the limit is ",
                           limits::magnitude));
}

void validateBody(const Shape& shape) {
    const ShapeType type = typeOf(shape.geometry);
    if (type == ShapeType::Ball)
        throw Error(R"(a ball is free already, so it takes "mass", "vx" and "vy" without a "body")");
    if (type == ShapeType::Point || type == ShapeType::Polyline)
        throw Error(concat("a ", nameOf(type), " has no area, so it cannot be a free body"));
    within("body", [&] { validateKeys(*shape.body); });
    if (countVertices(shape.geometry) > limits::bodyVertices)
        throw Error(concat("it has ", countVertices(shape.geometry),
                           " vertices, and the limit for a free body is ", limits::bodyVertices));
    if (const std::optional<Vec2> at = selfCrossing(shape.geometry))
        throw Error(concat("it crosses itself at (", at->x, ", ", at->y, "), so it cannot be a free body"));
    const Lamina lamina = laminaOf(shape.geometry);
    // Far from (0, 0), rounding alone gives a flat shape some area.
    const double thinnest = limits::thinnestBody * lamina.reach + noiseAt(bounds(shape.geometry));
    if (!(lamina.area > thinnest * lamina.reach) || !std::isnormal(shape.body->mass * lamina.gyration))
        throw Error("it has no area, so it cannot be a free body");
}

/// Refuses the keys that could have no effect on this shape.
void validateRole(const Shape& shape) {
    const char* passable = shape.sensor                                    ? "a sensor"
                           : std::holds_alternative<Point>(shape.geometry) ? "a point"
                                                                           : nullptr;
    const char* ofHits = shape.kick != 0 ? "kick" : shape.hits ? "hits" : nullptr;
    const char* ofObstacles = shape.drive ? "motion" : shape.pocket != Pocket::None ? "pocket" : ofHits;
    if (isFree(shape) && ofObstacles)
        throw Error(concat(inQuotes(ofObstacles), " is for obstacles, and this is ",
                           shape.body ? "a free body" : "a ball"));
    if (shape.sticky && !isFree(shape))
        throw Error(R"("sticky" is for balls and free bodies, and this is an obstacle)");
    if (passable && ofHits)
        throw Error(concat(inQuotes(ofHits), " acts at a hit, and balls pass through ", passable));
    if (shape.pocket != Pocket::None && !shape.sensor)
        throw Error(R"("pocket" is for sensors, so it needs "sensor": true)");
}

} // namespace

void requireWithin(std::string_view key, double value, double low, double high) {
    if (!(value >= low && value <= high))
        throw Error(concat(inQuotes(key), " must be between ", low, " and ", high, ", and is ", value));
}

void validate(const Shape& shape) {
    validateKeys(shape);
    validateRole(shape);
    if (shape.body)
        validateBody(shape);
    if (shape.drive)
        within("motion", [&] { validateDrive(*shape.drive); });
}

std::optional<std::string_view> settingOnlyForBalls(const SimulationSettings& simulation) {
    if (simulation.bounce != BounceMode::Exact)
        return simulation.bounce == BounceMode::Contact ? R"(the bounce mode "contact")"
                                                        : R"(the bounce mode "clamp")";
    if (std::ranges::count(simulation.edges.modes, EdgeMode::Periodic) > 0)
        return R"("periodic" edges)";
    if (simulation.drag > 0)
        return R"(table "drag")";
    return std::nullopt;
}

void validate(const Shape& shape, const SimulationSettings& simulation) {
    if (shape.body || shape.sticky)
        requireBodyEngine(shape.body ? "a free body" : R"("sticky")", simulation);
    if (!shape.drive || shape.drive->kind != Drive::Kind::Glide)
        return;
    for (const Side side : allSides)
        if (simulation.edges[side] == EdgeMode::Periodic && along(shape.drive->velocity, axisOf(side)) != 0)
            throw Error(
                R"(motion: a "velocity" would take it through a periodic side, which only balls pass; )"
                R"(use an "offset", or other "edges")");
}

void validate(const World& world) {
    validateKeys(world);
    if (world.x + world.width == world.x || world.y + world.height == world.y)
        throw Error(R"("width" and "height" must be greater than zero)");
}

void validate(const CollisionSettings& collision) {
    validateKeys(collision);
}

void validate(const SimulationSettings& simulation) {
    validateKeys(simulation);
    if (simulation.drag > 0 && simulation.gravity != Vec2{})
        throw Error(R"("drag" is for a table seen from above, and cannot be used with "gravity")");
    for (const Side side : allSides)
        if (simulation.edges[side] == EdgeMode::Periodic &&
            simulation.edges[opposite(side)] != EdgeMode::Periodic)
            throw Error(concat("\"edges\": ", nameOf(side), " is periodic, so ", nameOf(opposite(side)),
                               " must be periodic too"));
    if (simulation.emitter)
        within("emitter", [&] { validateKeys(*simulation.emitter); });
}

void validate(std::span<const Layer> layers) {
    if (layers.size() > limits::layers)
        throw Error(concat("there are ", layers.size(), " layers, and the limit is ", limits::layers));
    std::set<std::string_view> names;
    for (const Layer& layer : layers)
        if (!names.insert(layer.name).second)
            throw Error(concat("two layers have the name ", inQuotes(layer.name)));
}

void validate(std::span<const Note> notes) {
    if (notes.size() > limits::notes)
        throw Error(concat("there are ", notes.size(), " notes, and the limit is ", limits::notes));
    for (const Note& note : notes) {
        validateKeys(note);
        requireShort("text", note.text);
        if (note.size == 0)
            throw Error(R"("size" must be greater than zero)");
    }
}

void validate(std::span<const ReferenceImage> images) {
    if (images.size() > limits::referenceImages)
        throw Error(
            concat("there are ", images.size(), " images, and the limit is ", limits::referenceImages));
    for (const ReferenceImage& image : images) {
        validateKeys(image);
        requireShort("file", image.file);
        if (image.file.empty() || image.file.find('\0') != std::string::npos)
            throw Error(R"("file" must be the name of a file, not )" + inQuotes(image.file));
        if (image.width == 0 || image.height == 0)
            throw Error(R"("width" and "height" must be greater than zero)");
    }
}

void validate(std::span<const Input> input) {
    if (input.size() > limits::inputs)
        throw Error(concat("there are ", input.size(), " entries, and the limit is ", limits::inputs));
    double latest = 0;
    for (const Input& entry : input) {
        validateKeys(entry);
        if (entry.time < latest)
            throw Error(
                concat(R"(the "time" )", entry.time, " comes after ", latest, "; list them in order"));
        latest = entry.time;
        if (const double speed = length(entry.by) / entry.seconds; speed > limits::magnitude)
            throw Error(concat("the drag at ", entry.time, " s has a speed of ", speed, ", and the limit is ",
                               limits::magnitude));
        if (std::ranges::count(std::array{entry.keys.has_value(), !entry.drag.empty(), !entry.pull.empty()},
                               true) != 1)
            throw Error(
                concat("the entry at ", entry.time, R"( s needs either "keys" or "drag", or a "pull")"));
        for (const std::string& name : entry.keys.value_or(std::vector<std::string>{}))
            requireKeyName("keys", name);
    }
}

void validate(std::span<const Slider> sliders) {
    if (sliders.size() > limits::sliders)
        throw Error(concat("there are ", sliders.size(), " sliders, and the limit is ", limits::sliders));
    for (const Slider& slider : sliders) {
        validateKeys(slider);
        requireWord<Parameter>("parameter", slider.parameter);
        if (!slider.shape.empty() && !slider.joint.empty())
            throw Error(R"(a slider has a "shape" or a "joint", and not both)");
        const Parameter parameter = *named<Parameter>(slider.parameter);
        if (!slider.shape.empty()   ? !shapesHave(parameter)
            : !slider.joint.empty() ? !jointsHave(parameter)
                                    : !scenesHave(parameter))
            throw Error(concat(inQuotes(slider.parameter), " is a number of ",
                               shapesHave(parameter)   ? R"(a "shape")"
                               : jointsHave(parameter) ? R"(a "joint")"
                                                       : "the scene",
                               ", and this slider is for ",
                               !slider.shape.empty()   ? "a shape"
                               : !slider.joint.empty() ? "a joint"
                                                       : "the scene"));
        if (slider.min >= slider.max)
            throw Error(R"("min" must be less than "max")");
    }
}

void validate(const Joint& joint) {
    validateKeys(joint);
    if (joint.limits && (*joint.limits)[0] > (*joint.limits)[1])
        throw Error(R"("limits" must have the lower angle first)");
    if (joint.type == Joint::Type::Rail && !std::isnormal(length(joint.axis)))
        throw Error(R"("axis" must be a direction, such as [1, 0])");
    if (joint.motor)
        within("motor", [&] { validateWithKeyboard(*joint.motor); });
}

void requireLength(const Joint& filled) {
    if (hasLength(filled.type) && !(*filled.length > 10 * noiseAt(boxAround(*filled.from, *filled.to)) &&
                                    std::isnormal(square(*filled.length))))
        throw Error(
            concat("the ", nameOf(filled.type), " has no length; a hinge joins two shapes at one point"));
}

void requireJointsAllowed(const SimulationSettings& simulation) {
    requireBodyEngine("a joint", simulation);
}

void validateJoints(const Scene& scene, std::size_t* atFault) {
    const std::vector<Joint>& joints = scene.settings.joints;
    if (joints.empty())
        return;
    const auto forEachJoint = [&](const auto& check) {
        for (std::size_t index = 0; index < joints.size(); ++index) {
            if (atFault)
                *atFault = index;
            within("joint " + inQuotes(joints[index].id), [&] { check(joints[index], index); });
        }
    };
    std::set<std::string_view> ids;
    std::set<std::string_view> missing;
    forEachJoint([&](const Joint& joint, std::size_t) {
        if (joint.id.empty() || !ids.insert(joint.id).second)
            throw Error(joint.id.empty() ? "it needs an id" : "another joint has this id");
        validate(joint);
        requireJointsAllowed(scene.settings.simulation);
        if (joint.a.empty() || joint.a == joint.b)
            throw Error(joint.a.empty() ? R"("a" must name a shape)" : "it joins a shape to itself");
        if (hasLength(joint.type) && joint.b.empty() && !joint.to)
            throw Error(R"(its other end needs a shape "b", or a point "to" in the world)");
        missing.insert({joint.a, joint.b});
    });
    for (const Shape& shape : scene.shapes)
        missing.erase(shape.id);
    forEachJoint([&](const Joint& joint, std::size_t) {
        for (const std::string& id : {joint.a, joint.b})
            if (!id.empty() && missing.contains(id))
                throw Error("no shape has the id " + inQuotes(id));
    });
    const std::vector<JoinedShapes> joined = joinedShapesOf(scene);
    const Linkages linkages = linkagesOf(scene, joined);
    std::map<Index, std::size_t> sizes;
    forEachJoint([&](const Joint& joint, std::size_t index) {
        requireLength(filledIn(joint, joined[index], scene.shapes));
        if (const auto linkage = findLinkage(linkages, joined[index]);
            linkage != linkages.end() && ++sizes[linkage->second] > limits::linkageJoints)
            throw Error(
                concat("its linkage has more than ", limits::linkageJoints, " joints, which is the limit"));
    });
}

void validate(const View& view) {
    validateKeys(view);
    for (const std::string& word : view.show.value_or(std::vector<std::string>{}))
        requireWord<Overlay>("show", word);
    for (const std::string& word : view.plots)
        requireWord<Quantity>("plots", word);
    if (view.plots.size() > limits::plots)
        throw Error(concat("there are ", view.plots.size(), " plots, and the limit is ", limits::plots));
    if (!view.trail.empty())
        requireWord<TrailStyle>("trail", view.trail);
    if (!view.workspace.empty())
        requireWord<Workspace>("workspace", view.workspace);
    if (const auto& ends = view.camera;
        ends && ((*ends)[0].x == (*ends)[1].x || (*ends)[0].y == (*ends)[1].y))
        throw Error(R"("camera" must have a width and a height)");
}

void validate(const Settings& settings) {
    if (settings.joints.size() > limits::joints)
        throw Error(
            concat("there are ", settings.joints.size(), " joints, and the limit is ", limits::joints));
    requireShort("title", settings.title);
    requireShort("description", settings.description);
    within("notes", [&] { validate(settings.notes); });
    within("images", [&] { validate(settings.images); });
    within("sliders", [&] { validate(settings.sliders); });
    within("input", [&] { validate(settings.input); });
    if (settings.view)
        within("view", [&] { validate(*settings.view); });
    within("world", [&] { validate(settings.world); });
    within("collision", [&] { validate(settings.collision); });
    within("simulation", [&] { validate(settings.simulation); });
    within("layers", [&] { validate(settings.layers); });
}

void validateValues(const Scene& scene) {
    validate(scene.settings);
    if (scene.shapes.size() > limits::shapes)
        throw Error(concat("there are ", scene.shapes.size(), " shapes, and the limit is ", limits::shapes));
    for (std::size_t i = 0; i < scene.shapes.size(); ++i) {
        const Shape& shape = scene.shapes[i];
        try {
            validate(shape);
            validate(shape, scene.settings.simulation);
        } catch (const Error& error) {
            throw Error(
                concat("shape ", shape.id.empty() ? concat(i + 1) : inQuotes(shape.id), ": ", error.what()));
        }
    }
}

void validate(const Scene& scene) {
    validateValues(scene);
    for (std::size_t i = 0; i < scene.shapes.size(); ++i)
        if (scene.shapes[i].id.empty())
            throw Error(concat("shape ", i + 1, " has no id"));
    if (const auto repeated = findRepeatedId(scene.shapes))
        throw Error(concat("two shapes have the id ", inQuotes(scene.shapes[*repeated].id)));
    validateJoints(scene);
}

} // namespace carom
