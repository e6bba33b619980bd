#include "cli/lint_report.h"
#include "cli/terminal.h"
#include "io/json_writer.h"
#include "lint/accepted.h"
#include "system/paths.h"

#include <utility>

namespace carom::cli {
namespace {

std::string idOf(Index collider, const LintReport& report) {
    return idsOf({.shape = collider}, report.level, report.scene())[0];
}

/// Rows as a compiler prints them, which editors and CI logs turn into links.
class TextPrinter final : public LintPrinter {
public:
    void add(const LintReport& report) override {
        if (report.isOfGame && report.game && std::exchange(game_, report.game) != report.game)
            print(headingOf(report) + "\n");
        if (report.isBackdrop)
            print(printable(pathText(report.file)) + ": nothing is solid, so it is not taken for a level\n");
        else if (!report.isOfGame || !report.result.findings.empty() || report.fixes > 0)
            print(summaryOf(report) + "\n");
        forEachGroupedRow(report, [](const Finding& finding, const FindingRow& row) {
            print(concat(printable(pathText(row.file)), ":", row.line, ": ", nameOf(finding.rule), ": ",
                         row.message(), " ", row.advice, "\n"));
        });
    }
    void addError(const Path& /*file*/, const std::string& /*message*/) override {}
    void addDiff(const std::string& diff) override { print(diff); }
    void finish(const std::string& verdict) override { print(verdict + "\n"); }

private:
    /// One line about a whole game, in place of a line for each of its maps that has no findings.
    static std::string headingOf(const LintReport& report) {
        const Game& game = *report.game;
        const LevelRules& own = report.given;
        const LevelRules rules = game.withGuessForAll(own);
        return concat(
            "The game has ", counted(game.maps().size(), "map"), " and ", counted(game.doorCount(), "door"),
            own.doors && own.doors->empty() ? ", since its rules have none" : "", guessesAbout(rules, own),
            rules.view && !own.view ? concat("; guessed the view: ", nameOf(*rules.view)) : "",
            report.rulesFile.bytes ? "; rules from " + printable(pathText(report.rulesFile.path)) : "");
    }

    const Game* game_ = nullptr;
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
            .line("file", pathText(report.file))
            .line("solids", report.result.solids)
            .line("solidArea", report.result.solidArea);
        const LevelRules& rules = report.level.rules;
        for (const auto& [key, selectors] :
             {std::pair{"solid", &rules.solid}, {"oneWay", &rules.oneWay}, {"ladder", &rules.ladders}})
            if (*selectors)
                head.line(key, textsOf(**selectors));
        if (rules.view)
            head.line("view", rules.view);
        if (report.game)
            head.line("doorKinds", listOf(*rules.doors, textsOf))
                .line("doorsGuessed", !report.given.doors)
                .line("doors", report.level.doors.size())
                .line("landings", report.level.landings.size())
                .line("backdrop", report.isBackdrop);
        if (report.rulesFile.bytes)
            head.line("rules", pathText(report.rulesFile.path));
        if (diff_)
            head.line("diff", *std::exchange(diff_, std::nullopt));
        head.line("starts", listOf(report.result.starts, [&](Index start) { return idOf(start, report); }))
            .line("unsureStarts",
                  listOf(report.result.unsureStarts, [&](Index start) { return idOf(start, report); }))
            .line("goals", report.result.goals)
            .line("guessed", report.isGuessed())
            .line("known", report.known)
            .line("fixes", report.fixes)
            .line("finished", !report.result.lacksStart);
        const std::string text = head.finish();
        printItem(text.substr(0, text.rfind('\n')) + ",\n  \"findings\": [");
        ListPrinter findings;
        for (const Finding& finding : report.result.findings) {
            const FindingRow row(report, finding);
            json::Writer out;
            out.beginObject().add("rule", finding.rule).add("x", finding.place.x).add("y", finding.place.y);
            if (finding.isSeam())
                out.add("size", finding.size);
            out.add("shapes", row.ids);
            if (!row.layer.empty())
                out.add("layer", row.layer);
            if (!row.tile.empty())
                out.add("tile", row.tile);
            out.key("source")
                .beginObject()
                .add("file", pathText(row.file))
                .add("line", row.line)
                .end()
                .add("message", row.message())
                .add("advice", row.advice);
            if (finding.door != noIndex)
                out.add("to", destinationOf(report.level.doors[finding.door].fields));
            if (finding.rule == Rule::Leak)
                out.add("way", report.result.reach.leakOf(finding).way);
            findings.add(out);
        }
        findings.finish();
        print("\n}");
    }

    void addError(const Path& file, const std::string& message) override {
        if (isList_)
            printItem(
                json::Writer().beginObject().add("file", pathText(file)).add("error", message).finish());
    }
    void addDiff(const std::string& diff) override { diff_ = diff; }
    void finish(const std::string& /*verdict*/) override { print(isList_ ? "\n]\n" : isFirst_ ? "" : "\n"); }

private:
    void printItem(const std::string& text) {
        print((!std::exchange(isFirst_, false) ? ",\n" : isList_ ? "[\n" : "") + text);
    }

    bool isList_;
    bool isFirst_ = true;
    std::optional<std::string> diff_; ///< A dry run's diff, held until it is printed with the first report.
};

} // namespace

std::unique_ptr<LintPrinter> makeLintPrinter(LintFormat format, bool hasSeveralFiles) {
    switch (format) {
    case LintFormat::Json:
        return std::make_unique<JsonPrinter>(hasSeveralFiles);
    case LintFormat::Sarif:
        return makeSarifPrinter();
    case LintFormat::Github:
        return makeAnnotationPrinter();
    case LintFormat::Text:
        break;
    }
    return std::make_unique<TextPrinter>();
}

} // namespace carom::cli
