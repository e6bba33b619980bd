#include "geometry/self_crossing.h"
#include "geometry/shapes.h"
#include "io/files.h"
#include "io/json_fields.h"
#include "io/json_writer.h"
#include "io/scene_format.h"
#include "scene/ids.h"
#include "scene/keys.h"
#include "scene/renumbering.h"
#include "scene/validation.h"

#include <set>

namespace carom {
namespace {

using json::Fields;
using json::LineError;
using json::Value;

template <std::size_t kind = 0>
Geometry blankOf(ShapeType type) {
    if constexpr (kind + 1 < std::variant_size_v<Geometry>)
        if (kind != static_cast<std::size_t>(type))
            return blankOf<kind + 1>(type);
    return Geometry(std::in_place_index<kind>);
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

/// Runs `read`. An Error from it is rethrown as a LineError whose message begins with `owner()`. It gets
/// `line` unless it has a line already.
template <class Owner, class Read>
void readPart(std::size_t line, Owner owner, Read read) {
    try {
        read();
    } catch (const LineError& error) {
        throw LineError(error.line, concat(owner(), ": ", error.what()));
    } catch (const Error& error) {
        throw LineError(line, concat(owner(), ": ", error.what()));
    }
}

class SceneReader {
public:
    explicit SceneReader(std::string_view source) : source_(printable(source)) {}

    LoadedScene read(std::string text, const Progress& progress, std::vector<std::uint32_t>* shapeLines) && {
        try {
            text = json::decodeText(std::move(text));
            // The shapes are read as they come, which may be before the version.
            version_ = parseNumber(json::peek(text, "version").value_or("")).value_or(sceneFormatVersion);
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
        if (shapeLines)
            *shapeLines = std::move(shapeLines_);
        return std::move(result_);
    }

private:
    std::string at(std::size_t line, std::string_view message) const {
        return concat(source_, ", line ", line, ": ", message);
    }

    static void requireRoomAfter(std::size_t shapes, const Value& next) {
        if (shapes == limits::shapes)
            throw LineError(next.line,
                            concat("there are more than ", limits::shapes, " shapes, which is the limit"));
    }

    /// Reserves room for an upper estimate of the number of shapes. Growing the list by doubling would need
    /// up to three times its memory.
    void reserveShapes(const std::string& text) {
        const auto objects = static_cast<std::size_t>(std::count(text.begin(), text.end(), '{'));
        if (objects > limits::shapes) { // Count them first, to refuse too many before they take memory.
            std::size_t shapes = 0;
            const json::Document counted(
                text, "shapes", [&](const Value& value, double) { requireRoomAfter(shapes++, value); });
        }
        constexpr std::size_t shortestShape = 28;
        result_.scene.shapes.reserve(
            withRoomToGrow(std::min({objects, text.size() / shortestShape, limits::shapes})));
    }

    /// Reads one element of "shapes". An error in it is reported only at the end of the file, since its real
    /// cause may be a newer "version" further down.
    void takeShape(const Value& value) {
        requireRoomAfter(shapeLines_.size(), value);
        shapeLines_.push_back(value.line);
        if (shapeFault_)
            return;
        Shape& shape = result_.scene.shapes.emplace_back();
        const auto owner = [&] {
            return concat("shape ", shape.id.empty() ? concat(shapeLines_.size()) : inQuotes(shape.id));
        };
        try {
            readPart(value.line, owner, [&] { readShape(value, shape); });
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
        const auto type = json::as<ShapeType>(fields.require("type"), "type");
        shape.geometry = blankOf(type);
        readKeys(fields, shape, nameOf(type));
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
        readList(fields, "layers", "layer", settings.layers);
        if (version_ >= notesKey.version)
            readList(fields, notesKey.name, "note", settings.notes);
        if (version_ >= imagesKey.version)
            readList(fields, imagesKey.name, "reference image", settings.images);
        const Value* input = version_ >= inputKey.version
                                 ? readList(fields, inputKey.name, "step of input", settings.input)
                                 : nullptr;
        const Value* sliders = version_ >= slidersKey.version
                                   ? readList(fields, slidersKey.name, "slider", settings.sliders)
                                   : nullptr;
        const Value* joints = version_ >= jointsKey.version ? fields.find(jointsKey.name) : nullptr;
        if (View view; version_ >= viewKey.version && readSection(fields, viewKey.name, view))
            settings.view = std::move(view);
        readKeys(fields, settings, "scene");
        readPart(
            root.line, [] { return "scene"; }, [&] { validate(settings); });
        if (shapeFault_)
            throw LineError(*shapeFault_);
        std::vector<Shape>& shapes = result_.scene.shapes;
        if (const auto repeated = findRepeatedId(shapes))
            throw LineError(shapeLines_[*repeated],
                            "two shapes have the id " + inQuotes(shapes[*repeated].id));
        assignIds(shapes);
        for (std::size_t i = 0; i < shapes.size(); ++i)
            if (shapes[i].drive || shapes[i].body || shapes[i].sticky)
                readPart(
                    shapeLines_[i], [&] { return "shape " + inQuotes(shapes[i].id); },
                    [&] { validate(shapes[i], settings.simulation); });
        if (joints)
            readJoints(json::toList(*joints, jointsKey.name));
        if (input)
            warnOfIdleDrags(input->line);
        if (sliders)
            warnOfIdleSliders(sliders->line);
    }

    void readJoints(const Value& list) {
        Scene& scene = result_.scene;
        std::vector<Joint>& joints = scene.settings.joints;
        std::vector<std::size_t> lines;
        std::set<std::string> ids;
        for (const Value& value : list) {
            if (joints.size() == limits::joints)
                throw LineError(value.line, concat("there are more than ", limits::joints,
                                                   " joints, which is the limit"));
            lines.push_back(value.line);
            Joint& joint = joints.emplace_back();
            readPart(
                value.line,
                [&] {
                    return concat("joint ", joint.id.empty() ? concat(joints.size()) : inQuotes(joint.id));
                },
                [&] {
                    Fields fields(value, "a joint");
                    fields.read("id", joint.id);
                    joint.type = json::as<Joint::Type>(fields.require("type"), "type");
                    readKeys(fields, joint, nameOf(joint.type));
                    if (!joint.id.empty() && !ids.insert(joint.id).second)
                        throw Error("another joint has this id");
                });
        }
        assignIds(joints);
        std::size_t atFault = 0;
        try {
            validateJoints(scene, &atFault);
        } catch (const Error& error) {
            throw LineError(lines[atFault], error.what());
        }
        const std::vector<JoinedShapes> joined = joinedShapesOf(scene);
        for (std::size_t index = 0; index < joints.size(); ++index) {
            const auto [a, b] = joined[index];
            const Joint joint = filledIn(joints[index], joined[index], scene.shapes);
            const double span = length(*joint.to - *joint.from);
            if (!isFree(scene.shapes[a]) && !isFree(scene.shapes[b.value_or(a)]))
                warn(lines[index],
                     concat("joint ", inQuotes(joint.id),
                            R"( has no effect, because it joins no ball and no shape with a "body")"));
            else if (joint.type != Joint::Type::Spring && !isSlack(joint) &&
                     std::abs(span - *joint.length) > 0.01 * *joint.length)
                warn(lines[index],
                     concat("joint ", inQuotes(joint.id), ": its ends are not drawn ", *joint.length,
                            " apart, so a run starts by moving its shapes, even through walls"));
        }
    }

    void warnOfIdleSliders(std::size_t line) {
        const Scene& scene = result_.scene;
        for (const Slider& slider : scene.settings.sliders)
            if (slider.joint.empty()
                    ? !slider.shape.empty() && std::ranges::count(scene.shapes, slider.shape, &Shape::id) == 0
                    : std::ranges::count(scene.settings.joints, slider.joint, &Joint::id) == 0)
                warn(line, concat("sliders: no ", slider.joint.empty() ? "shape" : "joint", " has the id ",
                                  inQuotes(slider.shape + slider.joint), ", so its slider is not shown"));
    }

    void warnOfIdleDrags(std::size_t line) {
        std::set<std::string_view> dragged;
        std::set<std::string_view> pulled;
        for (const Input& entry : result_.scene.settings.input)
            if (!entry.keys)
                entry.pull.empty() ? dragged.insert(entry.drag) : pulled.insert(entry.pull);
        const bool hasPulls = needsBodyEngine(result_.scene);
        for (const Shape& shape : result_.scene.shapes)
            if (!isFree(shape) || hasPulls)
                (isFree(shape) ? pulled : dragged).erase(shape.id);
        result_.hadIdleKeys = result_.hadIdleKeys || !dragged.empty() || !pulled.empty();
        for (const std::string_view id : dragged)
            warn(line, concat("input: no obstacle has the id ", inQuotes(id), ", so its drag has no effect"));
        for (const std::string_view id : pulled)
            warn(line, concat("input: no shape that can be pulled has the id ", inQuotes(id)));
    }

    void readObject(Fields& parent, const Key& key, Rare<Drive>& target) {
        const Value* value = parent.find(key.name);
        if (!value)
            return;
        Fields kinds(*value, inQuotes(key.name));
        std::vector<std::string_view> given;
        for (const std::string_view kind : namesOf<Drive::Kind>)
            if (kinds.find(kind))
                given.push_back(kind);
        if (given.size() != 1)
            json::reject(*value, key.name,
                         concat("needs exactly one of ", listOfChoices(namesOf<Drive::Kind>), ", and has ",
                                given.empty() ? "none" : concat(given[0], " and ", given[1])));
        Drive drive{*named<Drive::Kind>(given[0])};
        Fields fields(*value, inQuotes(key.name));
        readPart(
            value->line, [&] { return key.name; }, [&] { readKeys(fields, drive, key.name); });
        target = std::move(drive);
    }

    template <OneOf<RigidBody, Motor> Part>
    void readObject(Fields& parent, const Key& key, Rare<Part>& target) {
        const Value* value = parent.find(key.name);
        if (!value)
            return;
        Part part;
        Fields fields(*value, inQuotes(key.name));
        readPart(
            value->line, [&] { return key.name; }, [&] { readKeys(fields, part, key.name); });
        if constexpr (OneOf<Part, RigidBody>)
            if (!part.turns && part.spin != 0)
                warn(value->line, R"(body: "spin" has no effect, because "turns" is false)");
        target = std::move(part);
    }

    /// Reads and validates the object under `key`. Returns whether the file has that key.
    template <class Section>
    bool readSection(Fields& parent, std::string_view key, Section& section) {
        const Value* value = parent.find(key);
        if (!value)
            return false;
        Fields fields(*value, inQuotes(key));
        readPart(
            value->line, [&] { return key; },
            [&] {
                readKeys(fields, section, key);
                validate(section);
            });
        return true;
    }

    /// Reads the keys of `part` that the file's format version has, and keeps the unknown ones. `owner` names
    /// the part in warnings.
    template <class Part>
    void readKeys(Fields& fields, Part& part, std::string_view owner) {
        std::vector<Key> newer;
        forEachKey(part, [&]<class Type>(const Key& key, Type& target) {
            if (key.version > version_)
                newer.push_back(key);
            else if constexpr (OneOf<Type, Rare<Drive>, Rare<RigidBody>, Rare<Motor>>)
                readObject(fields, key, target);
            else if (key.use == Key::Use::Required)
                target = json::as<Type>(fields.require(key.name), key.name);
            else
                fields.read(key.name, target);
        });
        if constexpr (OneOf<Part, SimulationSettings>)
            readEdgesAndEmitter(fields, part);
        if constexpr (OneOf<Part, Settings>)
            std::ranges::copy_if(laterSections, std::back_inserter(newer),
                                 [&](const Key& key) { return key.version > version_; });
        part.unknownKeys = keepUnknown(fields, owner, newer);
    }

    void readEdgesAndEmitter(Fields& parent, SimulationSettings& simulation) {
        if (const Value* edges = parent.find("edges"); edges && edges->kind == json::Kind::Object) {
            Fields fields(*edges, R"("edges")");
            readKeys(fields, simulation.edges, "edges");
        } else if (edges) {
            simulation.edges.modes.fill(json::as<EdgeMode>(*edges, "edges"));
        }
        if (const Value* emitter = parent.find("emitter")) {
            Fields fields(*emitter, R"("emitter")");
            simulation.emitter = emitterOf(result_.scene.settings);
            readKeys(fields, *simulation.emitter, "emitter");
        }
    }

    /// Reads and validates the list under `key` into `items`. `item` is the word for one element in messages.
    /// Returns the JSON list, or null if the file has none.
    template <class Item>
    const Value* readList(Fields& parent, std::string_view key, std::string_view item,
                          std::vector<Item>& items) {
        const Value* list = parent.find(key);
        if (!list)
            return nullptr;
        json::toList(*list, key);
        readPart(
            list->line, [&] { return key; },
            [&] {
                for (const Value& value : *list) {
                    Fields fields(value, concat("a ", item));
                    readKeys(fields, items.emplace_back(), item);
                    try {
                        validate(std::span<const Item>(&items.back(), 1));
                    } catch (const Error& error) {
                        throw LineError(value.line, error.what());
                    }
                }
                validate(items);
            });
        return list;
    }

    /// Returns the members that were never asked for as JSON text without the braces, so that saving keeps
    /// them. Warns once of each unknown key in each kind of object.
    std::string keepUnknown(const Fields& fields, std::string_view owner, std::span<const Key> newer = {}) {
        const std::vector<const Value*> unknown = fields.unasked();
        if (unknown.empty())
            return {};
        json::Writer kept;
        kept.beginObject();
        std::set<std::string_view> keys;
        for (const Value* member : unknown) {
            if (!keys.insert(member->key).second)
                json::reject(*member, member->key, "is given twice");
            kept.add(member->key, *member);
            // "$schema" is for text editors.
            result_.hadIdleKeys = result_.hadIdleKeys || member->key != "$schema";
            if (member->key != "$schema" && result_.warnings.size() <= maxWarnings &&
                warned_.emplace(owner, member->key).second)
                warn(member->line,
                     concat(owner, ": the key ", inQuotes(member->key), " is kept but has no effect",
                            adviceOn(member->key, fields, newer)));
        }
        const std::string object = kept.finish();
        return object.substr(1, object.size() - 2);
    }

    std::string adviceOn(std::string_view name, const Fields& fields, std::span<const Key> newer) const {
        for (const Key& key : newer)
            if (equalIgnoringCase(name, key.name))
                return concat(" in format version ", version_, R"(; set "version" to )", key.version,
                              " to use it");
        if (constexpr std::array<std::string_view, 4> ofBodies{"mass", "vx", "vy", "spin"};
            isAmong("body", fields.asked()) && isAmong(name, ofBodies))
            return R"(; to make the shape free, put it in "body": {...})";
        if (isAmong("turns", fields.asked()) && equalIgnoringCase(name, "sticky"))
            return R"(; put it beside "body")";
        return suggestion(name, fields.asked());
    }

    void warn(std::size_t line, const std::string& message) {
        if (result_.warnings.size() < maxWarnings)
            result_.warnings.push_back(at(line, message));
        else if (result_.warnings.size() == maxWarnings)
            result_.warnings.push_back(at(line, "further warnings are left out"));
    }

    static constexpr std::size_t maxWarnings = 20;

    std::string source_;
    double version_ = sceneFormatVersion;
    LoadedScene result_;
    std::vector<std::uint32_t> shapeLines_;
    std::optional<LineError> shapeFault_;
    std::set<std::pair<std::string_view, std::string_view>> warned_;
};

} // namespace

LoadedScene parseScene(std::string text, std::string_view source, const Progress& progress,
                       std::vector<std::uint32_t>* shapeLines) {
    return SceneReader(source).read(std::move(text), progress, shapeLines);
}

LoadedScene parseScene(std::string text, std::string_view source) {
    return parseScene(std::move(text), source, {});
}

LoadedScene loadScene(const std::filesystem::path& path) {
    return parseScene(readFile(path), pathText(path));
}

} // namespace carom
