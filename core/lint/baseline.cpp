#include "lint/baseline.h"

#include "findings/finding.h"
#include "geometry/nearest_parts.h"
#include "io/files.h"
#include "io/json_fields.h"
#include "io/json_writer.h"
#include "system/files.h"

namespace carom {
namespace {

constexpr std::string_view baselineFormatName = "carom-baseline";
constexpr int baselineFormatVersion = 3;

Baseline::Extent extentIn(json::Fields& fields) {
    Baseline::Extent extent{fields.number("amount")};
    fields.read("at", extent.place);
    fields.read("facing", extent.facing);
    fields.read("high", extent.high);
    fields.read("room", extent.room);
    fields.read("ofParts", extent.ofParts);
    fields.read("except", extent.except);
    return extent;
}

/// Throws unless the JSON is a baseline. Lint's JSON report has "findings" too, so a file without "format"
/// may have no keys but "findings" and "version".
void requireBaseline(const json::Value& root, const std::filesystem::path& path) {
    json::Fields fields(root, "a baseline");
    const json::Value* format = fields.find("format");
    const json::Value* findings = fields.find("findings");
    fields.find("version");
    if (format ? !equalIgnoringCase(format->text, baselineFormatName)
               : !findings || !fields.unasked().empty())
        throw fileError(path, "this is not a baseline");
    json::toList(findings ? *findings : fields.require("findings"), "findings");
}

} // namespace

bool Baseline::Subject::isOfLint() const {
    const std::optional<Rule> rule = named<Rule>(kind);
    return rule && rowOf(*rule).scope == Scope::Level;
}

Baseline::Baseline(const std::filesystem::path& path) : path_(path), folder_(wholePath(path).parent_path()) {
    // A stream such as /dev/stdout has no folder of its own, unless it leads to a file.
    if (!os::descriptorAt(path))
        return;
    const std::filesystem::path real = realPath(path);
    std::error_code unknown;
    folder_ = std::filesystem::is_regular_file(real, unknown) ? real.parent_path()
                                                              : std::filesystem::current_path();
}

Baseline baselineAt(const std::filesystem::path& path) {
    Baseline baseline(path);
    if (std::error_code absent; std::filesystem::exists(path, absent))
        baseline.load();
    return baseline;
}

std::string Baseline::nameOf(const std::filesystem::path& file) const {
    return pathToStore(folder_, file);
}

void Baseline::forget(const std::filesystem::path& file, bool ofLint) {
    std::erase_if(findingsOf(file), [&](const auto& entry) { return entry.first.isOfLint() == ofLint; });
}

void Baseline::load() {
    try {
        const std::string text = json::decodeText(readFile(path_));
        const double version =
            parseNumber(json::peek(text, "version").value_or("")).value_or(baselineFormatVersion);
        const auto take = [&](const json::Value& entry, double) {
            json::Fields fields(entry, "a finding");
            const auto word = [&](const char* key) {
                return json::as<std::string>(fields.require(key), key);
            };
            const Subject subject{word("kind"), word("a"), word("b")};
            Extent extent = extentIn(fields);
            extent.ofParts = extent.ofParts || (version == 1 && subject.kind == "overlapping");
            files_[word("file")].emplace(subject, std::move(extent));
        };
        if (version > baselineFormatVersion)
            throw json::LineError(
                1, concat("the baseline has format version ", version, "; update Carom to read it"));
        requireBaseline(json::Document(text, "findings", take).root(), path_);
    } catch (const json::LineError& error) {
        throw Error(concat(printable(pathText(path_)), ", line ", error.line, ": ", error.what()));
    }
}

void Baseline::save() const {
    writeFile(path_, text());
}

std::string Baseline::text() const {
    json::Writer out;
    out.beginObject().line("format", baselineFormatName).line("version", baselineFormatVersion);
    out.newLine().key("findings").beginArray();
    for (const auto& [file, findings] : files_)
        for (const auto& [subject, extent] : findings) {
            out.newLine().beginObject().add("file", file).add("kind", subject.kind);
            out.add("a", subject.a).add("b", subject.b).add("amount", extent.amount);
            if (extent.place)
                out.add("at", *extent.place + Vec2{});
            if (extent.facing != Vec2{})
                out.add("facing", extent.facing + Vec2{});
            if (!extent.high.empty())
                out.add("high", extent.high);
            if (extent.room != 0)
                out.add("room", extent.room);
            if (extent.ofParts)
                out.add("ofParts", true);
            if (!extent.except.empty())
                out.add("except", extent.except);
            out.end();
        }
    return out.finish() + "\n";
}

bool isAt(const Baseline::Extent& known, Vec2 place, std::span<const Geometry* const> shapes, double pixel) {
    const double reach = 2 * pixel + known.amount;
    if (!known.place || length(place - *known.place) <= reach)
        return true;
    const auto isOnAll = [&](Vec2 point) {
        return std::ranges::all_of(shapes, [&](const Geometry* shape) {
            return nearestParts(Point{point}, *shape).distance <= reach;
        });
    };
    // Two shapes can meet in several places. Half way between two of those, they are apart.
    return !shapes.empty() && isOnAll(*known.place) && isOnAll((*known.place + place) / 2);
}

} // namespace carom
