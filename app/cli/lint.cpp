#include "cli/lint_fix.h"
#include "cli/lint_games.h"
#include "cli/outputs.h"
#include "cli/selector_uses.h"
#include "cli/table.h"
#include "cli/terminal.h"
#include "formats/diff.h"
#include "formats/tiled/map.h"
#include "io/files.h"
#include "lint/accepted.h"

#include <set>

namespace carom::cli {
namespace {

LevelRules withFlags(LevelRules rules, const LevelRules& flags) {
    if (flags.solid)
        rules.solid = flags.solid;
    if (flags.solid || !flags.notSolid.empty())
        rules.notSolid = flags.notSolid;
    rules.slip = flags.slip ? flags.slip : rules.slip;
    rules.engine = flags.engine ? flags.engine : rules.engine;
    rules.player = flags.player ? flags.player : rules.player;
    rules.starts = flags.starts.empty() ? rules.starts : flags.starts;
    rules.goals = flags.goals.empty() ? rules.goals : flags.goals;
    rules.closed = rules.closed || flags.closed;
    return rules;
}

class LintRun {
public:
    explicit LintRun(const LintArguments& arguments)
        : arguments_(arguments),
          games_(arguments.files,
                 arguments.rulesFile ? std::optional(loadRules(*arguments.rulesFile)) : std::nullopt,
                 [&arguments](LevelRules own) { return withFlags(std::move(own), arguments.rules); }) {
        const LintFormat format =
            arguments.json ? LintFormat::Json : arguments.format.value_or(LintFormat::Text);
        if (arguments.dryRun && format != LintFormat::Text && format != LintFormat::Json)
            throw Error("--dry-run prints text or JSON");
        printer_ = makeLintPrinter(format, arguments.files.size() > 1 || namesGame(arguments.files[0]));

        if (arguments.baseline.read)
            baselineAt(*arguments.baseline.read);
        if (arguments.baseline.written)
            newBaseline_ = baselineToWrite(arguments.baseline);
    }

    int run() && {
        if (arguments_.fix)
            fix();
        for (const File& file : games_.files()) {
            try {
                printer_->add(check(file));
            } catch (const Error& error) {
                throwIfInterrupted();
                printError(error.what());
                printer_->addError(file.path, error.what());
                ++unchecked_;
            }
        }
        // A file that could not be opened may have what a selector names.
        const bool hasTypo =
            std::ranges::all_of(games_.files(),
                                [this](const File& file) { return opened_.contains(file.path); }) &&
            reportUnmatchedSelectors();
        const bool isBad = unchecked_ > 0 || hasTypo || (unfinished_ > 0 && findings_ == 0);
        if (newBaseline_ && isBad)
            remark(Severity::Error,
                   printable(pathText(*arguments_.baseline.written)) + ": the baseline is not written");
        else if (newBaseline_)
            newBaseline_->save();
        const std::string where = " in " + counted(games_.files().size(), "file");
        const std::string unwritten = newBaseline_ ? "; the baseline is not written" : "";
        printer_->finish(hasTypo          ? "FAIL: a selector matches nothing" + unwritten
                         : isBad          ? concat("FAIL: ", counted(unchecked_ + unfinished_, "file"),
                                                   " could not be checked in full", unwritten)
                         : findings_ > 0  ? "FAIL: " + counted(findings_, "finding") + where
                         : failsStrictly_ ? "FAIL: a key has no effect"
                                          : "PASS: no findings" + where);
        return isBad ? exitBadInput : findings_ > 0 || failsStrictly_ ? exitFindings : exitFine;
    }

private:
    using File = LintGames::File;

    void remark(Severity severity, const std::string& message) {
        printError(severity == Severity::Warning ? "warning: " + message : message);
        printer_->addRemark(severity, message);
    }

    LintReport open(const File& given) {
        const Path& file = given.path;
        if (!given.failure.empty())
            throw Error(given.failure);
        LintReport report{file, openAndWarn(file), games_.rulesOf(file)};
        report.isOfGame = !given.namedBy.empty();
        const LevelRules rules = withFlags(
            report.opened.map ? report.rulesFile.rules : forScenes(report.rulesFile.rules), arguments_.rules);
        selectors_.note(file, report.opened, report.rulesFile, rules, arguments_.rules);
        opened_.insert(file);
        if (!rules.player && (rules.closed || !rules.goals.empty()))
            throw fileError(file, "to find ", rules.closed ? "leaks" : "goals that cannot be reached",
                            ", give the player's size with --player WxH");
        report.given = rules;
        if (!report.opened.map) {
            report.level = levelOf(report.opened, rules);
            return report;
        }
        const std::shared_ptr<const TileMap> map = tiled::modelOf(report.opened.map);
        report.game = &games_.gameOf(given, map);
        report.level = report.game->levelOf(map, rules);

        return report;
    }

    Baseline& baselineAt(const Path& path) {
        if (!baselines_.contains(path)) {
            Baseline baseline(path);
            baseline.load();
            baselines_.emplace(path, std::move(baseline));
        }
        return baselines_.at(path);
    }

    /// The baseline that applies to a file: that of --baseline, or else that of its rules. It is empty if
    /// there is none, or while a new one is being written.
    Baseline& baselineFor(const LintReport& report) {
        const Path path = arguments_.baseline.read.value_or(report.rulesFile.baselinePath());
        const bool isNamed = arguments_.baseline.read || !report.rulesFile.rules.baseline.empty();
        return !newBaseline_ && (isNamed || std::filesystem::exists(path)) ? baselineAt(path) : noBaseline_;
    }

    LintReport check(const File& given) {
        const Path& file = given.path;
        LintReport report = open(given);
        report.fixes = fixes_[file];
        report.isDryRun = arguments_.dryRun;
        try {
            report.result = carom::lint(report.level, surveyor_, showProgress);
            if (report.isOfGame && report.game)
                report.isBackdrop = passOverBackdrop(report.result, report.level, *report.game);
        } catch (const Error& error) {
            throw fileError(file, "the check could not finish: ", error.what());
        }
        AcceptedFindings accepted(newBaseline_ ? *newBaseline_ : baselineFor(report), report.level, file,
                                  report.scene());
        report.isBeingAccepted = newBaseline_.has_value();
        if (newBaseline_)
            accepted.replaceAll(report.result);
        report.known =
            newBaseline_ ? std::exchange(report.result.findings, {}).size() : accepted.sift(report.result);
        findings_ += report.result.findings.size();
        failsStrictly_ = failsStrictly_ || (arguments_.strict && report.opened.loaded.hadIdleKeys);
        noSolidsAnywhere_ = noSolidsAnywhere_ && report.result.solids == 0 && !report.result.findings.empty();
        noteWhatWasLeftOut(report);
        return report;
    }

    void noteWhatWasLeftOut(const LintReport& report) {
        const std::string file = printable(pathText(report.file)) + ": ";
        const LintResult& result = report.result;
        for (const Door& door : report.level.doors)
            if (door.target && !door.target->failure.empty() &&
                unreadTargets_.insert(door.target->file).second)
                remark(Severity::Warning,
                       concat(file, "its landings in another map were not checked: ", door.target->failure));
        if (result.solids == 0 && result.findings.empty() && !report.isBackdrop)
            remark(Severity::Warning, file + "nothing is solid, which the baseline accepts");
        if (!result.unsureStarts.empty() && report.level.rules.player &&
            (!report.isOfGame || report.level.rules.closed || result.goals > 0))
            remark(Severity::Warning, concat(file, "unsure whether the player starts at ",
                                             namesOfSome(result.unsureStarts, report),
                                             ", so no check began there; name the starts with --start"));
        if (!result.reach.crampedStarts.empty())
            remark(result.lacksStart ? Severity::Error : Severity::Warning,
                   concat(file, "the player has no room at the start ",
                          namesOfSome(result.reach.crampedStarts, report)));
        if (result.lacksStart && result.reach.usableStarts == 0)
            remark(Severity::Error, concat(file, report.level.rules.closed ? "leaks" : "ways to the goals",
                                           " were not looked for, since there is no start with room for the "
                                           "player; choose one with --start"));
        unfinished_ += result.lacksStart ? 1 : 0;
    }

    /// Reports the selectors that match nothing. Returns true if any is an error, because it has kept a check
    /// from being made.
    bool reportUnmatchedSelectors() {
        bool hasTypo = false;
        for (const SelectorUses::Unmatched& selector : selectors_.unmatched()) {
            // If nothing at all is solid, the no-solids finding already says that --solid matches nothing.
            const bool isTypo = selector.isError() && !(selector.isSolidFlag && noSolidsAnywhere_);
            remark(isTypo ? Severity::Error : Severity::Warning,
                   concat(selector.message, selector.isElsewhere ? " in these files" : ""));
            hasTypo = hasTypo || isTypo;
        }
        return hasTypo;
    }

    void fix() {
        std::vector<FileChange> changes;
        try {
            changes = findFixes();
        } catch (const Error& error) {
            throwIfInterrupted();
            throw Error(concat(error.what(), "; no file was changed"));
        }
        if (!arguments_.dryRun)
            return writeAllOrNone(changes);
        std::string diff;
        for (FileChange& change : changes) {
            change.path = fromHere(change.path);
            diff += diffOf(change);
        }
        printer_->addDiff(diff);
    }

    /// Works out what --fix would write. All the files are open at once, since a tile's shape must suit every
    /// map that uses it.
    std::vector<FileChange> findFixes() {
        std::vector<FileToFix> files;
        std::set<Path> seen;
        for (const File& file : games_.files())
            if (seen.insert(realPath(file.path)).second) {
                FileToFix& one = files.emplace_back(
                    FileToFix{file.failure.empty() ? readFile(file.path) : "", open(file)});
                one.baseline = &baselineFor(one.report);
            }
        if (std::ranges::any_of(selectors_.unmatched(), &SelectorUses::Unmatched::isError))
            return {};
        const auto rulesFor = [this](const LevelRules& own) {
            return withFlags(arguments_.rulesFile ? games_.rulesOf({}).rules : own, arguments_.rules);
        };
        std::vector<FileChange> changes = fixesFor(files, rulesFor, arguments_.baseline.force);
        for (const FileToFix& file : files)
            fixes_[file.report.file] = file.report.fixes;
        return changes;
    }

    const LintArguments& arguments_;
    LintGames games_;
    std::unique_ptr<LintPrinter> printer_;
    std::map<Path, Baseline> baselines_;
    std::optional<Baseline> newBaseline_;
    Baseline noBaseline_{"none"};
    Surveyor surveyor_;
    std::map<Path, std::size_t> fixes_; ///< The number of fixes in each file.
    SelectorUses selectors_;
    std::set<Path> opened_;
    std::set<Path> unreadTargets_;
    std::size_t findings_ = 0;
    std::size_t unchecked_ = 0;  ///< Files with an error.
    std::size_t unfinished_ = 0; ///< Files in which a check could not be made.
    bool failsStrictly_ = false;
    bool noSolidsAnywhere_ = true; ///< Whether every file so far has the no-solids finding.
};

} // namespace

int lint(const LintArguments& arguments) {
    return LintRun(arguments).run();
}

} // namespace carom::cli
