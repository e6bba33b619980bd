// The Table panel: a table of each free shape's mass, motion, momentum and energy, with their totals.
#include "drawing/renderer.h"
#include "panels/form.h"
#include "panels/panels.h"
#include "panels/table.h"
#include "panels/throttle.h"
#include "playback/playback.h"
#include "recording/motion_table.h"

#include <QApplication>
#include <QHeaderView>
#include <QMenu>

namespace carom {
namespace {

class BallsPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(BallsPanel)

public:
    BallsPanel(Document& document, const Playback& playback, const Preferences& preferences)
        : document_(document), preferences_(preferences),
          model_(new TableModel(QStringList(columnCount, QString()), std::bind_front(&BallsPanel::cell, this),
                                this)),
          table_(makeTable(tr("Table"), model_, {})), editor_(new NumberField(tr("Value in the table"))),
          throttle_(playback.clock(), [this] { refresh(); }) {
        stack(*this, nullptr, {table_});
        table_->verticalHeader()->setMinimumSectionSize(0);
        table_->setHorizontalScrollBarPolicy(Qt::ScrollBarAsNeeded);
        table_->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
        table_->horizontalHeader()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
        table_->setToolTip(tr("Click a shaded cell to change it. m·v is momentum and ω is spin. Ek is "
                              "kinetic energy, Ep is potential energy "
                              "from the world's bottom-left corner, and E is their sum. "
                              "L is the angular momentum about the centre of mass of all the shapes."));
        table_->setSelectionMode(QAbstractItemView::NoSelection); // The rows show the document's selection.
        connect(&document, &Document::changed, this, [this](const Changes& changes) {
            table_->viewport()->update();
            if (changes.list) {
                editor_->restore();
                editor_->hide();
            } else if (editor_->isVisible() && !document_.shown().isFlying()) {
                editor_->display(settableValue(document_, edited_.first, edited_.second));
            }
            if (changes.contacts())
                throttle_.request(changes.list || (!document_.shown().isFlying() &&
                                                   document_.shown().freeShapes().size() < 5000),
                                  document_.isInGesture());
        });
        connect(&preferences, &Preferences::changed, this, [this] { refresh(); });
        setUpEditing();
    }

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }
    void changeEvent(QEvent* event) override {
        if (event->type() == QEvent::FontChange) {
            rowsMeasured_ = 0;
            refresh();
        }
    }

private:
    static constexpr int columnCount = motionColumns.size() + 1; ///< The first has the names.

    std::optional<Index> shapeIn(std::size_t row) const {
        return row < rows_.size() && rows_[row].kind == MotionRow::Kind::Shape &&
                       rows_[row].shape < document_.shown().size()
                   ? std::optional(rows_[row].shape)
                   : std::nullopt;
    }

    /// What a cell sets, if it can be edited. In the centre-of-mass frame a new velocity or place would move
    /// the frame, and so would not read as it was typed.
    std::optional<Parameter> parameterAt(std::size_t row, int column) const {
        const std::optional<Parameter> parameter =
            shapeIn(row) && column > 0 ? motionColumns[column - 1].parameter : std::nullopt;
        const bool isRelative = preferences_.options().centreFrame && parameter != Parameter::Mass &&
                                parameter != Parameter::Spin;
        return parameter && !isRelative &&
                       (parameter != Parameter::Spin ||
                        valueOf(document_.scene().shapes[*shapeIn(row)], *parameter))
                   ? parameter
                   : std::nullopt;
    }

    void setUpEditing() {
        editor_->setParent(table_->viewport());
        editor_->hide();
        auto* pin = new QAction(tr("Pin as a Slider"), editor_);
        editor_->addAction(pin);
        connect(pin, &QAction::triggered, this,
                [this] { pinSliders(document_, {{edited_.first}}, edited_.second); });
        connect(editor_, &NumberField::edited, this, [this](double value) {
            if (edited_.first >= document_.shown().size())
                return;
            assign(document_, {{edited_.first}}, {{edited_.second, value}});
        });
        connect(qApp, &QApplication::focusChanged, editor_, [this](QWidget*, const QWidget* now) {
            if (now && now != editor_ && now->window() == window())
                editor_->hide();
        });
        connect(table_, &QTableView::clicked, this, &BallsPanel::open);
        connect(table_, &QTableView::activated, this, &BallsPanel::open);
        table_->setContextMenuPolicy(Qt::CustomContextMenu);
        connect(table_, &QWidget::customContextMenuRequested, this, [=, this](QPoint at) {
            const QModelIndex index = table_->indexAt(at);
            QList<QAction*> offered = window()->findChildren<QAction*>("export-table");
            if (const auto parameter =
                    index.isValid() ? parameterAt(index.row(), index.column()) : std::nullopt) {
                edited_ = {*shapeIn(index.row()), *parameter};
                offered.prepend(pin);
            }
            auto* menu = new QMenu(this);
            menu->setAttribute(Qt::WA_DeleteOnClose);
            menu->addActions(offered);
            menu->popup(table_->viewport()->mapToGlobal(at));
        });
    }

    /// Puts a field over a cell that can be edited. Any other cell selects its row's shape.
    void open(const QModelIndex& index) {
        const std::optional<Index> shape = shapeIn(index.row());
        const std::optional<Parameter> parameter = parameterAt(index.row(), index.column());
        if (shape && !parameter)
            document_.selection().set({*shape});
        if (!parameter)
            return;
        edited_ = {*shape, *parameter};
        editor_->setGeometry(table_->visualRect(index).adjusted(0, 0, 24, 0));
        fitToScene(*editor_, dimensionOf(*parameter), document_.settings());
        editor_->setUnit({});
        editor_->display(settableValue(document_, *shape, *parameter));
        editor_->show();
        editor_->setFocus();
        editor_->selectAll();
    }

    QVariant cell(std::size_t row, int column, int role) const {
        const std::optional<Index> shape = shapeIn(row);
        if (row >= rows_.size() || (!shape && rows_[row].kind == MotionRow::Kind::Shape))
            return {};
        if (role == Qt::FontRole && !shape) {
            QFont bold = font();
            bold.setWeight(row == 0 ? QFont::DemiBold : QFont::Normal);
            return bold;
        }
        if (role == Qt::BackgroundRole && shape && document_.selection().contains(*shape))
            return palette().highlight();
        if (role == Qt::BackgroundRole && parameterAt(row, column))
            return palette().button();
        if (role == Qt::DecorationRole && column == 0 && shape)
            return colorOf(document_.shown().look(*shape), Theme::matching(palette()));
        if (role == Qt::TextAlignmentRole && column > 0)
            return int{Qt::AlignRight | Qt::AlignVCenter};
        if (role == Qt::ToolTipRole && column == 0 && shape)
            return plainToolTip(labelOf(document_.scene().shapes[*shape]));
        if (role != Qt::DisplayRole)
            return {};
        if (column == 0)
            return shape ? labelOf(document_.scene().shapes[*shape]) : displayName(rows_[row].kind);
        const std::optional<double> figure = rows_[row].figures[column - 1];
        return figure ? figureText(*figure, 0, 3) : QString();
    }

    void refresh() {
        if (!isVisible())
            return;
        std::vector<ListedBody> bodies;
        bool spins = false;
        for (const MovingShape& one : document_.shown().freeShapes())
            if (!one.pose.gone) {
                bodies.push_back({one.pose.shape, one.body()});
                spins = spins || std::abs(one.pose.motion.spin) + std::abs(one.pose.motion.angle) >= 1e-9;
            }
        const std::optional<double> elastic = document_.shown().elasticEnergy(document_.scene());
        const bool centreFrame = preferences_.options().centreFrame;
        rows_ = motionRowsOf(bodies, elastic, document_.settings(), centreFrame);
        const auto show = [this](std::size_t column, bool shown) {
            table_->setColumnHidden(static_cast<int>(column) + 1, !shown);
        };
        const bool hasPotential =
            elastic || (document_.settings().simulation.gravity != Vec2{} && !centreFrame);
        show(speedColumn, !hasPotential && !spins); // Otherwise the table has no room for it.
        show(potentialColumn, hasPotential);
        show(potentialColumn + 1, hasPotential);
        show(spinColumn, spins);
        // The angular momentum is worth a column once there is any, unless gravity or springs need the room.
        show(spinColumn + 1, document_.shown().hasBodies() && !hasPotential && !rows_.empty() &&
                                 (spins || rows_[0].figures.back() != 0));
        table_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 4);
        model_->setRowCount(rows_.size());
        showHeadings();
    }

    void showHeadings() {
        const auto widthOf = [this](const QString& text) {
            return fontMetrics().horizontalAdvance(text) + 9;
        };
        QStringList headings{preferences_.options().centreFrame ? tr("From the\ncentre of mass") : QString()};
        // A name comes after a swatch of the shape's colour. A very long name is cut short.
        const int sample = table_->iconSize().width() + 8;
        int names = widthOf(tr("Centre of mass"));
        for (std::size_t row = 0; row < std::min<std::size_t>(rows_.size(), 200); ++row)
            names = std::max(names,
                             widthOf(cell(row, 0, Qt::DisplayRole).toString()) + (shapeIn(row) ? sample : 0));
        table_->setColumnWidth(0, std::min(names, widthOf(QString(26, '0'))));
        for (const auto& [symbol, dimension, parameter] : motionColumns) {
            const QString unit = unitText(dimension, document_.axes());
            const int column = static_cast<int>(headings.size());
            // A column only grows, so that the table does not tremble in a run.
            int& width = widths_[column - 1];
            width = std::max({rows_.size() == rowsMeasured_ ? width : 0, widthOf(unit),
                              widthOf(dimension == Dimension::Mass ? "000" : "-0.00")});
            for (std::size_t row = 0; row < std::min<std::size_t>(rows_.size(), 20); ++row)
                width = std::max(width,
                                 widthOf(cell(row, column, Qt::DisplayRole).toString()) + (row == 0 ? 6 : 0));
            table_->setColumnWidth(column, width);
            headings << symbol + ("\n" + unit);
        }
        rowsMeasured_ = document_.shown().isInRun() ? rows_.size() : 0;
        model_->setHeadings(headings);
    }

    Document& document_;
    const Preferences& preferences_;
    std::vector<MotionRow> rows_;
    std::pair<Index, Parameter> edited_; ///< The number that `editor_` is for.
    std::array<int, columnCount - 1> widths_{};
    std::size_t rowsMeasured_ = 0;
    TableModel* model_;
    QTableView* table_;
    NumberField* editor_;
    Throttle throttle_;
};

} // namespace

QWidget* makeBallsPanel(Document& document, const Playback& playback, const Preferences& preferences) {
    return new BallsPanel(document, playback, preferences);
}

} // namespace carom
