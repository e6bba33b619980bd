#pragma once

#include "document/document.h"
#include "lint/baseline.h"
#include "lint/fixer.h"

#include <QFutureWatcher>
#include <QThreadPool>

namespace carom {

/// Lints the document on another thread whenever it changes, and works out the fix for a chosen finding.
class LiveLint : public QObject {
    Q_OBJECT
public:
    explicit LiveLint(Document& document);
    ~LiveLint() override;

    /// Turns linting on or off. It is off at first.
    void setWanted(bool wanted);
    bool isWanted() const { return wanted_; }
    /// The report, or null if there is none or lint is not wanted.
    const LevelReport* wantedReport() const { return wanted_ ? report_.get() : nullptr; }
    /// Whether the report or the fix has yet to catch up with the document.
    bool isBusy() const { return wanted_ && (isStale_ || isLinting_ || isFixing_); }

    /// The latest report, or null if there is none yet. Its colliders always have the indices of the shown
    /// scene's shapes, though those may have moved since.
    const std::shared_ptr<const LevelReport>& report() const { return report_; }
    /// What to draw of the level: the document's pictures, the report, the chosen finding and a preview of
    /// its fix.
    LevelView view() const;

    /// Chooses one of the report's findings, or none. It stays chosen for as long as later reports have it.
    void choose(const std::optional<Finding>& finding);
    /// Chooses the finding at a place, as soon as there is a report.
    void chooseAt(Vec2 place);
    const std::optional<Finding>& chosen() const { return chosen_; }
    const std::optional<Fix>& fix() const { return fix_; }
    void applyFix();

    /// Adds the chosen finding to the baseline's file, with the findings of the same rule that its tile
    /// causes. Throws an Error on failure.
    void acceptChosen();
    /// Sets the path under which the baseline lists this level's findings.
    void setLevelFile(std::filesystem::path file);

signals:
    void reportChanged();
    /// The chosen finding or its fix has changed.
    void choiceChanged();

private:
    void followDocument(const Changes& changes);
    void startLinting();
    void takeReport();
    void startFixing();

    Document& document_;
    std::filesystem::path levelFile_;
    std::optional<Baseline> baseline_; ///< Read again whenever the rules or their files may have changed.
    std::shared_ptr<const LevelReport> report_;
    std::optional<Finding> chosen_;
    std::optional<Vec2> wantedPlace_;
    std::optional<Fix> fix_;
    bool wanted_ = false;
    bool isStale_ = true; ///< The document has changed since the last lint began.
    bool isLinting_ = false;
    bool isFixing_ = false;
    Surveyor surveyor_; ///< Caches work from one lint to the next. Only the thread that lints uses it.
    QThreadPool fixPool_;
    QFutureWatcher<std::shared_ptr<LevelReport>> linting_;
    QFutureWatcher<std::optional<Fix>> fixing_;
};

} // namespace carom
