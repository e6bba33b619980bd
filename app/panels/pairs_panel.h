#pragma once

#include "document/document.h"
#include "findings/triage.h"
#include "panels/table.h"
#include "panels/throttle.h"
#include "preferences/preferences.h"

class QCheckBox;
class QComboBox;
class QLabel;

namespace carom {

class NumberField;

/// The pairs that overlap, touch or nearly touch, sorted and filtered.
class PairsPanel : public QWidget {
    Q_OBJECT
public:
    PairsPanel(Document& document, Preferences& preferences, const Clock& clock);

    /// Selects the next (1) or previous (-1) pair of the list, and asks for it to be shown.
    void visit(int step);

signals:
    void zoomRequested(const carom::Box& area);

private:
    QLayout* makeFilters();
    QVariant cell(std::size_t row, int column, int role) const;
    bool passes(const Contact& contact, const QString& search) const;
    FindingFilter filter() const;
    void listLayers();
    void collapseTiles();
    void refresh();
    QString noteOn(const Contacts& contacts, std::size_t rows, std::size_t wanted) const;
    void markSelectedPair();
    void zoomTo(const Contact& contact);

    Document& document_;
    Preferences& preferences_;
    std::vector<Contact> rows_;
    TableModel* model_;
    QTableView* table_;
    QLineEdit* search_;
    std::array<QCheckBox*, 3> kinds_{}; ///< The check box of each Relation.
    NumberField* gap_;
    /// The least and the greatest depth of the overlaps to list, if set.
    std::array<std::optional<double>, 2> depths_{};
    QComboBox* layers_ = nullptr;
    QCheckBox* byTile_ = nullptr;
    /// With "By tile" checked: for a row's pair, the tile to blame and the number of pairs that the row
    /// stands for.
    std::map<std::pair<Index, Index>, std::pair<QString, std::size_t>> repeats_;
    QLabel* note_;
    Throttle throttle_;
    bool updating_ = false;
};

} // namespace carom
