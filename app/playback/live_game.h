#pragma once

#include "document/document.h"
#include "formats/game_files.h"
#include "system/paths.h"

#include <QFutureWatcher>

namespace carom {

/// What lint finds in one map of a game, as its files are.
struct MapReport {
    struct Row {
        Rule rule = Rule::NoSolids;
        Vec2 place;
        QString sentence;
    };

    std::size_t count = 0;   ///< The number of findings that the baseline does not accept.
    std::vector<Row> rows{}; ///< The first few of those.
    QString failure{};       ///< Why the map could not be checked, if so.
    bool isBackdrop = false;
};

/// The first few findings of a level, for its MapReport. `scene` is as for idsOf().
MapReport mapReportOf(const Level& level, const LintResult& result, const Scene* scene);

/// Keeps the open map's game in step with the rules and the disk, and lints all its maps, on another thread.
class LiveGame : public QObject {
    Q_OBJECT
public:
    explicit LiveGame(Document& document);
    ~LiveGame() override;

    /// Looks for changes to the game's files.
    void refresh();
    bool isBusy() const { return isStale_ || isWorking_; }
    /// The report on one of the maps of the document's game. Null if there is none yet.
    const MapReport* reportOn(Index map) const;

signals:
    void changed();

private:
    struct Outcome {
        std::shared_ptr<const Game> game{};
        std::vector<MapReport> reports{};
        ChangeTime baselineTime{};
    };

    static Outcome outcomeFor(const GameSource& source, const std::shared_ptr<const Game>& game,
                              const Outcome& earlier, const Progress& progress);
    void start();
    void finish();

    Document& document_;
    Outcome outcome_;
    bool isStale_ = false;
    bool isWorking_ = false;
    QFutureWatcher<Outcome> working_;
};

} // namespace carom
