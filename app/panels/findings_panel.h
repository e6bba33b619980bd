#pragma once

#include "playback/live_lint.h"

#include <QWidget>

class QLabel;
class QListWidget;
class QPushButton;

namespace carom {

/// Lint's findings as sentences, grouped by the tile to blame, with the buttons that fix or accept the chosen
/// one.
class FindingsPanel : public QWidget {
    Q_OBJECT
public:
    FindingsPanel(Document& document, LiveLint& lint);

    /// Chooses the next (1) or previous (-1) finding of the list, and asks for it to be shown.
    void visit(int step);

signals:
    void zoomRequested(const carom::Box& area);
    void acceptRequested();
    void rulesRequested();

private:
    void fillList();
    void addHeading(const FindingGroup& group);
    QString summary() const;
    void showChoice();
    QString fixText() const;
    void zoomTo(const Finding& finding);

    Document& document_;
    LiveLint& lint_;
    QLabel* summary_;
    QLabel* guess_;
    QPushButton* change_;
    QListWidget* list_;
    QLabel* advice_;
    QPushButton* fix_;
    QPushButton* accept_;
    /// The finding of each row of the list. Nothing for a heading or a note.
    std::vector<std::optional<Finding>> rows_;
};

} // namespace carom
