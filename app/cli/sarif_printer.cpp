// Lint's findings as SARIF 2.1.0, for GitHub's code scanning.

#include "cli/github_printer.h"
#include "cli/terminal.h"
#include "io/json_writer.h"
#include "strings/strings.h"

#include <QCryptographicHash>
#include <QFile>
#include <QTextStream>
#include <QUrl>

#include <set>

namespace carom::cli {
namespace {

constexpr std::size_t mostSarifResults = 25'000; ///< GitHub refuses a run with more.

class SarifPrinter final : public GithubPrinter {
public:
    void addError(const Path& /*file*/, const std::string& message) override {
        addRemark(Severity::Error, message);
    }
    void addRemark(Severity severity, const std::string& message) override {
        remarks_.emplace_back(message, severity);
    }

    void finish(const std::string& /*verdict*/) override {
        if (rows.size() > mostSarifResults)
            addRemark(Severity::Warning, concat("only the first ", mostSarifResults, " of ", rows.size(),
                                                " findings are listed, since GitHub takes no more"));
        out_.beginObject()
            .line("$schema", "https://json.schemastore.org/sarif-2.1.0.json")
            .line("version", "2.1.0");
        out_.newLine().key("runs").beginArray().beginObject();
        out_.newLine().key("tool").beginObject().key("driver").beginObject();
        out_.add("name", "Carom").add("version", CAROM_VERSION);
        std::vector<RuleRow> rules(ruleTable.begin(), ruleTable.end());
        std::erase_if(rules, [](const RuleRow& rule) { return rule.scope != Scope::Level; });
        out_.rows("rules", rules, [this](const RuleRow& rule) {
            out_.add("id", rule.name);
            addText("shortDescription", rule.title);
            addText("fullDescription", rule.description);
            addText("help", concat(rule.description, " ", rule.advice));
        });
        out_.end().end().line("columnKind", "utf16CodeUnits");
        out_.rows("results", std::span(rows).first(std::min(rows.size(), mostSarifResults)),
                  [this](const Row& row) { addResult(row); });
        out_.newLine().key("invocations").beginArray().beginObject();
        out_.add("executionSuccessful", std::ranges::count(remarks_, Severity::Error, &Remark::second) == 0);
        out_.rows("toolExecutionNotifications", remarks_, [this](const Remark& remark) {
            out_.add("level", remark.second == Severity::Error ? "error" : "warning");
            addText("message", remark.first);
        });
        print(out_.finish() + "\n");
    }

private:
    using Remark = std::pair<std::string, Severity>;

    void addText(std::string_view key, const std::string& text) {
        out_.key(key).beginObject().add("text", text).end();
    }

    qsizetype lengthOfLine(const Row& row) {
        const auto [lengths, isNew] = lineLengths_.try_emplace(row.file);
        if (QFile file(fromPath(row.file)); isNew && file.open(QIODevice::ReadOnly))
            for (QTextStream text(&file); !text.atEnd();)
                lengths->second.push_back(text.readLine().size());
        return lengths->second.value(static_cast<qsizetype>(row.line) - 1);
    }

    /// The id by which GitHub follows an alert from run to run. It leaves out the line number, so an alert
    /// stays the same one when lines are added above it.
    std::string fingerprintOf(const Row& row) {
        std::string subject = concat(nameOf(row.rule), "\n", row.tile);
        for (const std::string& id :
             row.tile.empty() ? std::set(row.ids.begin(), row.ids.end()) : std::set<std::string>())
            appendAll(subject, "\n", id);
        const QByteArray hash = QCryptographicHash::hash(QByteArray::fromStdString(row.path + "\n" + subject),
                                                         QCryptographicHash::Sha256);
        return concat(hash.toHex().left(16).toStdString(), ":", ++repeats_[hash]);
    }

    void addResult(const Row& row) {
        out_.add("ruleId", row.rule).add("level", "error");
        // GitHub may show the first sentence alone.
        addText("message",
                concat(row.sentence, " ", row.place, row.place.empty() ? "" : ". ",
                       row.tally.empty() ? "" : concat("Tile ", printable(row.tile), ", ", row.tally, ". "),
                       row.advice));
        out_.key("partialFingerprints")
            .beginObject()
            .add("primaryLocationLineHash", fingerprintOf(row))
            .end();
        out_.key("locations").beginArray().beginObject().key("physicalLocation").beginObject();
        out_.key("artifactLocation").beginObject();
        out_.add("uri", isWholePath(pathOf(row.path))
                            ? QUrl::fromLocalFile(toQt(row.path)).toEncoded().toStdString()
                            : QByteArray::fromStdString(row.path).toPercentEncoding("/").toStdString());
        out_.end().key("region").beginObject().add("startLine", row.line).add("startColumn", 1);
        out_.add("endLine", row.line).add("endColumn", lengthOfLine(row) + 1).end().end().end().end();
    }

    json::Writer out_;
    std::vector<Remark> remarks_;
    std::map<Path, QList<qsizetype>> lineLengths_; ///< By file.
    std::map<QByteArray, int> repeats_;
};

} // namespace

std::unique_ptr<LintPrinter> makeSarifPrinter() {
    return std::make_unique<SarifPrinter>();
}

} // namespace carom::cli
