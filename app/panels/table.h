#pragma once

#include <QAbstractTableModel>
#include <QTableView>

#include <functional>

namespace carom {

/// A model without storage: its owner says how many rows there are and what is in a cell.
class TableModel : public QAbstractTableModel {
    Q_OBJECT
public:
    using Cell = std::function<QVariant(std::size_t row, int column, int role)>;

    using Setter = std::function<void(const QModelIndex& index, bool value)>;

    TableModel(QStringList headings, Cell cell, QObject* parent, Setter set = {});

    /// Replaces the columns' headings. Their number must stay the same.
    void setHeadings(const QStringList& headings);
    /// Sets the number of rows and refreshes them all. The view keeps its scroll position and its current
    /// row.
    void setRowCount(std::size_t rows);

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : rows_; }
    int columnCount(const QModelIndex& /*parent*/ = {}) const override {
        return static_cast<int>(headings_.size());
    }
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QStringList headings_;
    Cell cell_;
    Setter set_;
    int rows_ = 0;
};

/// Makes a compact list of rows. `widths` are in characters, and a column of width 0 takes the room that is
/// left. A cell whose EditRole is a bool is a switch, which a click toggles.
QTableView* makeTable(const QString& accessibleName, QAbstractItemModel* model, const QList<int>& widths);

/// The model's data for a switch that hides something. lockedSwitch() gives that for a switch that locks
/// something.
QVariant visibleSwitch(bool visible, int role);
QVariant lockedSwitch(bool locked, int role);

} // namespace carom
