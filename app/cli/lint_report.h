#pragma once

#include "cli/commands.h"
#include "lint/lint.h"

namespace carom::cli {

/// What `lint` found in one file, after the baseline.
struct LintReport {
    std::string file;
    OpenedFile opened;
    RulesFile rulesFile;
    bool isGuessed = false;
    Level level{};
    LintResult result{};
    std::size_t known = 0;        ///< Left out because the baseline has them.
    bool isBeingAccepted = false; ///< That baseline is yet to be written.
    std::size_t fixes = 0;
    bool isDryRun = false; ///< Then the fixes were not made.

    const Scene* scene() const { return opened.map ? nullptr : &opened.loaded.scene; }
};

enum class Severity { Warning, Error };

/// From the working directory, if it lies below that.
std::filesystem::path fromHere(const std::filesystem::path& path);

/// Of the first few colliders, with commas between.
std::string namesOfSome(std::span<const Index> colliders, const LintReport& report);
/// One line about a file, without its findings.
std::string summaryOf(const LintReport& report);

/// Prints the reports of one run, as they come, in one of the formats.
class LintPrinter {
public:
    virtual ~LintPrinter() = default;

    virtual void add(const LintReport& report) = 0;
    /// For a file that could not be checked. The error is on stderr already.
    virtual void addError(const std::string& file, const std::string& message) = 0;
    /// About a check that was not made, or a selector. It is on stderr already too.
    virtual void addRemark(Severity /*severity*/, const std::string& /*message*/) {}
    /// Of a dry run, before any report.
    virtual void addDiff(const std::string& /*diff*/) {}
    /// `verdict` is one line that says whether the run passed.
    virtual void finish(const std::string& verdict) = 0;
};

std::unique_ptr<LintPrinter> makeLintPrinter(LintFormat format, bool hasSeveralFiles);
/// For GitHub Actions, and for GitHub's code scanning.
std::unique_ptr<LintPrinter> makeAnnotationPrinter();
std::unique_ptr<LintPrinter> makeSarifPrinter();

/// A finding as every format gives it.
struct FindingRow {
    FindingRow(const LintReport& report, const Finding& finding);

    /// All but the advice.
    std::string message() const;

    std::vector<std::string> ids;
    std::string tile;
    std::string layer;
    std::string file; ///< The place to edit.
    std::size_t line = 1;
    std::string sentence; ///< What is wrong.
    std::string place;    ///< Such as "At (3, 4)"; empty for a finding of the whole file.
    std::string tally;    ///< Such as "3 times in garden.tmx", if it stands for a tile's findings.
    std::string advice;
};

/// One for each tile to blame and rule, and one for each other finding. A row that stands for several gives
/// the largest, and says so.
void forEachGroupedRow(const LintReport& report,
                       const std::function<void(const Finding&, const FindingRow&)>& visit);

} // namespace carom::cli
