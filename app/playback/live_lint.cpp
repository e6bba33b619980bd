#include "playback/live_lint.h"

#include "document/queries.h"
#include "drawing/door_marks.h"
#include "formats/shared_tiles.h"
#include "lint/accepted.h"

#include <QTimer>
#include <QtConcurrentRun>

namespace carom {
namespace {

/// With more shapes than this, lint waits for a drag to end. Copying the level for each step would make the
/// drag lag.
constexpr std::size_t mostShapesInDrag = 50'000;
constexpr std::size_t mostPreviewed = 2'000;

std::optional<Fix> fixThatSuitsTheGame(const Level& level, const Finding& finding) {
    // The other levels that share tiles, read only if a tile is to change.
    std::optional<std::vector<Level>> others;
    return Fixer(level).fixFor(finding, [&](const Fix& fix) {
        if (!others && !fix.linked.tileShapes.empty())
            others = sharersOfTiles({&level, 1}, std::identity(), {}).levels;
        return !others ||
               std::ranges::none_of(*others, [&](const Level& other) { return harms(other, level, fix); });
    });
}

std::vector<Index> namedObjectsOf(const Scene& scene, const Level& level) {
    std::vector<Index> named;
    for (Index shape = 0; shape < scene.shapes.size(); ++shape)
        if (const Shape& own = scene.shapes[shape];
            !own.name.empty() || !classOf(level, level.siteOf(shape), own.id).empty())
            named.push_back(shape);
    // A door's mark says more than its name.
    std::set<Index> doors;
    for (const Door& door : level.doors)
        doors.insert(level.objects[door.object].collider);
    std::erase_if(named, [&](Index shape) { return doors.contains(shape); });
    return named;
}

} // namespace

LiveLint::LiveLint(Document& document) : document_(document) {
    fixPool_.setMaxThreadCount(1);
    connect(&document, &Document::changed, this, &LiveLint::followDocument);
    connect(&document, &Document::gestureEnded, this, &LiveLint::startLinting);
    connect(&document, &Document::loaded, this, [this] { choose(std::nullopt); });
    connect(&linting_, &QFutureWatcherBase::finished, this, &LiveLint::takeReport);
    connect(&fixing_, &QFutureWatcherBase::finished, this, [this] {
        if (fixing_.isCanceled() || !std::exchange(isFixing_, false))
            return;
        fix_ = fixing_.result();
        emit choiceChanged();
    });
}

LiveLint::~LiveLint() {
    fixing_.cancel();
    linting_.cancel();
    linting_.waitForFinished();
}

void LiveLint::setWanted(bool wanted) {
    if (std::exchange(wanted_, wanted) == wanted)
        return;
    startLinting();
    emit reportChanged();
}

void LiveLint::setLevelFile(std::filesystem::path file) {
    levelFile_ = std::move(file);
    followDocument({.rules = true});
}

LevelView LiveLint::view() const {
    LevelView view = document_.level().viewOf(document_.scene());
    view.showsRoles = wanted_;
    if (!wanted_ || !report_)
        return view;
    view.report = report_;
    view.chosenFinding = chosen_;
    if (fix_)
        for (const std::vector<Change>* changes : {&fix_->own, &fix_->linked.changes})
            for (const Change& change : std::span(*changes).first(std::min(changes->size(), mostPreviewed)))
                view.fixPreview.push_back(change.geometry);
    return view;
}

void LiveLint::followDocument(const Changes& changes) {
    if (!changes.list && !changes.settings && !changes.rules && !(changes.shapes && !changes.moment))
        return;
    if (changes.rules)
        baseline_.reset();
    isStale_ = true;
    fix_.reset();
    isFixing_ = false;
    if (changes.list) {
        linting_.cancel();
        report_ = nullptr;
        chosen_.reset();
        emit reportChanged();
    }
    emit choiceChanged();
    // Deferred, since one undo step may be made of several changes.
    QTimer::singleShot(0, this, &LiveLint::startLinting);
}

void LiveLint::startLinting() {
    if (!wanted_ || !isStale_ || isLinting_ ||
        (document_.isInGesture() && document_.shown().size() > mostShapesInDrag))
        return;
    isStale_ = false;
    isLinting_ = true;
    // Each lint gathers the whole level again, on the window's thread. That is why drawing in a large map
    // is slow, however little has changed.
    const auto report =
        std::make_shared<LevelReport>(LevelReport{document_.level().levelOf(document_.scene())});
    report->named = namedObjectsOf(document_.scene(), report->level);
    linting_.setFuture(QtConcurrent::run([this, report](QPromise<std::shared_ptr<LevelReport>>& promise) {
        try {
            for (Index shape = 0; shape < report->level.colliders.size(); ++shape)
                if (report->level.colliders[shape].verdict.isOneWay)
                    report->oneWay.push_back(shape);
            report->doorMarks = doorMarksOf(report->level);
            report->result = lint(report->level, surveyor_, [&](double) {
                if (promise.isCanceled())
                    throw Error("cancelled");
            });
        } catch (const std::exception& error) {
            report->failure = error.what();
        }
        promise.addResult(report);
    }));
}

void LiveLint::takeReport() {
    isLinting_ = false;
    if (linting_.isCanceled())
        return startLinting();
    const std::shared_ptr<LevelReport> report = linting_.result();
    std::vector<Finding>& findings = report->result.findings;
    if (!levelFile_.empty())
        try {
            if (!baseline_)
                baseline_ = baselineAt(document_.level().rulesFile.baselinePath());
            report->accepted = AcceptedFindings(*baseline_, report->level, levelFile_, &document_.scene())
                                   .sift(report->result);
        } catch (const Error& error) {
            report->failure = error.what();
        }
    for (const Selectors* selectors : {&report->level.rules.starts, &report->level.rules.goals})
        for (const Selector& selector : *selectors)
            if (!matchesAnything(selector, report->level.map.get(), &document_.scene()))
                report->unmatched.push_back(selector);
    report_ = report;
    std::optional<Finding> nearest;
    for (const Finding& finding : chosen_ ? std::span(findings) : std::span<Finding>())
        if (finding.rule == chosen_->rule && finding.site == chosen_->site &&
            finding.shape == chosen_->shape && finding.other == chosen_->other &&
            (!nearest || length(finding.place - chosen_->place) < length(nearest->place - chosen_->place)))
            nearest = finding;
    chosen_ = nearest;
    if (wantedPlace_)
        chooseAt(*std::exchange(wantedPlace_, std::nullopt));
    emit reportChanged();
    startFixing();
    startLinting();
}

void LiveLint::choose(const std::optional<Finding>& finding) {
    if (std::exchange(chosen_, finding) != finding)
        startFixing();
}

void LiveLint::chooseAt(Vec2 place) {
    if (!report_) {
        wantedPlace_ = place;
        return;
    }
    const std::vector<Finding>& findings = report_->result.findings;
    if (const auto found = std::ranges::find(findings, place, &Finding::place); found != findings.end())
        choose(*found);
}

void LiveLint::startFixing() {
    fixing_.cancel(); // A search for a fix that is still queued never starts.
    fix_.reset();
    isFixing_ = chosen_ && chosen_->isSeam() && !isStale_ && !isLinting_;
    if (isFixing_)
        fixing_.setFuture(
            QtConcurrent::run(&fixPool_, [report = report_, finding = *chosen_]() -> std::optional<Fix> {
                try {
                    return fixThatSuitsTheGame(report->level, finding);
                } catch (const std::exception&) {
                    return std::nullopt; // A fix that could not be tried out is not offered.
                }
            }));
    emit choiceChanged();
}

void LiveLint::applyFix() {
    if (!fix_)
        return;
    const std::vector<Change> own = fix_->own;
    const std::vector<Index> shapes = listOf(own, [](const Change& change) { return change.collider; });
    document_.edit(tr("Fix"), replacing(document_, shapes, [&](Shape& shape, std::size_t rank) {
                       shape.geometry = own[rank].geometry;
                   }));
}

void LiveLint::acceptChosen() {
    const RulesFile& rules = document_.level().rulesFile;
    if (!rules.failure.empty()) // The unreadable rules may name another baseline.
        throw Error(rules.failure);
    Baseline baseline = baselineAt(rules.baselinePath());
    const Level& level = report_->level;
    // A flaw of a tile's shape shows wherever the tile is placed, so all are accepted together. A missing
    // collider is accepted only in the one place.
    const std::string_view tile = chosen_->rule == Rule::MissingCollider ? "" : tileToBlame(level, *chosen_);
    AcceptedFindings accepted(baseline, level, levelFile_, &document_.scene());
    for (const Finding& finding : report_->result.findings)
        if (finding == *chosen_ ||
            (!tile.empty() && finding.rule == chosen_->rule && tileToBlame(level, finding) == tile))
            accepted.add(finding, report_->result);
    baseline.save();
    followDocument({.rules = true});
}

} // namespace carom
