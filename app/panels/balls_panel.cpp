// The Free Shapes panel: a table of each free shape's mass, motion, momentum and energy, with their totals.
#include "drawing/renderer.h"
#include "lessons/statistics.h"
#include "panels/form.h"
#include "panels/panels.h"
#include "panels/table.h"
#include "panels/throttle.h"
#include "playback/playback.h"

#include <QHeaderView>

namespace carom {
namespace {

class BallsPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(BallsPanel)

public:
    BallsPanel(Document& document, const Playback& playback)
        : document_(document), model_(new TableModel(QStringList(columnCount, QString()),
                                                     std::bind_front(&BallsPanel::cell, this), this)),
          table_(makeTable(tr("Free Shapes"), model_, {})),
          throttle_(playback.clock(), [this] { refresh(); }) {
        stack(*this, nullptr, {table_});
        table_->setHorizontalScrollBarPolicy(Qt::ScrollBarAsNeeded);
        table_->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
        table_->horizontalHeader()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
        table_->setToolTip(tr("m·v is momentum and ω is spin. Ek is kinetic energy, Ep is potential energy "
                              "from the world's bottom-left corner, and E is their sum. "
                              "L is the angular momentum about the centre of mass of all the shapes."));
        table_->setSelectionMode(QAbstractItemView::NoSelection); // The rows show the document's selection.
        connect(&document, &Document::changed, this, [this](const Changes& changes) {
            table_->viewport()->update();
            if (changes.contacts())
                throttle_.request(changes.list || (!document_.shown().isFlying() &&
                                                   document_.shown().freeShapes().size() < 5000),
                                  document_.isInGesture());
        });
        connect(table_, &QTableView::clicked, this, [this](const QModelIndex& index) {
            if (const std::optional<Index> shape = rows_[index.row()].shape)
                document_.selection().set({*shape});
        });
    }

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    static constexpr int columnCount = 13;
    static constexpr int potentialColumn = 7; ///< The column of total energy comes next.
    static constexpr int spinColumn = 11;     ///< The column of angular momentum comes next.
    using Figures = std::array<std::optional<double>, columnCount - 1>;

    struct Row {
        std::optional<Index> shape;
        Figures figures;
    };

    /// `centre` is the point about which the angular momentum is taken.
    Figures figuresOf(const Body& body, Vec2 centre) const {
        const Vec2 momentum = momentumOf(body);
        const double kinetic = kineticEnergyOf(body);
        const double potential = potentialEnergyOf(body, document_.settings());
        return {body.mass,       body.velocity.x, body.velocity.y, momentum.x,
                momentum.y,      kinetic,         potential,       kinetic + potential,
                body.position.x, body.position.y, body.spin,       angularMomentumOf(body, centre)};
    }

    QVariant cell(std::size_t row, int column, int role) const {
        if (row >= rows_.size() || rows_[row].shape >= document_.shown().size())
            return {};
        const std::optional<Index> shape = rows_[row].shape;
        if (role == Qt::FontRole && !shape) {
            QFont bold = font();
            bold.setWeight(row == 0 ? QFont::DemiBold : QFont::Normal);
            return bold;
        }
        if (role == Qt::BackgroundRole && shape && document_.selection().contains(*shape))
            return palette().highlight();
        if (role == Qt::DecorationRole && column == 0 && shape)
            return colorOf(document_.shown().look(*shape), Theme::matching(palette()));
        if (role == Qt::TextAlignmentRole && column > 0)
            return int{Qt::AlignRight | Qt::AlignVCenter};
        if (role == Qt::ToolTipRole && column == 0 && shape)
            return plainToolTip(labelOf(document_.scene().shapes[*shape]));
        if (role != Qt::DisplayRole)
            return {};
        if (column == 0)
            return shape      ? labelOf(document_.scene().shapes[*shape])
                   : row == 0 ? tr("Total")
                   : row == 1 ? tr("Centre of mass")
                              : tr("Springs");
        const std::optional<double> figure = rows_[row].figures[column - 1];
        return figure ? figureText(*figure, scales_[column - 1], 3) : QString();
    }

    void refresh() {
        if (!isVisible())
            return;
        const std::vector<Body> bodies = document_.shown().bodies();
        rows_.clear();
        const std::optional<Body> all = centreOfMass(bodies);
        const Vec2 centre = all ? all->position : Vec2{};
        const std::optional<double> elastic = document_.shown().elasticEnergy(document_.scene());
        if (all) {
            double energy = 0;
            double momenta = 0;
            double angular = 0;
            for (const Body& body : bodies) {
                energy += kineticEnergyOf(body);
                momenta += length(momentumOf(body));
                angular += angularMomentumOf(body, centre);
            }
            const double potential = potentialEnergyOf(*all, document_.settings()) + elastic.value_or(0);
            const Figures whole = figuresOf(*all, centre);
            Figures total{whole[0], {}, {}, whole[3], whole[4], energy, potential, energy + potential};
            total.back() = angular;
            rows_ = {{{}, total},
                     {{}, {std::nullopt, whole[1], whole[2], {}, {}, {}, {}, {}, whole[8], whole[9]}}};
            if (elastic)
                rows_.push_back({{}, {std::nullopt, {}, {}, {}, {}, {}, elastic, elastic}});
            // Momenta that cancel leave rounding error, which is shown as 0.
            const double size = longerSide(document_.settings().world.box());
            const double weight = all->mass * length(document_.settings().simulation.gravity);
            // So does a shape that hangs still, which is why the speed of a fall counts too.
            momenta += std::sqrt(all->mass * weight * size);
            scales_ = {0,
                       momenta / all->mass,
                       momenta / all->mass,
                       momenta * 1e-3,
                       momenta * 1e-3,
                       (energy + weight * size) * 1e-10,
                       weight * size + 1e-3 * energy,
                       weight * size + 1e-3 * energy,
                       size,
                       size,
                       1e-3,
                       momenta * size};
        }
        for (const int column : {potentialColumn, potentialColumn + 1})
            table_->setColumnHidden(column, document_.settings().simulation.gravity == Vec2{} && !elastic);
        table_->setColumnHidden(spinColumn, std::ranges::all_of(bodies, [](const Body& body) {
                                    return std::abs(body.spin) + std::abs(body.angle) < 1e-9;
                                }));
        table_->setColumnHidden(spinColumn + 1, !document_.shown().hasBodies());
        for (const MovingShape& one : document_.shown().freeShapes())
            if (!one.pose.gone)
                rows_.push_back({one.pose.shape, figuresOf(one.body(), centre)});
        model_->setRowCount(rows_.size());
        showHeadings();
    }

    void showHeadings() {
        using enum Dimension;
        const std::array<std::pair<const char*, Dimension>, columnCount - 1> columns{
            {{"m", Mass},
             {"vx", Speed},
             {"vy", Speed},
             {"m·vx", Momentum},
             {"m·vy", Momentum},
             {"Ek", Energy},
             {"Ep", Energy},
             {"E", Energy},
             {"x", Length},
             {"y", Length},
             {"ω", Spin},
             {"L", AngularMomentum}}};
        const auto widthOf = [this](const QString& text) {
            return fontMetrics().horizontalAdvance(text) + 9;
        };
        QStringList headings{""};
        // A name comes after a swatch of the shape's colour. A very long name is cut short.
        const int sample = table_->iconSize().width() + 8;
        int names = widthOf(tr("Centre of mass"));
        for (std::size_t row = 0; row < std::min<std::size_t>(rows_.size(), 200); ++row)
            names = std::max(names, widthOf(cell(row, 0, Qt::DisplayRole).toString()) +
                                        (rows_[row].shape ? sample : 0));
        table_->setColumnWidth(0, std::min(names, widthOf(QString(26, '0'))));
        for (const auto& [symbol, dimension] : columns) {
            const QString unit = unitText(dimension, document_.settings().unit);
            const int column = static_cast<int>(headings.size());
            // A column only grows, so that the table does not tremble in a run.
            int& width = widths_[column - 1];
            width = std::max({rows_.size() == rowsMeasured_ ? width : 0, widthOf(unit),
                              widthOf(dimension == Mass ? "000" : "-0.000")});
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
    std::vector<Row> rows_;
    std::array<double, columnCount - 1> scales_{};
    std::array<int, columnCount - 1> widths_{};
    std::size_t rowsMeasured_ = 0;
    TableModel* model_;
    QTableView* table_;
    Throttle throttle_;
};

} // namespace

QWidget* makeBallsPanel(Document& document, const Playback& playback) {
    return new BallsPanel(document, playback);
}

} // namespace carom
