#include "lint/baseline.h"

#include "io/files.h"
#include "io/json_fields.h"
#include "io/json_writer.h"

namespace carom {

Baseline::Amounts& Baseline::findingsOf(const std::string& file) {
    const auto whole = [](const std::filesystem::path& path) {
        return std::filesystem::absolute(path).lexically_normal();
    };
    return files_[whole(file).lexically_proximate(whole(path_).parent_path())];
}

void Baseline::load() {
    try {
        const json::Document document(readFile(path_), "findings", [&](const json::Value& entry, double) {
            json::Fields fields(entry, "a finding");
            const auto text = [&](const char* key) {
                return json::as<std::string>(fields.require(key), key);
            };
            files_[text("file")][{text("kind"), text("a"), text("b")}] = fields.number("amount");
        });
        json::Fields root(document.root(), "a baseline");
        root.read("version", version_);
        if (version_ > newestVersion)
            throw json::LineError(document.root().line, concat("the baseline has format version ", version_,
                                                               "; update Carom to read it"));
        json::toList(root.require("findings"), "findings");
    } catch (const json::LineError& error) {
        throw Error(concat(printable(path_.string()), ", line ", error.line, ": ", error.what()));
    }
}

void Baseline::refuseToReplaceOtherFile() const {
    if (std::error_code absent;
        !std::filesystem::is_regular_file(path_, absent) || std::filesystem::is_empty(path_, absent))
        return;
    // It is not parsed, so that a baseline with a merge conflict can be written anew.
    if (readFile(path_).find(R"("carom-baseline")") == std::string::npos)
        throw fileError(path_, "this is not a baseline, so it is not overwritten");
}

void Baseline::save() const {
    writeFile(path_, text());
}

std::string Baseline::text() const {
    json::Writer out;
    out.beginObject().line("format", "carom-baseline").line("version", newestVersion);
    out.newLine().key("findings").beginArray();
    for (const auto& [file, amounts] : files_)
        for (const auto& [finding, amount] : amounts) {
            out.newLine().beginObject().add("file", file).add("kind", finding.kind);
            out.add("a", finding.a).add("b", finding.b).add("amount", amount).end();
        }
    return out.finish() + "\n";
}

} // namespace carom
