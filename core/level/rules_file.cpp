#include "geometry/outline.h"
#include "geometry/self_crossing.h"
#include "io/files.h"
#include "io/json_fields.h"
#include "io/json_writer.h"
#include "level/level_rules.h"
#include "scene/limits.h"
#include "scene/validation.h"

namespace carom {
namespace {

constexpr std::string_view rulesFormatName = "carom-rules";
constexpr int rulesFormatVersion = 2;

/// Returns `read()`. An Error from it is rethrown as a LineError at the value's line.
template <class Read>
auto atLineOf(const json::Value& value, Read read) {
    try {
        return read();
    } catch (const Error& error) {
        throw json::LineError(value.line, error.what());
    }
}

/// The elements of the member `key`, which is one value or a list of at most `most`.
std::vector<const json::Value*> elementsOf(const json::Value& value, std::string_view key, std::size_t most,
                                           std::string_view what) {
    if (value.kind != json::Kind::Array)
        return {&value};
    std::vector<const json::Value*> elements;
    for (const json::Value& one : value) {
        if (elements.size() == most)
            json::reject(one, key, concat("has more than ", most, " ", what, ", which is the limit"));
        elements.push_back(&one);
    }
    return elements;
}

/// Reads the member `key`, which is one selector or a list of them. Empty if the key is absent.
std::optional<Selectors> selectorsIn(json::Fields& fields, std::string_view key) {
    const json::Value* value = fields.find(key);
    if (!value)
        return std::nullopt;
    return listOf(elementsOf(*value, key, limits::selectors, "selectors"), [&](const json::Value* one) {
        return atLineOf(*one, [&] { return Selector::parse(json::toText(*one, key)); });
    });
}

std::optional<double> numberIn(json::Fields& fields, std::string_view key, double low) {
    const json::Value* value = fields.find(key);
    if (!value)
        return std::nullopt;
    const double number = json::toNumber(*value, key);
    atLineOf(*value, [&] { requireWithin(key, number, low, limits::magnitude); });
    return number;
}

std::vector<DoorKind> doorKindsIn(const json::Value& list) {
    std::vector<DoorKind> kinds;
    for (const json::Value* one : elementsOf(list, "doors", limits::doorKinds, "kinds")) {
        if (one->kind != json::Kind::Array)
            json::reject(*one, "doors",
                         R"(is a list of lists of selectors, such as [["class:door", "property:to={map}"]])");
        DoorKind& kind = kinds.emplace_back();
        for (const json::Value& text : *one)
            atLineOf(text, [&] {
                validateDoorSelector(kind.emplace_back(Selector::parse(json::toText(text, "doors"))));
            });
        atLineOf(*one, [&] { validateDoorKind(kind); });
    }
    return kinds;
}

std::vector<RuleShape> ruleShapesIn(const json::Value& object) {
    if (object.kind != json::Kind::Object)
        json::reject(
            object, "shapes",
            R"(gives selectors a polygon each, such as {"tile:ground:3": [[0, 16], [16, 0], [16, 16]]})");
    std::vector<RuleShape> shapes;
    for (const json::Value& one : object) {
        if (shapes.size() == limits::selectors)
            json::reject(one, "shapes",
                         concat("has more than ", limits::selectors, " selectors, which is the limit"));
        shapes.push_back(atLineOf(one, [&] {
            RuleShape shape{Selector::parse(one.key), json::as<std::vector<Vec2>>(one, one.key)};
            if (shape.points.size() > 1 && shape.points.back() == shape.points[0])
                shape.points.pop_back();
            within(inQuotes(one.key), [&] { validateRuleShape(shape.points); });
            return shape;
        }));
    }
    return shapes;
}

void readKeysOfVersion2(json::Fields& fields, LevelRules& rules) {
    fields.read("view", rules.view);
    if (const json::Value* list = fields.find("exclude"))
        for (const json::Value* one : elementsOf(*list, "exclude", limits::selectors, "paths"))
            rules.exclude.emplace_back(json::toText(*one, "exclude"));
    rules.oneWay = selectorsIn(fields, "oneWay");
    rules.ladders = selectorsIn(fields, "ladder");
    fields.read("dropThrough", rules.dropThrough);
    if (const json::Value* shapes = fields.find("shapes"))
        rules.shapes = ruleShapesIn(*shapes);
    if (const json::Value* doors = fields.find("doors"))
        rules.doors = doorKindsIn(*doors);
}

/// The rules as a file of version 1 would have them. Such a game has no doors, one-way platforms or ladders,
/// so none are guessed.
LevelRules asVersion1(LevelRules rules) {
    rules.view.reset();
    rules.exclude.clear();
    rules.oneWay = rules.ladders = Selectors();
    rules.dropThrough = false;
    rules.shapes.clear();
    rules.doors.emplace();
    return rules;
}

LevelRules rulesIn(const json::Value& root) {
    json::Fields fields(root, "a rules file");
    if (const json::Value* format = fields.find("format");
        format && !equalIgnoringCase(format->text, rulesFormatName))
        json::reject(*format, "format",
                     concat("must be \"", rulesFormatName, "\", not ", json::describe(*format)));
    const std::optional<double> version = numberIn(fields, "version", 1);
    if (version > rulesFormatVersion)
        throw json::LineError(
            root.line, concat("the rules have format version ", *version, "; update Carom to read them"));
    LevelRules rules;
    rules.solid = selectorsIn(fields, "solid");
    rules.notSolid = selectorsIn(fields, "notSolid").value_or(Selectors{});
    rules.slip = numberIn(fields, "slip", 0);
    fields.read("engine", rules.engine);
    rules.pixelsPerMetre = numberIn(fields, "pixelsPerMetre", 1e-6).value_or(1);
    if (const json::Value* player = fields.find("player"))
        rules.player = atLineOf(*player, [&] {
            if (player->kind != json::Kind::Array)
                return parsePlayer(json::toText(*player, "player"));
            const auto size = json::as<Vec2>(*player, "player");
            return parsePlayer(concat(size.x, "x", size.y));
        });
    rules.starts = selectorsIn(fields, "start").value_or(Selectors{});
    rules.goals = selectorsIn(fields, "goal").value_or(Selectors{});
    fields.read("closed", rules.closed);
    fields.read("baseline", rules.baseline);
    if (version == 1)
        rules = asVersion1(rules);
    else
        readKeysOfVersion2(fields, rules);
    // Unknown keys are errors, since a misspelt key would silently turn a check off.
    for (const json::Value* unknown : fields.unasked())
        json::reject(*unknown, unknown->key,
                     concat("is not a key of the rules", version == 1 ? " in version 1" : "",
                            suggestion(unknown->key, fields.asked())));
    return rules;
}

} // namespace

void validateRuleShape(const std::vector<Vec2>& points) {
    if (points.size() < 3 || points.size() > limits::ruleShapeVertices)
        throw Error(concat("a tile's shape needs 3 to ", limits::ruleShapeVertices, " points, and has ",
                           points.size()));
    for (const Vec2 point : points)
        requireWithin("a point's distance from the tile", taxicabLength(point), 0, limits::pictureSide);
    if (selfCrossing(points))
        throw Error("the polygon crosses itself");
    if (signedArea(points) == 0)
        throw Error("the polygon has no area");
}

Vec2 parsePlayer(std::string_view text) {
    const std::size_t times = std::min({text.find_first_of("xX"), text.find("×"), text.size()});
    const std::size_t rest = std::min(times + (text.substr(times).starts_with("×") ? 2 : 1), text.size());
    const Vec2 size{parseNumber(text.substr(0, times)).value_or(0),
                    parseNumber(text.substr(rest)).value_or(0)};
    if (std::min(size.x, size.y) <= 0 || std::max(size.x, size.y) > limits::magnitude)
        throw Error(concat("the player's size must be a width and a height above 0 and up to ",
                           limits::magnitude, ", such as 16x24, not ", inQuotes(text)));
    return size;
}

RulesFile parseRules(const std::string& text, const std::filesystem::path& path) {
    if (text.size() > limits::rulesBytes)
        throw fileError(path, "a rules file has at most ", limits::rulesBytes, " bytes");
    try {
        const json::Document document(text);
        return {path, text, rulesIn(document.root()), document.hasComments()};
    } catch (const json::LineError& error) {
        throw Error(concat(printable(pathText(path)), ", line ", error.line, ": ", error.what()));
    }
}

RulesFile loadRules(const std::filesystem::path& path) {
    return parseRules(readFile(path), path);
}

std::filesystem::path rulesPathFor(const std::filesystem::path& level) {
    namespace fs = std::filesystem;
    std::error_code absent;
    for (fs::path folder = wholePath(level); !isTop(folder);) {
        folder = folder.parent_path();
        if (const fs::path path = folder / rulesFileName; fs::is_regular_file(path, absent))
            return isWholePath(level) ? path : path.lexically_proximate(fs::current_path());
    }
    return level.parent_path() / rulesFileName;
}

RulesFile findRules(const std::filesystem::path& level) {
    const std::filesystem::path path = rulesPathFor(level);
    std::error_code absent;
    return std::filesystem::is_regular_file(path, absent) ? loadRules(path) : RulesFile{path};
}

std::string formatRules(const LevelRules& rules) {
    const bool isOld = rules == asVersion1(rules);
    json::Writer out;
    out.beginObject().line("format", rulesFormatName).line("version", isOld ? 1 : rulesFormatVersion);

    const auto write = [&](std::string_view key, const Selectors& selectors) {
        out.line(key, textsOf(selectors));
    };
    if (rules.view)
        out.line("view", rules.view);
    if (!rules.exclude.empty())
        out.line("exclude", rules.exclude);
    if (rules.solid)
        write("solid", *rules.solid);
    if (!rules.notSolid.empty())
        write("notSolid", rules.notSolid);
    if (rules.oneWay && !isOld)
        write("oneWay", *rules.oneWay);
    if (rules.dropThrough)
        out.line("dropThrough", true);
    if (rules.ladders && !isOld)
        write("ladder", *rules.ladders);
    if (rules.slip)
        out.line("slip", rules.slip);
    if (rules.engine)
        out.line("engine", rules.engine);
    if (rules.pixelsPerMetre != 1)
        out.line("pixelsPerMetre", rules.pixelsPerMetre);
    if (rules.player)
        out.line("player", rules.player);
    if (!rules.starts.empty())
        write("start", rules.starts);
    if (!rules.goals.empty())
        write("goal", rules.goals);
    if (rules.closed)
        out.line("closed", true);
    if (!rules.baseline.empty())
        out.line("baseline", rules.baseline);
    if (rules.doors && !isOld) {
        out.newLine().key("doors").beginArray();
        for (const DoorKind& kind : *rules.doors)
            out.newLine().value(textsOf(kind));
        out.end();
    }
    if (!rules.shapes.empty()) {
        out.newLine().key("shapes").beginObject();
        for (const RuleShape& shape : rules.shapes)
            out.line(shape.selector.text(), shape.points);
    }
    return out.finish() + "\n";
}

} // namespace carom
