#include "scene/validation.h"

#include "scene/limits.h"
#include "scene/names.h"
#include "scene/sides.h"

#include <bit>
#include <set>

namespace carom {
namespace {

void requireNumber(std::string_view key, double value) {
    requireWithin(key, value, -limits::magnitude, limits::magnitude);
}

void requireSize(std::string_view key, double value) {
    if (value < 0)
        throw Error(concat(inQuotes(key), " must not be negative, and is ", value));
    requireWithin(key, value, 0, limits::magnitude);
}

void requirePosition(Vec2 position) {
    requireNumber("x", position.x);
    requireNumber("y", position.y);
}

void requirePoints(std::span<const Vec2> points) {
    if (points.empty() || points.size() > limits::vertices)
        throw Error(
            concat("\"points\" must hold 1 to ", limits::vertices, " points, and holds ", points.size()));
    for (const Vec2 point : points) {
        requireNumber("points", point.x);
        requireNumber("points", point.y);
    }
}

template <class Check>
void within(const std::string& owner, Check check) {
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
    std::visit(Match{
                   [](const Rect& rect) {
                       requirePosition({rect.x, rect.y});
                       requireNumber("width", rect.width);
                       requireNumber("height", rect.height);
                       requireNumber("rotation", rect.rotation);
                   },
                   [](const Circle& circle) {
                       requirePosition(circle.centre);
                       requireSize("radius", circle.radius);
                   },
                   [](const Point& point) { requirePosition(point.position); },
                   [](const Ball& ball) {
                       requirePosition(ball.centre);
                       requireSize("radius", ball.radius);
                       requireNumber("vx", ball.velocity.x);
                       requireNumber("vy", ball.velocity.y);
                       requireWithin("mass", ball.mass, limits::lightestMass, limits::heaviestMass);
                   },
                   [](const Capsule& pill) {
                       requirePoints(std::array{pill.from, pill.to});
                       requireSize("radius", pill.radius);
                   },
                   [](const auto& path) { requirePoints(path.points); },
               },
               shape.geometry);
    requireSize("rounding", shape.rounding.x);
    requireSize("rounding", shape.rounding.y);
    if (shape.restitution)
        requireWithin("restitution", *shape.restitution, 0, 1);
}

void validate(const World& world) {
    requirePosition({world.x, world.y});
    requireSize("width", world.width);
    requireSize("height", world.height);
    if (world.x + world.width == world.x || world.y + world.height == world.y)
        throw Error(R"("width" and "height" must be greater than zero)");
}

void validate(const CollisionSettings& collision) {
    requireSize("tolerance", collision.tolerance);
}

void validate(const SimulationSettings& simulation) {
    requireWithin("fps", simulation.fps, limits::lowestFps, limits::highestFps);
    requireNumber("gravity", simulation.gravity.x);
    requireNumber("gravity", simulation.gravity.y);
    requireWithin("restitution", simulation.restitution, 0, 1);
    for (const Side side : allSides)
        if (simulation.edges[side] == EdgeMode::Periodic &&
            simulation.edges[opposite(side)] != EdgeMode::Periodic)
            throw Error(concat("\"edges\": ", nameOf(side), " is periodic, so ", nameOf(opposite(side)),
                               " must be periodic too"));
    if (const auto& emitter = simulation.emitter)
        within("emitter", [&] {
            requirePosition(emitter->position);
            for (const std::size_t end : {0U, 1U}) {
                requireNumber("vx", emitter->vx[end]);
                requireNumber("vy", emitter->vy[end]);
            }
        });
}

void validate(std::span<const Layer> layers) {
    if (layers.size() > limits::layers)
        throw Error(concat("there are ", layers.size(), " layers, and the limit is ", limits::layers));
    std::set<std::string_view> names;
    for (const Layer& layer : layers)
        if (!names.insert(layer.name).second)
            throw Error(concat("two layers have the name ", inQuotes(layer.name)));
}

void validate(const Settings& settings) {
    within("world", [&] { validate(settings.world); });
    within("collision", [&] { validate(settings.collision); });
    within("simulation", [&] { validate(settings.simulation); });
    within("layers", [&] { validate(settings.layers); });
}

std::optional<std::size_t> findRepeatedId(std::span<const Shape> shapes) {
    // An open-addressed table of indices: a tenth of the memory of a set of strings.
    std::vector<std::uint32_t> table(std::bit_ceil(2 * shapes.size() + 1), 0);
    const std::size_t mask = table.size() - 1;
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        if (shapes[i].id.empty())
            continue;
        std::size_t slot = std::hash<std::string>{}(shapes[i].id) & mask;
        for (; table[slot] != 0; slot = (slot + 1) & mask)
            if (shapes[table[slot] - 1].id == shapes[i].id)
                return i;
        table[slot] = static_cast<std::uint32_t>(i + 1);
    }
    return std::nullopt;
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
