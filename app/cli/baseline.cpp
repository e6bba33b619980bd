#include "cli/baseline.h"

#include "io/files.h"
#include "io/json_fields.h"
#include "io/json_line.h"

namespace carom::cli {

Baseline::Key Baseline::keyOf(const Finding& finding) const {
    const auto whole = [](const std::filesystem::path& path) {
        return std::filesystem::absolute(path).lexically_normal();
    };
    const std::u8string file =
        whole(pathFromUtf8(finding.file)).lexically_proximate(whole(path_).parent_path()).generic_u8string();
    return keyOf({file.begin(), file.end()}, finding.kind, finding.a, finding.b);
}

Baseline::Key Baseline::keyOf(const std::string& file, const std::string& kind, const std::string& a,
                              const std::string& b) {
    return {file, kind, std::max(a, b), std::min(a, b)};
}

bool Baseline::covers(const Finding& finding, double tolerance) const {
    const auto known = amounts_.find(keyOf(finding));
    return known != amounts_.end() && finding.amount <= known->second + tolerance;
}

void Baseline::load() {
    try {
        const json::Document document(readFile(path_));
        for (const json::Value& entry :
             json::toList(json::Fields(document.root(), "a baseline").require("findings"), "findings")) {
            json::Fields fields(entry, "a finding");
            const auto text = [&](std::string_view key) {
                return std::string(json::toText(fields.require(key), key));
            };
            amounts_[keyOf(text("file"), text("kind"), text("a"), text("b"))] = fields.number("amount");
        }
    } catch (const json::LineError& error) {
        throw Error(concat(printable(toUtf8(path_)), ", line ", error.line, ": ", error.what()));
    }
}

void Baseline::refuseToReplaceOtherFile() const {
    if (std::error_code absent;
        !std::filesystem::is_regular_file(path_, absent) || std::filesystem::is_empty(path_, absent))
        return;
    // By its mark and not by parsing it, so that a baseline with a merge conflict can be written anew.
    if (readFile(path_).find(R"("carom-baseline")") == std::string::npos)
        throw Error(printable(toUtf8(path_)) + ": this is not a baseline, so it is not overwritten");
}

void Baseline::save() const {
    std::string out = "{\n  \"format\": \"carom-baseline\",\n  \"version\": 1,\n";
    json::appendRows(out, "findings", amounts_, [&](const auto& entry) {
        const auto& [file, kind, a, b] = entry.first;
        json::Line(out)
            .add("file", file)
            .add("kind", kind)
            .add("a", a)
            .add("b", b)
            .add("amount", entry.second)
            .close();
    });
    writeFile(path_, out + "\n}\n");
}

} // namespace carom::cli
