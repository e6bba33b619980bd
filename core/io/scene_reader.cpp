#include "geometry/self_crossing.h"
#include "io/files.h"
#include "io/json_fields.h"
#include "io/scene_format.h"
#include "scene/ids.h"
#include "scene/limits.h"
#include "scene/sides.h"
#include "scene/validation.h"

#include <charconv>
#include <set>

namespace carom {
namespace {

using json::Fields;
using json::LineError;
using json::Value;

Vec2 readPosition(Fields& fields) {
    return {fields.number("x"), fields.number("y")};
}

std::vector<Vec2> readPoints(Fields& fields) {
    std::vector<Vec2> points;
    for (const Value& point : json::toList(fields.require("points"), "points")) {
        const std::array<double, 2> pair = json::toPair(point, "points");
        points.push_back({pair[0], pair[1]});
    }
    return points;
}

Geometry readGeometry(Fields& fields) {
    switch (json::toEnum<ShapeType>(fields.require("type"), "type")) {
    case ShapeType::Rect: {
        Rect rect{fields.number("x"), fields.number("y"), fields.number("width"), fields.number("height")};
        fields.read("rotation", rect.rotation);
        return rect;
    }
    case ShapeType::Circle:
        return Circle{readPosition(fields), fields.number("radius")};
    case ShapeType::Point:
        return Point{readPosition(fields)};
    case ShapeType::Ball: {
        Ball ball{readPosition(fields), fields.number("radius")};
        fields.read("vx", ball.velocity.x);
        fields.read("vy", ball.velocity.y);
        fields.read("mass", ball.mass);
        return ball;
    }
    case ShapeType::Polygon:
        return Polygon{readPoints(fields)};
    case ShapeType::Polyline:
        return Polyline{readPoints(fields)};
    case ShapeType::Capsule:
        break;
    }
    const std::vector<Vec2> ends = readPoints(fields);
    if (ends.size() != 2)
        throw Error(concat("\"points\" must hold 2 points, and holds ", ends.size()));
    return Capsule{ends[0], ends[1], fields.number("radius")};
}

std::int64_t readSeed(const Value& value) {
    std::int64_t seed = 0;
    const char* end = value.text.data() + value.text.size();
    if (const auto result = std::from_chars(value.text.data(), end, seed);
        result.ec == std::errc{} && result.ptr == end)
        return seed;
    const double number = json::toNumber(value, "seed");
    if (number != std::floor(number) || std::abs(number) > 0x1p53)
        json::reject(value, "seed",
                     "must be a whole number of at most 63 bits, not " + json::describe(value));
    return static_cast<std::int64_t>(number);
}

void requireKnownFormat(Fields& fields) {
    if (const Value* format = fields.find("format");
        format && !equalIgnoringCase(format->text, sceneFormatName))
        json::reject(*format, "format",
                     concat("must be \"", sceneFormatName, "\", not ", json::describe(*format)));
    const Value* version = fields.find("version");
    const double number = version ? json::toNumber(*version, "version") : sceneFormatVersion;
    if (number > sceneFormatVersion)
        throw LineError(version->line,
                        concat("the file has format version ", number, ", and this Carom reads up to ",
                               sceneFormatVersion, "; update Carom to open it"));
    if (number < 1 || number != std::floor(number))
        json::reject(*version, "version",
                     concat("must be a whole number from 1 to ", sceneFormatVersion, ", not ", number));
}

/// Runs `read`, and puts `owner()` and a line in front of what it throws.
template <class Owner, class Read>
void readPart(const Value& value, Owner owner, Read read) {
    try {
        read();
    } catch (const LineError& error) {
        throw LineError(error.line, concat(owner(), ": ", error.what()));
    } catch (const Error& error) {
        throw LineError(value.line, concat(owner(), ": ", error.what()));
    }
}

class SceneReader {
public:
    explicit SceneReader(std::string_view source) : source_(printable(source)) {}

    LoadedScene read(std::string text, const Progress& progress) && {
        try {
            text = json::decodeText(std::move(text));
            // The shapes are read as they come, which may be before the version.
            isVersionOne_ = parseNumber(json::peek(text, "version").value_or("")) == 1;
            reserveShapes(text);
            const json::Document document(std::move(text), "shapes", [&](const Value& value, double done) {
                takeShape(value);
                if (progress && shapeLines_.size() % 4096 == 0)
                    progress(done);
            });
            readRoot(document.root());
            result_.hadComments = document.hasComments();
        } catch (const LineError& error) {
            throw Error(at(error.line, error.what()));
        }
        return std::move(result_);
    }

private:
    std::string at(std::size_t line, std::string_view message) const {
        return concat(source_, ", line ", line, ": ", message);
    }

    /// Growing the list by doubling would need up to three times its memory.
    void reserveShapes(const std::string& text) {
        const auto objects = static_cast<std::size_t>(std::count(text.begin(), text.end(), '{'));
        constexpr std::size_t shortestShape = 28;
        result_.scene.shapes.reserve(std::min({objects, text.size() / shortestShape, limits::shapes}));
    }

    /// A fault waits for the end of the file, where a newer version may turn out to be its cause.
    void takeShape(const Value& value) {
        if (shapeLines_.size() == limits::shapes)
            throw LineError(value.line,
                            concat("there are more than ", limits::shapes, " shapes, which is the limit"));
        shapeLines_.push_back(value.line);
        if (shapeFault_)
            return;
        Shape& shape = result_.scene.shapes.emplace_back();
        const auto owner = [&] {
            return concat("shape ", shape.id.empty() ? concat(shapeLines_.size()) : inQuotes(shape.id));
        };
        try {
            readPart(value, owner, [&] { readShape(value, shape); });
        } catch (const LineError& error) {
            shapeFault_ = error;
            return;
        }
        if (selfCrossing(shape.geometry))
            warn(value.line, owner() + " crosses itself");
    }

    void readShape(const Value& value, Shape& shape) {
        Fields fields(value, "a shape");
        fields.read("id", shape.id);
        shape.geometry = readGeometry(fields);
        fields.read("name", shape.name);
        fields.read("color", shape.color);
        fields.read("layer", shape.layer);
        if (const Value* restitution = fields.find("restitution"))
            shape.restitution = json::toNumber(*restitution, "restitution");
        fields.read("sensor", shape.sensor);
        fields.read("visible", shape.visible);
        fields.read("locked", shape.locked);
        fields.read("tile", shape.tile);
        std::array<double, 2> rounding{};
        if (!isVersionOne_)
            fields.read(roundingKey, rounding);
        shape.rounding = {rounding[0], rounding[1]};
        shape.unknownKeys = keepUnknown(fields, nameOf(typeOf(shape.geometry)));
        validate(shape);
    }

    void readRoot(const Value& root) {
        Fields fields(root, "a scene");
        requireKnownFormat(fields);
        json::toList(fields.require("shapes"), "shapes");
        Settings& settings = result_.scene.settings;
        readSection(fields, "world", settings.world);
        readSection(fields, "collision", settings.collision);
        readSection(fields, "simulation", settings.simulation);
        if (const Value* layers = fields.find("layers"))
            readLayers(*layers, settings.layers);
        settings.unknownKeys = keepUnknown(fields, "scene");

        if (shapeFault_)
            throw LineError(*shapeFault_);
        std::vector<Shape>& shapes = result_.scene.shapes;
        if (const auto repeated = findRepeatedId(shapes))
            throw LineError(shapeLines_[*repeated],
                            "two shapes have the id " + inQuotes(shapes[*repeated].id));
        assignIds(shapes);
    }

    template <class Section>
    void readSection(Fields& parent, std::string_view key, Section& section) {
        const Value* value = parent.find(key);
        if (!value)
            return;
        Fields fields(*value, inQuotes(key));
        readPart(
            *value, [&] { return key; },
            [&] {
                readFields(fields, section);
                section.unknownKeys = keepUnknown(fields, key);
                validate(section);
            });
    }

    static void readFields(Fields& fields, World& world) {
        fields.read("x", world.x);
        fields.read("y", world.y);
        fields.read("width", world.width);
        fields.read("height", world.height);
    }

    static void readFields(Fields& fields, CollisionSettings& collision) {
        fields.read("touching", collision.touching);
        fields.read("tolerance", collision.tolerance);
    }

    void readFields(Fields& fields, SimulationSettings& simulation) {
        fields.read("fps", simulation.fps);
        std::array<double, 2> gravity{};
        fields.read("gravity", gravity);
        simulation.gravity = {gravity[0], gravity[1]};
        fields.read("restitution", simulation.restitution);
        fields.read("ballCollisions", simulation.ballCollisions);
        if (const Value* seed = fields.find("seed"))
            simulation.seed = readSeed(*seed);
        fields.read("bounce", simulation.bounce);
        if (const Value* edges = fields.find("edges"))
            simulation.edges = readEdges(*edges);
        if (const Value* emitter = fields.find("emitter"))
            simulation.emitter = readEmitter(*emitter);
    }

    Edges readEdges(const Value& value) {
        Edges edges;
        if (value.kind != json::Kind::Object) {
            edges.modes.fill(json::toEnum<EdgeMode>(value, "edges"));
            return edges;
        }
        Fields fields(value, "\"edges\"");
        for (const Side side : allSides)
            fields.read(nameOf(side), edges[side]);
        edges.unknownKeys = keepUnknown(fields, "edges");
        return edges;
    }

    Emitter readEmitter(const Value& value) {
        Emitter emitter = emitterOf(result_.scene.settings);
        Fields fields(value, "\"emitter\"");
        fields.read("x", emitter.position.x);
        fields.read("y", emitter.position.y);
        fields.read("vx", emitter.vx);
        fields.read("vy", emitter.vy);
        emitter.unknownKeys = keepUnknown(fields, "emitter");
        return emitter;
    }

    void readLayers(const Value& list, std::vector<Layer>& layers) {
        json::toList(list, "layers");
        readPart(
            list, [] { return "layers"; },
            [&] {
                for (const Value& value : list) {
                    Fields fields(value, "a layer");
                    Layer layer{std::string(json::toText(fields.require("name"), "name"))};
                    fields.read("visible", layer.visible);
                    fields.read("locked", layer.locked);
                    if (const Value* ignores = fields.find("ignores"))
                        for (const Value& name : json::toList(*ignores, "ignores"))
                            layer.ignores.emplace_back(json::toText(name, "ignores"));
                    layer.unknownKeys = keepUnknown(fields, "layer");
                    layers.push_back(std::move(layer));
                }
                validate(layers);
            });
    }

    /// Warns once of each unknown key in each kind of object.
    std::string keepUnknown(const Fields& fields, std::string_view owner) {
        std::string kept;
        std::set<std::string_view> keys;
        for (const Value* member : fields.unasked()) {
            if (!keys.insert(member->key).second)
                json::reject(*member, member->key, "is given twice");
            append(kept, kept.empty() ? "" : ", ");
            json::appendString(kept, member->key);
            kept += ": ";
            json::appendValue(kept, *member);
            // "$schema" is for text editors.
            if (member->key != "$schema" && result_.warnings.size() <= mostWarnings &&
                warned_.emplace(owner, member->key).second)
                warn(member->line,
                     concat(owner, ": the key ", inQuotes(member->key), " is kept but has no effect",
                            named<ShapeType>(owner) && equalIgnoringCase(member->key, roundingKey)
                                ? R"( in format version 1; set "version" to 2 to use it)"
                                : suggestion(member->key, fields.asked())));
        }
        return kept;
    }

    void warn(std::size_t line, const std::string& message) {
        if (result_.warnings.size() < mostWarnings)
            result_.warnings.push_back(at(line, message));
        else if (result_.warnings.size() == mostWarnings)
            result_.warnings.push_back(at(line, "further warnings are left out"));
    }

    static constexpr std::size_t mostWarnings = 20;

    std::string source_;
    bool isVersionOne_ = false;
    LoadedScene result_;
    std::vector<std::uint32_t> shapeLines_;
    std::optional<LineError> shapeFault_;
    std::set<std::pair<std::string_view, std::string_view>> warned_;
};

} // namespace

LoadedScene parseScene(std::string text, std::string_view source, const Progress& progress) {
    return SceneReader(source).read(std::move(text), progress);
}

LoadedScene parseScene(std::string text, std::string_view source) {
    return parseScene(std::move(text), source, {});
}

LoadedScene loadScene(const std::filesystem::path& path) {
    return parseScene(readFile(path), path.string());
}

} // namespace carom
