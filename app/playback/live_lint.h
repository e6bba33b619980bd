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

    /// It does nothing until it is wanted.
    void setWanted(bool wanted);
    bool isWanted() const { return wanted_; }
    /// Whether the report or the fix is yet to catch up.
    bool isBusy() const { return wanted_ && (isStale_ || isLinting_ || isFixing_); }

    /// Null until there is one. Its colliders are always the shown scene's shapes, though they may have moved
    /// since.
    const std::shared_ptr<const LevelReport>& report() const { return report_; }
    /// With the document's pictures.
    LevelView view() const;

    /// One of the report's. It stays chosen for as long as it is found.
    void choose(const std::optional<Finding>& finding);
    const std::optional<Finding>& chosen() const { return chosen_; }
    const std::optional<Fix>& fix() const { return fix_; }
    void applyFix();

    /// Adds the chosen finding to the baseline's file, with the like ones of its tile. Throws an Error.
    void acceptChosen();
    /// The file by which a baseline knows the level.
    void setLevelFile(std::string file);

signals:
    void reportChanged();
    /// Also when its fix has.
    void choiceChanged();

private:
    void followDocument(const Changes& changes);
    void startLinting();
    void takeReport();
    void startFixing();

    Document& document_;
    std::string levelFile_;
    std::optional<Baseline> baseline_; ///< Read again whenever the rules or their files may have changed.
    std::shared_ptr<const LevelReport> report_;
    std::optional<Finding> chosen_;
    std::optional<Fix> fix_;
    bool wanted_ = false;
    bool isStale_ = true; ///< The document has changed since the last lint began.
    bool isLinting_ = false;
    bool isFixing_ = false;
    Surveyor surveyor_; ///< Only the thread that lints uses it.
    QThreadPool fixPool_;
    QFutureWatcher<std::shared_ptr<LevelReport>> linting_;
    QFutureWatcher<std::optional<Fix>> fixing_;
};

} // namespace carom
