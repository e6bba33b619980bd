#pragma once

#include "document/document.h"
#include "document/preferences.h"
#include "panels/table.h"

class QCheckBox;
class QLabel;

namespace carom {

class NumberField;

/// The pairs that overlap, touch or nearly touch, sorted and filtered.
class PairsPanel : public QWidget {
    Q_OBJECT
public:
    PairsPanel(Document& document, Preferences& preferences);

    /// Selects the next (1) or previous (-1) pair of the list, and asks for it to be shown.
    void visit(int step);

signals:
    void zoomRequested(const carom::Box& area);

private:
    QLayout* makeFilters();
    QVariant cell(std::size_t row, int column, int role) const;
    bool passes(const Contact& contact, const QString& search) const;
    void sortRows();
    void refresh();
    void markSelectedPair();
    void zoomTo(const Contact& contact);

    Document& document_;
    Preferences& preferences_;
    std::vector<Contact> rows_;
    TableModel* model_;
    QTableView* table_;
    QLineEdit* search_;
    std::array<QCheckBox*, 3> kinds_{}; ///< By Relation.
    NumberField* gap_;
    QLabel* note_;
    Throttle throttle_;
    bool updating_ = false;
};

} // namespace carom
