#include "panels/table.h"

#include "panels/icons.h"

#include <QHeaderView>

namespace carom {
namespace {

QVariant switchCell(bool on, int role, const char* icon, const QString& action) {
    if (role == Qt::ToolTipRole || role == Qt::AccessibleTextRole)
        return action;
    return role == Qt::EditRole ? on : role == Qt::DecorationRole ? themedIcon(icon) : QVariant();
}

} // namespace

TableModel::TableModel(QStringList headings, Cell cell, QObject* parent, Setter set)
    : QAbstractTableModel(parent), headings_(std::move(headings)), cell_(std::move(cell)),
      set_(std::move(set)) {}

void TableModel::setHeadings(const QStringList& headings) {
    if (std::exchange(headings_, headings) != headings)
        emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
}

void TableModel::setRowCount(std::size_t rows) {
    const int count = static_cast<int>(rows);
    if (count > rows_) {
        beginInsertRows({}, rows_, count - 1);
        rows_ = count;
        endInsertRows();
    } else if (count < rows_) {
        beginRemoveRows({}, count, rows_ - 1);
        rows_ = count;
        endRemoveRows();
    }
    if (count > 0)
        emit dataChanged(index(0, 0), index(count - 1, columnCount() - 1));
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
    return index.isValid() ? cell_(static_cast<std::size_t>(index.row()), index.column(), role) : QVariant();
}

bool TableModel::setData(const QModelIndex& index, const QVariant& value, int /*role*/) {
    set_(index, value.toBool());
    return true;
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    return orientation == Qt::Horizontal && role == Qt::DisplayRole ? headings_.value(section) : QVariant();
}

QTableView* makeTable(const QString& accessibleName, QAbstractItemModel* model, const QList<int>& widths) {
    auto* table = new QTableView;
    table->setAccessibleName(accessibleName);
    table->setModel(model);
    table->setSelectionBehavior(QAbstractItemView::SelectRows);
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    table->setShowGrid(false);
    table->setWordWrap(false);
    table->setTabKeyNavigation(false);
    table->setFrameShape(QFrame::NoFrame);

    table->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    table->verticalHeader()->hide();
    table->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    table->verticalHeader()->setDefaultSectionSize(table->fontMetrics().height() + 7);
    QHeaderView* header = table->horizontalHeader();
    header->setHighlightSections(false);
    header->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    header->setMinimumSectionSize(16);
    for (int column = 0; column < widths.size(); ++column) {
        header->setSectionResizeMode(column, widths[column] == 0 ? QHeaderView::Stretch : QHeaderView::Fixed);
        header->resizeSection(column, widths[column] * table->fontMetrics().horizontalAdvance('0'));
    }
    table->setIconSize({14, 14});
    const auto turnOver = [model](const QModelIndex& index) {
        if (const QVariant on = index.data(Qt::EditRole); on.typeId() == QMetaType::Bool)
            model->setData(index, !on.toBool());
    };
    QObject::connect(table, &QTableView::clicked, model, turnOver);
    return table;
}

QVariant visibleSwitch(bool visible, int role) {
    return switchCell(visible, role, visible ? "eye" : "eye-off",
                      visible ? TableModel::tr("Hide") : TableModel::tr("Show"));
}

QVariant lockedSwitch(bool locked, int role) {
    return switchCell(locked, role, locked ? "lock" : "unlock",
                      locked ? TableModel::tr("Unlock") : TableModel::tr("Lock"));
}

} // namespace carom
