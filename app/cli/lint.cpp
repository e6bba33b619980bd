#include "cli/lint_report.h"
#include "cli/signals.h"
#include "cli/table.h"
#include "cli/terminal.h"
#include "formats/diff.h"
#include "formats/scene_files.h"
#include "formats/tiled/patcher.h"
#include "io/files.h"
#include "lint/accepted.h"
#include "lint/fixer.h"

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
    explicit LintRun(const LintArguments& arguments) : arguments_(arguments) {
        if (arguments.rulesFile)
            givenRules_ = loadRules(*arguments.rulesFile);
        if (arguments.baseline)
            baselineAt(*arguments.baseline);
        if (arguments.newBaseline)
            newBaseline_.emplace(*arguments.newBaseline).refuseToReplaceOtherFile();
    }

    int run() && {
        if (arguments_.dryRun)
            return printFixes();
        if (arguments_.fix)
            writeAllOrNone(findFixes());
        const std::unique_ptr<LintPrinter> printer =
            makeLintPrinter(arguments_.json ? LintFormat::Json : arguments_.format.value_or(LintFormat::Text),
                            arguments_.files.size() > 1);
        for (const std::string& file : arguments_.files) {
            try {
                printer->add(check(file));
            } catch (const Error& error) {
                throwIfInterrupted();
                printError(error.what());
                printer->addError(file, error.what());
                ++unchecked_;
            }
        }
        const bool hasSlip = unchecked_ == 0 && reportUnusedSelectors();
        const bool isBad = unchecked_ > 0 || hasSlip || (unfinished_ > 0 && findings_ == 0);
        if (newBaseline_ && !isBad)
            newBaseline_->save();
        const std::string where = " in " + counted(arguments_.files.size(), "file");
        printer->finish(hasSlip         ? "FAIL: a selector matches nothing"
                        : isBad         ? concat("FAIL: ", counted(unchecked_ + unfinished_, "file"),
                                                 " could not be checked in full")
                        : findings_ > 0 ? "FAIL: " + counted(findings_, "finding") + where
                                        : "PASS: no findings" + where);
        return isBad ? exitBadInput : findings_ > 0 ? exitFindings : exitFine;
    }

private:
    LintReport open(const std::string& file) const {
        LintReport report{file, openAndWarn(file, {arguments_.newBaseline}),
                          givenRules_ ? *givenRules_ : findRules(file)};
        const LevelRules rules = withFlags(report.rulesFile.rules, arguments_.rules);
        if (rules.closed && !rules.player)
            throw fileError(file, "to find leaks, give the player's size with --player WxH");
        report.isGuessed = report.opened.map && !rules.solid;
        report.level = levelOf(report.opened, rules);
        return report;
    }

    Baseline& baselineAt(const std::filesystem::path& path) {
        if (!baselines_.contains(path)) {
            Baseline baseline(path);
            baseline.load();
            baselines_.emplace(path, std::move(baseline));
        }
        return baselines_.at(path);
    }

    /// The one of the flag, or else the one that the rules name.
    Baseline& baselineFor(const LintReport& report) {
        const std::filesystem::path path = arguments_.baseline.value_or(report.rulesFile.baselinePath());
        return newBaseline_ ? *newBaseline_ : path.empty() ? noBaseline_ : baselineAt(path);
    }

    LintReport check(const std::string& file) {
        LintReport report = open(file);
        report.fixes = fixes_[file];
        noteUsedSelectors(report);
        try {
            report.result = carom::lint(report.level, surveyor_, showProgress);
        } catch (const Error& error) {
            throw fileError(file, "the check could not finish: ", error.what());
        }
        AcceptedFaults accepted(baselineFor(report), report.level, file, report.scene());
        for (const Fault& fault : newBaseline_ ? report.result.faults : std::vector<Fault>())
            accepted.add(fault);
        report.known =
            std::erase_if(report.result.faults, [&](const Fault& fault) { return accepted.has(fault); });
        findings_ += report.result.faults.size();
        for (const Index start : report.result.reach.crampedStarts)
            printError(concat("warning: ", printable(file), ": the player has no room at the start ",
                              inQuotes(idsOf({.shape = start}, report.level, report.scene())[0])));
        if (report.result.lacksStart) {
            printError(concat(printable(file), ": leaks were not looked for, since there is no start with "
                                               "room for the player; choose one with --start"));
            ++unfinished_;
        }
        return report;
    }

    void noteUsedSelectors(const LintReport& report) {
        for (const Selectors& selectors :
             {arguments_.rules.solid.value_or(Selectors{}), arguments_.rules.starts, arguments_.rules.goals})
            for (const Selector& selector : selectors)
                if (report.scene() ? std::ranges::any_of(report.scene()->shapes,
                                                         [&](const Shape& shape) {
                                                             return selector.matches(traitsOf(shape));
                                                         })
                                   : std::ranges::any_of(report.level.map->parts, [&](const Part& part) {
                                         return selector.matches(part.traits);
                                     }))
                    used_.insert(selector.text());
    }

    /// Returns true if a slip in a start or a goal has kept a check from being made.
    bool reportUnusedSelectors() const {
        const auto report = [&](const Selectors& selectors, std::string_view flag) {
            return std::ranges::count_if(selectors, [&](const Selector& selector) {
                if (!used_.contains(selector.text()))
                    printError(concat(flag, " ", printable(selector.text()), " matches nothing"));
                return !used_.contains(selector.text());
            });
        };
        report(arguments_.rules.solid.value_or(Selectors{}), "warning: --solid");
        return report(arguments_.rules.starts, "--start") + report(arguments_.rules.goals, "--goal") > 0;
    }

    /// All the files are open at once, since a tile's shape must suit every map that has it.
    std::vector<FileChange> findFixes() {
        std::vector<LintReport> reports;
        std::set<std::filesystem::path> seen;
        for (const std::string& file : arguments_.files)
            if (seen.insert(std::filesystem::weakly_canonical(file)).second)
                reports.push_back(open(file));
        std::vector<Level> levels;
        for (LintReport& report : reports)
            levels.push_back(std::move(report.level));
        std::vector<AcceptedFaults> accepted;
        for (std::size_t i = 0; i < reports.size(); ++i)
            accepted.emplace_back(baselineFor(reports[i]), levels[i], reports[i].file, reports[i].scene());
        const std::vector<std::size_t> counts = fixAll(
            levels, [&](std::size_t level, const Fault& fault) { return !accepted[level].has(fault); },
            showProgress);

        tiled::Patcher patcher;
        std::vector<FileChange> scenes;
        for (std::size_t i = 0; i < reports.size(); ++i) {
            fixes_[reports[i].file] = counts[i];
            if (arguments_.dryRun)
                findings_ += counts[i] + std::ranges::count_if(
                                             carom::lint(levels[i], surveyor_, showProgress).faults,
                                             [&](const Fault& fault) { return !accepted[i].has(fault); });
            if (reports[i].opened.map && counts[i] > 0)
                patcher.add(*reports[i].opened.map, changesIn(levels[i]));
            else if (counts[i] > 0)
                scenes.push_back(fixedScene(reports[i], levels[i]));
        }
        std::ranges::move(patcher.finish(), std::back_inserter(scenes));
        return scenes;
    }

    static FileChange fixedScene(LintReport& report, const Level& level) {
        LoadedScene& loaded = report.opened.loaded;
        if (loaded.hadComments)
            throw fileError(report.file, "--fix would lose this scene's comments, so nothing was changed");
        for (std::size_t shape = 0; shape < level.colliders.size(); ++shape)
            loaded.scene.shapes[shape].geometry = level.colliders[shape].geometry;
        return {report.file, readFile(report.file), formatSceneFor(loaded.scene, report.file)};
    }

    /// The files stay as they are, so their findings still fail the run.
    int printFixes() {
        const std::vector<FileChange> changes = findFixes();
        for (const FileChange& change : changes)
            print(diffOf(change));
        printError(changes.empty() ? "--fix would change nothing"
                                   : "--fix would change " + counted(changes.size(), "file"));
        return findings_ > 0 ? exitFindings : exitFine;
    }

    const LintArguments& arguments_;
    std::optional<RulesFile> givenRules_;
    std::map<std::filesystem::path, Baseline> baselines_;
    std::optional<Baseline> newBaseline_;
    Baseline noBaseline_{"none"};
    Surveyor surveyor_;
    std::map<std::string, std::size_t> fixes_; ///< By file.
    std::set<std::string> used_;               ///< The flags' selectors that have matched something.
    std::size_t findings_ = 0;
    std::size_t unchecked_ = 0; ///< Files, like the next.
    std::size_t unfinished_ = 0;
};

} // namespace

int lint(const LintArguments& arguments) {
    return LintRun(arguments).run();
}

} // namespace carom::cli
