#include "cli/lint_report.h"
#include "cli/table.h"
#include "cli/terminal.h"
#include "explaining/fault_text.h"
#include "io/json_writer.h"
#include "lint/accepted.h"

#include <utility>

namespace carom::cli {
namespace {

std::string idOf(Index collider, const LintReport& report) {
    return idsOf({.shape = collider}, report.level, report.scene())[0];
}

std::string summaryOf(const LintReport& report) {
    const LevelRules& rules = report.level.rules;
    std::string text = concat(printable(report.file), ": ", counted(report.result.solids, "solid"), ", ",
                              counted(report.result.faults.size(), "finding"),
                              report.known > 0 ? concat(", ", report.known, " in the baseline") : "",
                              report.fixes > 0 ? concat(report.isDryRun ? ", before " : ", after ",
                                                        report.fixes, report.fixes == 1 ? " fix" : " fixes")
                                               : "");
    if (const std::vector<Index>& starts = report.result.starts; rules.player) {
        appendAll(text, "; ", counted(report.result.goals, "goal"), " and ", counted(starts.size(), "start"));
        for (std::size_t i = 0; i < std::min<std::size_t>(starts.size(), 6); ++i)
            appendAll(text, i == 0 ? ": " : ", ",
                      i == 5
                          ? "…"
                          : displayName(report.level, report.level.siteOf(starts[i]), idOf(starts[i], report))
                                .toStdString());
    }
    if (report.isGuessed && !rules.solid->empty())
        appendAll(text, "; guessed that this is solid: ", textOf(*rules.solid),
                  rules.notSolid.empty() ? "" : ", but not " + textOf(rules.notSolid));
    return text + (report.rulesFile.bytes ? "; rules from " + printable(report.rulesFile.path.string()) : "");
}

/// Rows as a compiler prints them, which editors and CI logs turn into links.
class TextPrinter : public LintPrinter {
public:
    void add(const LintReport& report) override {
        print(summaryOf(report) + "\n");
        forEachGroupedRow(report, [](const Fault& fault, const FaultRow& row) {
            print(concat(printable(row.file), ":", row.line, ": ", nameOf(fault.rule), ": ", row.message, " ",
                         row.advice, "\n"));
        });
    }
    void addError(const std::string& /*file*/, const std::string& /*message*/) override {}
    void addDiff(const std::string& diff) override { print(diff); }
    void finish(const std::string& verdict) override { print(verdict + "\n"); }
};

/// GitHub Actions' workflow commands.
class GithubPrinter final : public TextPrinter {
public:
    void add(const LintReport& report) override {
        // A line that began with a file's name could be made to read as a command.
        print("::notice::" + escaped(summaryOf(report), "%") + "\n");
        forEachGroupedRow(report, [](const Fault& fault, const FaultRow& row) {
            annotate(row.file, row.line, nameOf(fault.rule), row.message + " " + row.advice);
        });
    }
    void addError(const std::string& file, const std::string& message) override {
        annotate(file, 1, "not checked", message);
    }
    void addRemark(Severity severity, const std::string& message) override {
        print(concat(severity == Severity::Error ? "::error::" : "::warning::", escaped(message, "%"), "\n"));
    }

private:
    static std::string escaped(std::string_view text, std::string_view special) {
        std::string result;
        for (const char c : printable(text))
            result += special.find(c) == std::string_view::npos
                          ? std::string(1, c)
                          : QByteArray(1, c).toPercentEncoding().toStdString();
        return result;
    }

    static void annotate(const std::string& file, std::size_t line, std::string_view title,
                         const std::string& message) {
        print(concat("::error file=", escaped(fromHere(file).string(), "%:,"), ",line=", line,
                     ",title=", title, "::", escaped(message, "%"), "\n"));
    }
};

/// Prints a list's items one by one, so that a million findings take no memory.
class ListPrinter {
public:
    void add(json::Writer& item) {
        appendAll(pending_, std::exchange(separator_, ",\n    "), item.finish());
        if (pending_.size() > 60'000)
            print(std::exchange(pending_, {}));
    }
    void finish() { print(pending_ + (separator_.starts_with(',') ? "\n  ]" : "]")); }

private:
    std::string_view separator_ = "\n    ";
    std::string pending_;
};

class JsonPrinter final : public LintPrinter {
public:
    explicit JsonPrinter(bool isList) : isList_(isList) {}

    void add(const LintReport& report) override {
        json::Writer head;
        head.beginObject()
            .line("file", report.file)
            .line("solids", report.result.solids)
            .line("solidArea", report.result.solidArea);
        if (const std::optional<Selectors>& solid = report.level.rules.solid)
            head.line("solid", listOf(*solid, [](const Selector& selector) { return selector.text(); }));
        if (report.rulesFile.bytes)
            head.line("rules", report.rulesFile.path.string());
        if (diff_)
            head.line("diff", *std::exchange(diff_, std::nullopt));
        head.line("starts", listOf(report.result.starts, [&](Index start) { return idOf(start, report); }))
            .line("goals", report.result.goals)
            .line("guessed", report.isGuessed)
            .line("known", report.known)
            .line("fixes", report.fixes)
            .line("finished", !report.result.lacksStart);
        const std::string text = head.finish();
        printItem(text.substr(0, text.rfind('\n')) + ",\n  \"findings\": [");
        ListPrinter findings;
        for (const Fault& fault : report.result.faults) {
            const FaultRow row(report, fault);
            json::Writer out;
            out.beginObject().add("rule", fault.rule).add("x", fault.place.x).add("y", fault.place.y);
            if (fault.isSeam())
                out.add("size", fault.size);
            out.add("shapes", row.ids);
            if (!row.layer.empty())
                out.add("layer", row.layer);
            if (!row.tile.empty())
                out.add("tile", row.tile);
            out.key("source")
                .beginObject()
                .add("file", row.file)
                .add("line", row.line)
                .end()
                .add("message", row.message)
                .add("advice", row.advice);
            if (fault.rule == LintRule::Leak)
                out.add("way", report.result.reach.waysOut.at(fault.shape));
            findings.add(out);
        }
        findings.finish();
        print("\n}");
    }

    void addError(const std::string& file, const std::string& message) override {
        if (isList_)
            printItem(json::Writer().beginObject().add("file", file).add("error", message).finish());
    }
    void addDiff(const std::string& diff) override { diff_ = diff; }
    void finish(const std::string& /*verdict*/) override { print(isList_ ? "\n]\n" : isFirst_ ? "" : "\n"); }

private:
    void printItem(const std::string& text) {
        print((!std::exchange(isFirst_, false) ? ",\n" : isList_ ? "[\n" : "") + text);
    }

    bool isList_;
    bool isFirst_ = true;
    std::optional<std::string> diff_; ///< Until the first report has it.
};

/// SARIF 2.1.0.
class SarifPrinter final : public LintPrinter {
public:
    SarifPrinter() {
        out_.beginObject()
            .line("version", "2.1.0")
            .newLine()
            .key("runs")
            .beginArray()
            .beginObject()
            .newLine()
            .key("tool")
            .beginObject()
            .key("driver")
            .beginObject();
        out_.add("name", "Carom").add("version", CAROM_VERSION);
        out_.rows("rules", namesOf<LintRule>, [this](std::string_view rule) {
            out_.add("id", rule)
                .key("shortDescription")
                .beginObject()
                .add("text", displayName(*named<LintRule>(rule)).toStdString())
                .end();
        });
        out_.end().end().newLine().key("results").beginArray();
    }

    void add(const LintReport& report) override {
        forEachGroupedRow(report, [this](const Fault& fault, const FaultRow& row) {
            out_.newLine().beginObject().add("ruleId", fault.rule).add("level", "error");
            addMessage(row.message + " " + row.advice);
            out_.key("locations")
                .beginArray()
                .beginObject()
                .key("physicalLocation")
                .beginObject()
                .key("artifactLocation")
                .beginObject();
            out_.add("uri", (row.file.starts_with('/') ? "file://" : "") +
                                QByteArray::fromStdString(row.file).toPercentEncoding("/").toStdString())
                .end();
            out_.key("region").beginObject().add("startLine", row.line).end().end().end().end().end();
        });
    }

    void addError(const std::string& /*file*/, const std::string& message) override {
        addRemark(Severity::Error, message);
    }
    void addRemark(Severity severity, const std::string& message) override {
        remarks_.emplace_back(message, severity);
    }

    void finish(const std::string& /*verdict*/) override {
        out_.end()
            .newLine()
            .key("invocations")
            .beginArray()
            .beginObject()
            .add("executionSuccessful", std::ranges::count(remarks_, Severity::Error, &Remark::second) == 0);
        out_.rows("toolExecutionNotifications", remarks_, [this](const Remark& remark) {
            out_.add("level", remark.second == Severity::Error ? "error" : "warning");
            addMessage(remark.first);
        });
        print(out_.finish() + "\n");
    }

private:
    using Remark = std::pair<std::string, Severity>;

    void addMessage(const std::string& text) { out_.key("message").beginObject().add("text", text).end(); }

    json::Writer out_;
    std::vector<Remark> remarks_;
};

} // namespace

std::unique_ptr<LintPrinter> makeLintPrinter(LintFormat format, bool hasSeveralFiles) {
    switch (format) {
    case LintFormat::Json:
        return std::make_unique<JsonPrinter>(hasSeveralFiles);
    case LintFormat::Sarif:
        return std::make_unique<SarifPrinter>();
    case LintFormat::Github:
        return std::make_unique<GithubPrinter>();
    case LintFormat::Text:
        break;
    }
    return std::make_unique<TextPrinter>();
}

} // namespace carom::cli
