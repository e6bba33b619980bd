#include "drawing/renderer.h"
#include "panels/form.h"
#include "panels/panels.h"
#include "panels/table.h"
#include "panels/throttle.h"

#include <QHeaderView>
#include <QScopedValueRollback>

#include <numeric>

namespace carom {
namespace {

enum ShapeColumn { Color, Name, Type, Visible, Locked };

class ShapesPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(ShapesPanel)
public:
    ShapesPanel(Document& document, const Clock& clock)
        : document_(document), search_(new QLineEdit),
          model_(new TableModel({"", "", "", "", ""}, std::bind_front(&ShapesPanel::cell, this), this,
                                std::bind_front(&ShapesPanel::setFlag, this))),
          table_(makeTable(tr("Shapes"), model_, {4, 0, 10, 4, 4})), throttle_(clock, [this] { refresh(); }) {
        search_->setPlaceholderText(tr("Search by name, type or layer"));
        search_->setAccessibleName(tr("Search shapes"));
        search_->setClearButtonEnabled(true);
        table_->horizontalHeader()->hide();
        table_->setSelectionMode(QAbstractItemView::ExtendedSelection);
        auto* top = new QHBoxLayout;
        top->addWidget(search_);
        stack(*this, top, {table_});

        connect(search_, &QLineEdit::textChanged, this, [this] { refresh(); });
        connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
                [this] { selectInDocument(); });
        connect(&document, &Document::changed, this, [this](const Changes& changes) {
            if (changes.list || changes.shapes || changes.selection || changes.settings)
                throttle_.request(changes.list || document_.shown().size() < 5000, document_.isInGesture());
        });
    }

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    QVariant cell(std::size_t row, int column, int role) const {
        if (row >= rows_.size() || rows_[row] >= document_.shown().size())
            return {};
        const Shape& shape = document_.scene().shapes[rows_[row]];
        const Look& look = document_.shown().look(rows_[row]);
        const Theme& theme = Theme::matching(palette());
        if (column == Visible || column == Locked)
            return column == Visible ? visibleSwitch(shape.visible, role) : lockedSwitch(shape.locked, role);
        switch (role) {
        case Qt::DisplayRole:
            return column == Name   ? labelOf(shape)
                   : column == Type ? displayName(typeOf(shape.geometry))
                                    : QString();
        case Qt::ForegroundRole:
            return column == Type || !look.visible ? theme.faintInk : QVariant();
        case Qt::DecorationRole:
            return column == Color ? colorOf(look, theme) : QVariant();
        case Qt::AccessibleTextRole:
        case Qt::ToolTipRole:
            return role == Qt::ToolTipRole ? plainToolTip(labelOf(shape)) : labelOf(shape);
        default:
            return {};
        }
    }

    void refresh() {
        if (!isVisible())
            return;
        const QScopedValueRollback guard(updating_, true);
        const QString search = search_->text().trimmed();
        std::array<bool, namesOf<ShapeType>.size()> typeMatches{};
        for (std::size_t type = 0; type < typeMatches.size(); ++type)
            typeMatches[type] =
                displayName(static_cast<ShapeType>(type)).contains(search, Qt::CaseInsensitive);
        rows_.resize(document_.shown().size());
        std::iota(rows_.begin(), rows_.end(), 0);
        if (!search.isEmpty())
            std::erase_if(rows_, [&](Index index) {
                const Shape& shape = document_.scene().shapes[index];
                return !typeMatches[shape.geometry.index()] && !mentions(shape, search);
            });
        model_->setRowCount(rows_.size());
        if (!fromList_)
            markSelection();
    }

    void markSelection() {
        constexpr int maxRanges = 500; // Qt's selections are slow to test once they have very many.
        QItemSelection marked;
        auto row = rows_.begin();
        for (const Index shape : document_.selection().shapes()) {
            const auto first = std::lower_bound(row, rows_.end(), shape);
            row = std::find_if_not(first, rows_.end(),
                                   [this](Index one) { return document_.selection().contains(one); });
            if (row != first)
                marked.select(model_->index(static_cast<int>(first - rows_.begin()), Color),
                              model_->index(static_cast<int>(row - rows_.begin()) - 1, Locked));
            if (marked.size() == maxRanges)
                break;
        }
        if (marked == table_->selectionModel()->selection())
            return;
        table_->selectionModel()->select(marked, QItemSelectionModel::ClearAndSelect);
        if (!marked.isEmpty())
            table_->scrollTo(marked[0].topLeft());
    }

    void selectInDocument() {
        if (updating_)
            return;
        std::vector<Index> shapes;
        for (const QItemSelectionRange& range : table_->selectionModel()->selection())
            shapes.insert(shapes.end(), rows_.begin() + range.top(), rows_.begin() + range.bottom() + 1);
        const QScopedValueRollback guard(fromList_, true);
        document_.selection().set(std::move(shapes));
    }

    void setFlag(const QModelIndex& index, bool on) {
        const auto flag = index.column() == Visible ? &Shape::visible : &Shape::locked;
        document_.edit(index.data(Qt::ToolTipRole).toString(),
                       replacing(document_, {&rows_[index.row()], 1},
                                 [&](Shape& shape, std::size_t) { shape.*flag = on; }));
    }

    Document& document_;
    std::vector<Index> rows_;
    QLineEdit* search_;
    TableModel* model_;
    QTableView* table_;
    Throttle throttle_;
    bool updating_ = false;
    bool fromList_ = false;
};

} // namespace

QWidget* makeShapesPanel(Document& document, const Clock& clock) {
    return new ShapesPanel(document, clock);
}

} // namespace carom
