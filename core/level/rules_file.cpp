#include "io/files.h"
#include "io/json_fields.h"
#include "io/json_writer.h"
#include "level/level_rules.h"
#include "scene/limits.h"
#include "scene/validation.h"

namespace carom {
namespace {

constexpr std::string_view rulesFormatName = "carom-rules";
constexpr int rulesFormatVersion = 1;

/// Returns `read()`. An Error from it is rethrown as a LineError at the value's line.
template <class Read>
auto atLineOf(const json::Value& value, Read read) {
    try {
        return read();
    } catch (const Error& error) {
        throw json::LineError(value.line, error.what());
    }
}

/// Reads the member `key`, which is one selector or a list of them. Empty if the key is absent.
std::optional<Selectors> selectorsIn(json::Fields& fields, std::string_view key) {
    const json::Value* value = fields.find(key);
    if (!value)
        return std::nullopt;
    Selectors selectors;
    const auto add = [&](const json::Value& one) {
        if (selectors.size() == limits::selectors)
            json::reject(one, key,
                         concat("has more than ", limits::selectors, " selectors, which is the limit"));
        selectors.push_back(atLineOf(one, [&] { return Selector::parse(json::toText(one, key)); }));
    };
    if (value->kind != json::Kind::Array)
        add(*value);
    else
        for (const json::Value& one : *value)
            add(one);
    return selectors;
}

std::optional<double> numberIn(json::Fields& fields, std::string_view key, double low) {
    const json::Value* value = fields.find(key);
    if (!value)
        return std::nullopt;
    const double number = json::toNumber(*value, key);
    atLineOf(*value, [&] { requireWithin(key, number, low, limits::magnitude); });
    return number;
}

LevelRules rulesIn(const json::Value& root) {
    json::Fields fields(root, "a rules file");
    if (const json::Value* format = fields.find("format");
        format && !equalIgnoringCase(format->text, rulesFormatName))
        json::reject(*format, "format",
                     concat("must be \"", rulesFormatName, "\", not ", json::describe(*format)));
    if (const auto version = numberIn(fields, "version", 1); version > rulesFormatVersion)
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
    // Unknown keys are errors, since a misspelt key would silently turn a check off.
    for (const json::Value* unknown : fields.unasked())
        json::reject(*unknown, unknown->key,
                     "is not a key of the rules" + suggestion(unknown->key, fields.asked()));
    return rules;
}

} // namespace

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
        throw Error(concat(printable(path.string()), ", line ", error.line, ": ", error.what()));
    }
}

RulesFile loadRules(const std::filesystem::path& path) {
    return parseRules(readFile(path), path);
}

std::filesystem::path rulesPathFor(const std::filesystem::path& level) {
    namespace fs = std::filesystem;
    std::error_code absent;
    for (fs::path folder = fs::absolute(level).lexically_normal(); folder.has_relative_path();) {
        folder = folder.parent_path();
        if (const fs::path path = folder / rulesFileName; fs::is_regular_file(path, absent))
            return level.is_absolute() ? path : path.lexically_proximate(fs::current_path());
    }
    return level.parent_path() / rulesFileName;
}

RulesFile findRules(const std::filesystem::path& level) {
    const std::filesystem::path path = rulesPathFor(level);
    std::error_code absent;
    return std::filesystem::is_regular_file(path, absent) ? loadRules(path) : RulesFile{path};
}

std::string formatRules(const LevelRules& rules) {
    json::Writer out;
    out.beginObject().line("format", rulesFormatName).line("version", rulesFormatVersion);
    const auto write = [&](std::string_view key, const Selectors& selectors) {
        out.line(key, listOf(selectors, [](const Selector& selector) { return selector.text(); }));
    };
    if (rules.solid)
        write("solid", *rules.solid);
    if (!rules.notSolid.empty())
        write("notSolid", rules.notSolid);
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
    return out.finish() + "\n";
}

} // namespace carom
