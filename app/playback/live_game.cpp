#include "playback/live_game.h"

#include "explaining/finding_text.h"
#include "formats/scene_files.h"
#include "formats/tiled/map.h"
#include "lint/accepted.h"
#include "strings/strings.h"

#include <QGuiApplication>
#include <QTimer>
#include <QtConcurrentRun>

namespace carom {
namespace {

struct GameCancelled : std::exception {};

MapReport reportOnFile(const Game& game, const GameMap& map, Baseline& baseline, Surveyor& surveyor,
                       const Progress& progress) {
    if (!map.failure.empty())
        return {.failure = toQt(map.failure)};
    const OpenedFile opened = openLevel(map.file, progress);
    if (!opened.map)
        return {};
    const Level level = game.levelOf(tiled::modelOf(opened.map), map.rules);
    LintResult result = lint(level, surveyor, progress);
    const bool isBackdrop = passOverBackdrop(result, level, game);
    AcceptedFindings(baseline, level, map.file, nullptr).sift(result);
    MapReport report = mapReportOf(level, result, nullptr);
    report.isBackdrop = isBackdrop;
    return report;
}

} // namespace

MapReport mapReportOf(const Level& level, const LintResult& result, const Scene* scene) {
    constexpr std::size_t mostRows = 12;
    return {result.findings.size(),
            listOf(std::span(result.findings).first(std::min(result.findings.size(), mostRows)),
                   [&](const Finding& finding) {
                       return MapReport::Row{finding.rule, finding.place,
                                             sentenceOf(finding, level, idsOf(finding, level, scene),
                                                        unitText(Dimension::Length, axesOf({})))};
                   })};
}

LiveGame::LiveGame(Document& document) : document_(document) {
    connect(&document, &Document::loaded, this, &LiveGame::refresh);
    connect(&document, &Document::changed, this, [this](const Changes& changes) {
        if (changes.rules)
            refresh();
    });
    // The user may have changed another map in Tiled.
    connect(qGuiApp, &QGuiApplication::applicationStateChanged, this, [this](Qt::ApplicationState state) {
        if (state == Qt::ApplicationActive)
            refresh();
    });
    connect(&working_, &QFutureWatcherBase::finished, this, &LiveGame::finish);
}

LiveGame::~LiveGame() {
    working_.cancel();
    working_.waitForFinished();
}

const MapReport* LiveGame::reportOn(Index map) const {
    return outcome_.game == document_.level().game && map < outcome_.reports.size() ? &outcome_.reports[map]
                                                                                    : nullptr;
}

void LiveGame::refresh() {
    isStale_ = true;
    working_.cancel();
    QTimer::singleShot(0, this, &LiveGame::start);
}

LiveGame::Outcome LiveGame::outcomeFor(const GameSource& source, const std::shared_ptr<const Game>& game,
                                       const Outcome& earlier, const Progress& progress) {
    Outcome outcome{readGame(source, {.progress = progress, .earlier = game}),
                    {},
                    changeTimeOf(source.rulesFile.baselinePath())};
    if (outcome.game == earlier.game && outcome.baselineTime == earlier.baselineTime)
        return earlier;
    // The open map has a lint of its own, and may be very large.
    if (outcome.game->maps().size() == 1)
        return outcome;
    RulesFinder finder;
    Surveyor surveyor;
    std::map<std::filesystem::path, Baseline> baselines;
    for (const auto& map : outcome.game->maps())
        try {
            progress(0);
            const std::filesystem::path path = source.rulesOf(map->file, finder).baselinePath();
            if (!baselines.contains(path))
                baselines.emplace(path, baselineAt(path));
            outcome.reports.push_back(
                reportOnFile(*outcome.game, *map, baselines.at(path), surveyor, progress));
        } catch (const Error& error) {
            outcome.reports.push_back({.failure = toQt(error.what())});
        }
    return outcome;
}

void LiveGame::start() {
    if (isWorking_ || !std::exchange(isStale_, false))
        return;
    const OpenLevel& level = document_.level();
    if (!level.game) {
        outcome_ = {};
        return emit changed();
    }
    GameSource source{level.map->map().files[0], level.gamePath, level.rulesFile};
    source.rulesFile.rules = level.state.rules;
    isWorking_ = true;
    working_.setFuture(
        QtConcurrent::run([source, game = level.game, earlier = outcome_](QPromise<Outcome>& promise) {
            try {
                promise.addResult(outcomeFor(source, game, earlier, [&](double) {
                    if (promise.isCanceled())
                        throw GameCancelled();
                }));
            } catch (const std::exception&) {
                promise.addResult(Outcome{game}); // The game stays as it was, and its maps have no reports.
            }
        }));
    emit changed();
}

void LiveGame::finish() {
    isWorking_ = false;
    if (!isStale_ && !working_.isCanceled() && document_.level().game) {
        outcome_ = working_.result();
        if (outcome_.game != document_.level().game)
            document_.setGame(outcome_.game);
        emit changed();
    }
    start();
}

} // namespace carom
