#pragma once

#include "cli/commands.h"
#include "level/game.h"
#include "lint/lint.h"

namespace carom::cli {

/// What `lint` found in one file, after the baseline.
struct LintReport {
    Path file;
    OpenedFile opened;
    RulesFile rulesFile;

    LevelRules given{};    ///< The rules before any guess.
    bool isOfGame = false; ///< A folder, a world or a project stands for it.
    bool isBackdrop = false;
    const Game* game = nullptr; ///< Null for a scene.
    Level level{};
    LintResult result{};
    std::size_t known = 0;        ///< The number of findings left out because the baseline has them.
    bool isBeingAccepted = false; ///< The `known` findings are for a baseline that is yet to be written.
    std::size_t fixes = 0;
    bool isDryRun = false; ///< If set, the fixes were only counted, and not made.

    /// Whether Carom guessed what is solid, because the rules do not say.
    bool isGuessed() const { return opened.map && !given.solid; }
    const Scene* scene() const { return opened.map ? nullptr : &opened.loaded.scene; }
};

enum class Severity { Warning, Error };

/// The path relative to the working directory if it lies below that, and otherwise unchanged.
Path fromHere(const Path& path);

/// The names of the first five colliders, with commas between.
std::string namesOfSome(std::span<const Index> colliders, const LintReport& report);
/// One line about a file, without its findings.
std::string summaryOf(const LintReport& report);

/// What Carom has guessed about a level, as clauses such as "; guessed that this is solid: layer:walls".
std::string guessesAbout(const LevelRules& rules, const LevelRules& given);

/// Prints the reports of one run, as they come, in one of the formats.
class LintPrinter {
public:
    virtual ~LintPrinter() = default;

    virtual void add(const LintReport& report) = 0;
    /// Reports a file that could not be checked. The error is on stderr already.
    virtual void addError(const Path& file, const std::string& message) = 0;
    /// Reports a warning or an error about a skipped check or a selector. It is on stderr already.
    virtual void addRemark(Severity /*severity*/, const std::string& /*message*/) {}
    /// Takes the diff of a dry run. It is called before any report is added.
    virtual void addDiff(const std::string& /*diff*/) {}
    /// `verdict` is one line that says whether the run passed.
    virtual void finish(const std::string& verdict) = 0;
};

std::unique_ptr<LintPrinter> makeLintPrinter(LintFormat format, bool hasSeveralFiles);
/// Prints annotations for GitHub Actions.
std::unique_ptr<LintPrinter> makeAnnotationPrinter();
/// Prints SARIF, for GitHub's code scanning.
std::unique_ptr<LintPrinter> makeSarifPrinter();

/// A finding as every format gives it.
struct FindingRow {
    FindingRow(const LintReport& report, const Finding& finding);

    /// The finding as text: its tally, place and sentence, without the advice.
    std::string message() const;

    std::vector<std::string> ids;
    std::string tile;
    std::string layer;
    Path file; ///< The file to edit, which may be a tileset.
    std::size_t line = 1;
    std::string sentence; ///< What is wrong.
    std::string place;    ///< Such as "At (3, 4)"; empty for a finding of the whole file.
    std::string tally;    ///< Such as "3 times in garden.tmx", if it stands for a tile's findings.
    std::string advice;
};

/// Visits one row for each tile to blame and rule, and one for each other finding. A row that stands for
/// several findings describes the largest, and counts them in its `tally`.
void forEachGroupedRow(const LintReport& report,
                       const std::function<void(const Finding&, const FindingRow&)>& visit);

} // namespace carom::cli
