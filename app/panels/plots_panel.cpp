#include "drawing/renderer.h"
#include "panels/chart.h"
#include "panels/form.h"
#include "panels/icons.h"
#include "panels/panels.h"
#include "panels/throttle.h"
#include "playback/playback.h"

#include <QToolButton>

namespace carom {
namespace {

class PlotsPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(PlotsPanel)

public:
    PlotsPanel(const Document& document, Playback& playback, Preferences& preferences,
               const ExportPlot& exportPlot)
        : document_(document), playback_(playback), preferences_(preferences),
          span_(makeComboBox(tr("Time span of the plots"), {})),
          throttle_(playback.clock(), [this] { refresh(); }) {
        for (const double seconds : {1, 2, 5, 10, 20, 30, 60})
            span_->addItem(amountText(seconds, Dimension::Time, {}), seconds);
        span_->setToolTip(span_->accessibleName());
        span_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        connect(span_, &QComboBox::activated, this,
                [this] { preferences_.set(&Options::plotSeconds, span_->currentData().toDouble()); });
        auto* layout = new QHBoxLayout(this);
        layout->setContentsMargins(6, 2, 2, 0);
        for (std::size_t plot = 0; plot < limits::plots; ++plot)
            layout->addWidget(makeColumn(plot, exportPlot), 1);
        connect(&document, &Document::changed, this,
                [this] { throttle_.request(!document_.shown().isFlying() && !document_.isInGesture()); });
        connect(&playback, &Playback::changed, this, [this] { throttle_.request(false); });
        connect(&preferences, &Preferences::changed, this, [this] { refresh(); });
    }

protected:
    void showEvent(QShowEvent* /*event*/) override {
        playback_.setPlotsWanted(true);
        refresh();
    }
    void hideEvent(QHideEvent* /*event*/) override { playback_.setPlotsWanted(false); }
    void changeEvent(QEvent* /*event*/) override { throttle_.request(false); }
    void resizeEvent(QResizeEvent* /*event*/) override {
        charts_.back()->parentWidget()->setVisible(width() >= 600);
        throttle_.request(false);
    }

private:
    QWidget* makeColumn(std::size_t plot, const ExportPlot& exportPlot) {
        QComboBox* choice = choices_[plot] = makeComboBox(tr("Plotted quantity"), displayNames<Quantity>());
        choice->setMaxVisibleItems(choice->count());
        connect(choice, &QComboBox::activated, this, [=, this](int quantity) {
            auto plots = preferences_.options().plots;
            plots[plot] = static_cast<Quantity>(quantity);
            preferences_.set(&Options::plots, plots);
        });
        Chart* chart = charts_[plot] = new Chart;
        auto* save = new QToolButton;
        save->setIcon(themedIcon("export"));
        save->setAccessibleName(tr("Export this plot"));
        save->setToolTip(tr("Export this plot as a picture or as CSV"));
        connect(save, &QToolButton::clicked, this,
                [=] { exportPlot(Plot(chart->plot()), chart->picture(choice->currentText())); });
        auto* controls = new QHBoxLayout;
        controls->addWidget(choice, 1);
        if (plot == 0)
            controls->addWidget(span_);
        controls->addWidget(save);
        controls->setObjectName(plot == 0 ? "header" : "");
        auto* column = new QWidget;
        stack(*column, controls, {chart});
        controls->setContentsMargins(0, 0, 0, 0);
        controls->setSpacing(4);
        return column;
    }

    /// A colour for each curve. A shape's curve has the shape's colour, unless an earlier curve has that.
    std::vector<QColor> colorsOf(const Plot& plot) const {
        const Theme& theme = Theme::matching(palette());
        const std::array spare{theme.ball,  theme.overlap, theme.touch,  theme.nearMiss,
                               theme.stray, theme.shape,   theme.second, theme.guide};
        std::vector<QColor> colors;
        const auto isFree = [&](const QColor& color) { return std::ranges::count(colors, color) == 0; };
        for (const Curve& curve : plot.curves) {
            const QColor own = curve.isSum   ? theme.ink
                               : curve.shape ? colorOf(document_.shown().look(*curve.shape), theme)
                                             : theme.ball;
            colors.push_back(isFree(own) ? own : *std::ranges::find_if(spare, isFree));
        }
        return colors;
    }

    void refresh() {
        const Options& options = preferences_.options();
        span_->setPlaceholderText(amountText(options.plotSeconds, Dimension::Time, {}));
        span_->setCurrentIndex(span_->findData(options.plotSeconds));
        for (std::size_t i = 0; i < charts_.size() && isVisible(); ++i) {
            choices_[i]->setCurrentIndex(static_cast<int>(options.plots[i]));
            if (!charts_[i]->isVisible())
                continue;
            Plot plot = plotOf(
                options.plots[i], playback_.frame(), document_.scene(),
                [&] {
                    const Axes axes = axesShown(document_.scene(), document_.shown(), options);
                    return listOf(document_.shown().bodies(),
                                  [&](const Body& body) { return axes.relative(body); });
                },
                options.plotSeconds);
            std::vector<QColor> colors = colorsOf(plot);
            charts_[i]->display(std::move(plot), std::move(colors),
                                !playback_.frame() ? tr("Play to plot.")
                                : isOfJoints(options.plots[i])
                                    ? tr("Select up to eight rods, strings or springs.")
                                    : tr("Select up to eight free shapes."));
        }
    }

    const Document& document_;
    Playback& playback_;
    Preferences& preferences_;
    QComboBox* span_;
    std::array<QComboBox*, limits::plots> choices_{};
    std::array<Chart*, limits::plots> charts_{};
    Throttle throttle_;
};

} // namespace

QWidget* makePlotsPanel(const Document& document, Playback& playback, Preferences& preferences,
                        const ExportPlot& exportPlot) {
    return new PlotsPanel(document, playback, preferences, exportPlot);
}

} // namespace carom
