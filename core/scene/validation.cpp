#include "scene/validation.h"

#include "scene/ids.h"
#include "scene/keys.h"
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

template <class Check>
void within(std::string_view owner, Check check) {
    try {
        check();
    } catch (const Error& error) {
        throw Error(concat(owner, ": ", error.what()));
    }
}

} // namespace

void requireWithin(std::string_view key, double value, double low, double high) {
    if (!(value >= low && value <= high))
        throw Error(concat(inQuotes(key), " must be between ", low, " and ", high, ", and is ", value));
}

void validate(const Shape& shape) {
    validateKeys(shape);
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
        if (image.width == 0 || image.height == 0)
            throw Error(R"("width" and "height" must be greater than zero)");
    }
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
    requireShort("title", settings.title);
    requireShort("description", settings.description);
    within("notes", [&] { validate(settings.notes); });
    within("images", [&] { validate(settings.images); });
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
}

} // namespace carom
