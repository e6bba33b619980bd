// Lint's findings for GitHub: as annotations of a step in Actions, and as SARIF for code scanning.

#include "cli/lint_report.h"
#include "cli/table.h"
#include "cli/terminal.h"
#include "explaining/fault_text.h"
#include "io/json_writer.h"

#include <QCryptographicHash>
#include <QFile>
#include <QTextStream>

namespace carom::cli {
namespace {

/// GitHub drops the errors of a step past the first ten, and refuses a run of SARIF with more results than
/// this.
constexpr std::size_t mostAnnotations = 10;
constexpr std::size_t mostSarifResults = 25'000;

/// GitHub matches paths from the repository's root: the checkout that has the file, or else the job's
/// workspace.
std::string pathInRepository(const std::filesystem::path& file) {
    namespace fs = std::filesystem;
    std::error_code unknown;
    const fs::path whole = fs::weakly_canonical(fs::absolute(file), unknown);
    for (fs::path folder = whole.parent_path(); folder.has_relative_path(); folder = folder.parent_path())
        if (fs::exists(folder / ".git", unknown))
            return whole.lexically_relative(folder);
    const fs::path relative =
        whole.lexically_relative(fs::weakly_canonical(qgetenv("GITHUB_WORKSPACE").toStdString(), unknown));
    return relative.empty() || *relative.begin() == ".." ? fromHere(fs::absolute(file).lexically_normal())
                                                         : relative;
}

/// Gathers the rows of a whole run. A tile's faults have one row, however many maps it is in.
class GatheringPrinter : public LintPrinter {
public:
    void add(const LintReport& report) override {
        forEachGroupedRow(report, [this](const Fault& fault, const FaultRow& row) {
            const auto [path, isNewFile] = paths_.try_emplace(row.file);
            if (isNewFile)
                path->second = pathInRepository(row.file);
            const std::size_t place =
                row.tile.empty()
                    ? rows.size()
                    : tiles_.try_emplace({path->second, row.tile, fault.rule}, rows.size()).first->second;
            if (place == rows.size())
                rows.push_back({row, fault.rule, path->second});
            else
                appendAll(rows[place].tally, ", ", row.tally);
        });
    }

protected:
    struct Row : FaultRow {
        LintRule rule;
        std::string path;
    };
    std::vector<Row> rows;

private:
    std::map<std::string, std::string> paths_;
    std::map<std::tuple<std::string, std::string, LintRule>, std::size_t> tiles_; ///< Their places in `rows`.
};

class AnnotationPrinter final : public GatheringPrinter {
public:
    void add(const LintReport& report) override {
        log(summaryOf(report));
        GatheringPrinter::add(report);
    }
    void addError(const std::string& file, const std::string& message) override {
        errors_.push_back(errorAt(pathInRepository(file), 1, "not checked", message));
    }
    void addRemark(Severity severity, const std::string& message) override {
        if (severity == Severity::Error)
            errors_.push_back({"", message, message});
        else
            print(concat("::warning::", escaped(message, "%"), "\n"));
    }

    void finish(const std::string& verdict) override {
        for (const Row& row : rows)
            errors_.push_back(
                errorAt(row.path, row.line, nameOf(row.rule), row.message() + " " + row.advice));
        const std::size_t shown = errors_.size() > mostAnnotations ? mostAnnotations - 1 : errors_.size();
        for (const Annotation& error : std::span(errors_).first(shown))
            print(concat("::error", error.properties, "::", escaped(error.message, "%"), "\n"));
        if (shown < errors_.size())
            print(concat("::error title=more findings::", errors_.size() - shown,
                         " more are in the log of this step, since GitHub shows only ten.\n"));
        for (const Annotation& error : std::span(errors_).subspan(shown))
            log(error.forLog);
        print(verdict + "\n");
    }

private:
    struct Annotation {
        std::string properties;
        std::string message;
        std::string forLog;
    };

    static std::string escaped(std::string_view text, std::string_view special) {
        std::string result;
        for (const char c : printable(text))
            result += special.find(c) == std::string_view::npos
                          ? std::string(1, c)
                          : QByteArray(1, c).toPercentEncoding().toStdString();
        return result;
    }

    /// The runner takes a line for a command if it begins with "::", or has "##[" anywhere.
    static void log(const std::string& text) {
        print("- " + QByteArray::fromStdString(printable(text)).replace("##[", "## [").toStdString() + "\n");
    }

    static Annotation errorAt(const std::string& path, std::size_t line, std::string_view title,
                              const std::string& message) {
        return {concat(" file=", escaped(path, "%:,"), ",line=", line, ",title=", title), message,
                concat(path, ":", line, ": ", title, ": ", message)};
    }

    std::vector<Annotation> errors_;
};

/// SARIF 2.1.0.
class SarifPrinter final : public GatheringPrinter {
public:
    void addError(const std::string& /*file*/, const std::string& message) override {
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
        out_.rows("rules", namesOf<LintRule>, [this](std::string_view name) {
            const LintRule rule = *named<LintRule>(name);
            out_.add("id", name);
            addText("shortDescription", displayName(rule).toStdString());
            addText("fullDescription", std::string(descriptionOf(rule)));
            addText("help", concat(descriptionOf(rule), " ", adviceOn({rule}, {}).toStdString()));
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

    static std::string_view descriptionOf(LintRule rule) {
        constexpr std::array<std::string_view, namesOf<LintRule>.size()> texts{
            "No collider of the level is solid.",
            "Two solids make a surface with a small jump in it, on which a sliding player snags.",
            "A narrow gap is open between two solids.",
            "A solid repeats another.",
            "A solid crosses itself, has no area or repeats a vertex.",
            "Box2D does not take this solid as it is.",
            "A tile that is not solid lies between two that are.",
            "A start or a goal is wholly inside the solids.",
            "The player cannot touch a goal from its start, even if it could fly.",
            "The player can leave a level that is meant to be closed."};
        static_assert(!texts.back().empty());
        return texts[static_cast<std::size_t>(rule)];
    }

    void addText(std::string_view key, const std::string& text) {
        out_.key(key).beginObject().add("text", text).end();
    }

    qsizetype lengthOfLine(const Row& row) {
        const auto [lengths, isNew] = lineLengths_.try_emplace(row.file);
        if (QFile file(QFile::decodeName(row.file.c_str())); isNew && file.open(QIODevice::ReadOnly))
            for (QTextStream text(&file); !text.atEnd();)
                lengths->second.push_back(text.readLine().size());
        return lengths->second.value(static_cast<qsizetype>(row.line) - 1);
    }

    /// It does not go by the line, so an alert stays the same one when lines are added above it.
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
        out_.add("uri", (row.path.starts_with('/') ? "file://" : "") +
                            QByteArray::fromStdString(row.path).toPercentEncoding("/").toStdString());
        out_.end().key("region").beginObject().add("startLine", row.line).add("startColumn", 1);
        out_.add("endLine", row.line).add("endColumn", lengthOfLine(row) + 1).end().end().end().end();
    }

    json::Writer out_;
    std::vector<Remark> remarks_;
    std::map<std::string, QList<qsizetype>> lineLengths_; ///< By file.
    std::map<QByteArray, int> repeats_;
};

} // namespace

std::unique_ptr<LintPrinter> makeAnnotationPrinter() {
    return std::make_unique<AnnotationPrinter>();
}

std::unique_ptr<LintPrinter> makeSarifPrinter() {
    return std::make_unique<SarifPrinter>();
}

} // namespace carom::cli
