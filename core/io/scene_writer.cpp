#include "io/files.h"
#include "io/json_line.h"
#include "io/scene_format.h"
#include "scene/names.h"
#include "scene/sides.h"

namespace carom {
namespace {

using json::Line;

Line& addPosition(Line& line, Vec2 position) {
    return line.add("x", position.x).add("y", position.y);
}

void addGeometry(Line& line, const Geometry& geometry) {
    line.add("type", nameOf(typeOf(geometry)));
    std::visit(
        Match{
            [&](const Rect& rect) {
                addPosition(line, {rect.x, rect.y}).add("width", rect.width).add("height", rect.height);
                line.add("rotation", rect.rotation);
            },
            [&](const Circle& circle) { addPosition(line, circle.centre).add("radius", circle.radius); },
            [&](const Point& point) { addPosition(line, point.position); },
            [&](const Ball& ball) {
                addPosition(line, ball.centre).add("radius", ball.radius);
                line.add("vx", ball.velocity.x).add("vy", ball.velocity.y).add("mass", ball.mass);
            },
            [&](const Capsule& pill) {
                line.add("points", std::array{pill.from, pill.to}).add("radius", pill.radius);
            },
            [&](const auto& path) { line.add("points", path.points); },
        },
        geometry);
}

/// A user's own key from a file of version 1 gets another name if version 2 has taken its own.
std::string withoutClashes(const std::string& unknownKeys) {
    const json::Document document("{" + unknownKeys + "}");
    const auto isTaken = [&](std::string_view name) {
        for (const json::Value& member : document.root())
            if (equalIgnoringCase(member.key, name))
                return true;
        return false;
    };
    std::string members;
    for (const json::Value& member : document.root()) {
        std::string name(member.key);
        while (equalIgnoringCase(member.key, roundingKey) && isTaken(name))
            name.insert(0, "own-");
        json::appendString(members += members.empty() ? "" : ", ", name);
        json::appendValue(members += ": ", member);
    }
    return members;
}

int versionFor(const Scene& scene) {
    const auto isRounded = [](const Shape& shape) { return shape.rounding != Vec2{}; };
    return std::any_of(scene.shapes.begin(), scene.shapes.end(), isRounded) ? 2 : 1;
}

void appendShape(std::string& out, const Shape& shape, int version) {
    Line line(out);
    addGeometry(line.add("id", shape.id), shape.geometry);
    if (!shape.name.empty())
        line.add("name", shape.name);
    if (!shape.color.empty())
        line.add("color", shape.color);
    if (!shape.layer.empty())
        line.add("layer", shape.layer);
    if (shape.restitution)
        line.add("restitution", *shape.restitution);
    if (shape.sensor)
        line.add("sensor", true);
    if (!shape.visible)
        line.add("visible", false);
    if (shape.locked)
        line.add("locked", true);
    if (!shape.tile.empty())
        line.add("tile", shape.tile);
    if (shape.rounding != Vec2{})
        line.add(roundingKey, shape.rounding);
    line.close(version > 1 && !shape.unknownKeys.empty() ? withoutClashes(shape.unknownKeys)
                                                         : shape.unknownKeys);
}

void appendEdges(std::string& out, const Edges& edges) {
    if (const std::optional<EdgeMode> mode = commonMode(edges); mode && edges.unknownKeys.empty())
        return json::appendString(out, nameOf(*mode));
    Line line(out);
    for (const Side side : allSides)
        line.add(nameOf(side), nameOf(edges[side]));
    line.close(edges.unknownKeys);
}

void appendSimulation(std::string& out, const SimulationSettings& simulation) {
    appendAll(out, "{\n    \"fps\": ", simulation.fps, ", \"gravity\": [", simulation.gravity.x, ", ",
              simulation.gravity.y, "], \"restitution\": ", simulation.restitution,
              ", \"ballCollisions\": ", simulation.ballCollisions ? "true" : "false",
              ", \"seed\": ", simulation.seed, ",\n    \"bounce\": \"", nameOf(simulation.bounce),
              "\",\n    \"edges\": ");
    appendEdges(out, simulation.edges);
    if (const auto& emitter = simulation.emitter) {
        Line line(out += ",\n    \"emitter\": ");
        addPosition(line, emitter->position).add("vx", emitter->vx).add("vy", emitter->vy);
        line.close(emitter->unknownKeys);
    }
    if (!simulation.unknownKeys.empty())
        appendAll(out, ",\n    ", simulation.unknownKeys);
    out += "\n  }";
}

void appendSettings(std::string& out, const Settings& settings) {
    const World& world = settings.world;
    Line worldLine(out += "  \"world\": ");
    addPosition(worldLine, {world.x, world.y}).add("width", world.width).add("height", world.height);
    worldLine.close(world.unknownKeys);

    Line(out += ",\n  \"collision\": ")
        .add("touching", nameOf(settings.collision.touching))
        .add("tolerance", settings.collision.tolerance)
        .close(settings.collision.unknownKeys);
    appendSimulation(out += ",\n  \"simulation\": ", settings.simulation);
    out += ",\n";

    if (!settings.layers.empty()) {
        json::appendRows(out, "layers", settings.layers, [&](const Layer& layer) {
            Line line(out);
            line.add("name", layer.name).add("visible", layer.visible).add("locked", layer.locked);
            line.add("ignores", layer.ignores).close(layer.unknownKeys);
        });
        out += ",\n";
    }
    if (!settings.unknownKeys.empty())
        appendAll(out, "  ", settings.unknownKeys, ",\n");
}

} // namespace

std::string formatScene(const Scene& scene) {
    validate(scene);
    const int version = versionFor(scene);
    std::string out = concat("{\n  \"format\": \"", sceneFormatName, "\",\n  \"version\": ", version, ",\n");
    appendSettings(out, scene.settings);
    json::appendRows(out, "shapes", scene.shapes,
                     [&](const Shape& shape) { appendShape(out, shape, version); });
    out += "\n}\n";
    return out;
}

void saveScene(const Scene& scene, const std::filesystem::path& path) {
    writeFile(path, formatScene(scene));
}

} // namespace carom
