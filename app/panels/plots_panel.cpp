#include "drawing/theme.h"
#include "panels/form.h"
#include "panels/panels.h"
#include "panels/throttle.h"
#include "playback/playback.h"

#include <QChartView>
#include <QGraphicsLayout>
#include <QLineSeries>
#include <QValueAxis>

namespace carom {
namespace {

struct Curve {
    QString name;
    QList<QPointF> points{};
};

struct Plot {
    QString xTitle;
    QString yTitle;
    std::vector<Curve> curves;
    Interval xRange;
};

enum class Quantity { Energy, Momentum, Position, Velocity, Speeds };

class Plots {
    Q_DECLARE_TR_FUNCTIONS(Plots)
public:
    static QStringList names() {
        return {tr("Energy"), tr("Momentum"), tr("Selected ball's position"), tr("Selected ball's velocity"),
                tr("Histogram of speeds")};
    }

    static Plot of(Quantity quantity, const Frame& frame) {
        switch (quantity) {
        case Quantity::Energy:
            return overTime(frame, tr("mass·px²/s²"), {tr("kinetic"), tr("potential"), tr("total")},
                            [](const Sample& sample) {
                                return std::vector{sample.totals.kinetic, sample.totals.potential,
                                                   sample.totals.energy()};
                            });
        case Quantity::Momentum:
            return overTime(frame, tr("mass·px/s"), {"x", "y"},
                            [](const Sample& sample) { return parts(sample.totals.momentum); });
        case Quantity::Position:
            return overTime(frame, tr("px"), {"x", "y"}, [](const Sample& sample) {
                return sample.watched ? parts(sample.watched->position) : std::vector<double>{};
            });
        case Quantity::Velocity:
            return overTime(frame, tr("px/s"), {"vx", "vy"}, [](const Sample& sample) {
                return sample.watched ? parts(sample.watched->velocity) : std::vector<double>{};
            });
        case Quantity::Speeds:
            break;
        }
        return speeds(frame.own.motions);
    }

    static QString emptyNote(Quantity quantity) {
        return quantity == Quantity::Position || quantity == Quantity::Velocity
                   ? tr("Select one ball, and play.")
                   : tr("Play to plot.");
    }

private:
    static std::vector<double> parts(Vec2 v) { return {v.x, v.y}; }

    template <class Values>
    static Plot overTime(const Frame& frame, const QString& unit, const QStringList& names, Values valuesOf) {
        const double end = std::max(frame.time, Frame::plotSeconds);
        Plot plot{tr("time (s)"), unit, {}, {end - Frame::plotSeconds, end}};
        for (const QString& name : names)
            plot.curves.push_back({name});
        for (const Sample& sample : frame.samples) {
            const std::vector<double> values = valuesOf(sample);
            for (std::size_t i = 0; i < values.size(); ++i)
                plot.curves[i].points << QPointF(sample.time, values[i]);
        }
        return plot;
    }

    static Plot speeds(const Motions& balls) {
        constexpr int bins = 24;
        double fastest = 0;
        for (const ShapeMotion& ball : balls)
            fastest = std::max(fastest, length(ball.motion.velocity));
        // The range changes only in steps, so that the axis does not jitter.
        const double range = 3 * std::exp2(std::ceil(std::log2(std::max(fastest, 1e-3) / 3)));
        std::array<int, bins> counts{};
        for (const ShapeMotion& ball : balls)
            ++counts[std::min(static_cast<int>(length(ball.motion.velocity) / range * bins), bins - 1)];
        Plot plot{tr("speed (px/s)"), tr("balls"), {{}}, {0, range}};
        for (int bin = 0; bin < bins && !balls.empty(); ++bin) {
            const double from = range * bin / bins;
            const double to = range * (bin + 1) / bins;
            plot.curves[0].points << QPointF(from, 0) << QPointF(from, counts[bin])
                                  << QPointF(to, counts[bin]) << QPointF(to, 0);
        }
        return plot;
    }
};

/// Round ticks around a range.
void setRange(QValueAxis& axis, Interval range, int ticks, bool widen) {
    const double rough = (range.high - range.low) / ticks;
    const double decade = std::pow(10.0, std::floor(std::log10(rough)));
    const double step = decade * (rough > 5 * decade ? 10 : rough > 2 * decade ? 5 : rough > decade ? 2 : 1);
    if (widen)
        range = {std::floor(range.low / step) * step, std::ceil(range.high / step) * step};
    if (axis.tickInterval() != step) {
        axis.setTickInterval(
            1e300); // Or Qt Charts would first lay out the wide range with the old, fine step.
        axis.setRange(range.low, range.high);
        axis.setTickInterval(step);
    }
    axis.setRange(range.low, range.high);
}

class Chart : public QWidget {
public:
    explicit Chart(Quantity quantity)
        : choice_(makeComboBox(Ui::tr("Plotted quantity"), Plots::names())), chart_(new QChart) {
        choice_->setCurrentIndex(static_cast<int>(quantity));
        chart_->layout()->setContentsMargins(0, 0, 0, 0);
        chart_->setMargins({2, 2, 6, 0});
        chart_->setBackgroundRoundness(0);
        chart_->legend()->setAlignment(Qt::AlignRight);
        chart_->legend()->setMarkerShape(QLegend::MarkerShapeFromSeries);
        for (QValueAxis* axis : {x_, y_}) {
            axis->setTickType(QValueAxis::TicksDynamic);
            axis->setTickInterval(1e300);
            // Beside narrow labels, Qt Charts leaves no room for a Chinese title.
            axis->setLabelFormat(axis == y_ ? "&nbsp;&nbsp;%.8g" : "%.8g");
            axis->setTruncateLabels(false);
            axis->setTitleFont(font());
            chart_->addAxis(axis, axis == x_ ? Qt::AlignBottom : Qt::AlignLeft);
        }
        for (QLineSeries*& series : series_) {
            chart_->addSeries(series = new QLineSeries);
            series->attachAxis(x_);
            series->attachAxis(y_);
        }
        auto* view = new QChartView(chart_);
        view->setRenderHint(QPainter::Antialiasing);
        view->setFrameShape(QFrame::NoFrame);
        view->setMinimumSize(160, 130);
        view->setAcceptDrops(false);
        view->setFocusPolicy(Qt::NoFocus);
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(0, 0, 0, 0);
        layout->setSpacing(2);
        layout->addWidget(choice_);
        layout->addWidget(view);
    }

    QComboBox* choice() const { return choice_; }

    void plot(const Frame& frame) {
        const auto quantity = static_cast<Quantity>(choice_->currentIndex());
        const Plot plot = Plots::of(quantity, frame);
        Interval heights{0, quantity == Quantity::Speeds ? 3.0 : 0.0};
        for (std::size_t i = 0; i < series_.size(); ++i) {
            const Curve curve = i < plot.curves.size() ? plot.curves[i] : Curve{};
            series_[i]->setVisible(i < plot.curves.size());
            series_[i]->setName(curve.name);
            series_[i]->replace(curve.points);
            for (const QPointF& point : curve.points)
                heights = {std::min(heights.low, point.y()), std::max(heights.high, point.y() * 1.02)};
        }
        chart_->setTitle(plot.curves[0].points.isEmpty() ? Plots::emptyNote(quantity) : QString());
        chart_->legend()->setVisible(plot.curves.size() > 1);
        x_->setTitleText(plot.xTitle);
        y_->setTitleText(plot.yTitle);
        setRange(*x_, plot.xRange, 5, false);
        setRange(*y_, heights.high - heights.low > 1e-9 ? heights : Interval{0, 3}, 3, true);
        applyTheme();
    }

private:
    void applyTheme() {
        const Theme& theme = Theme::matching(palette());
        if (std::exchange(theme_, &theme) == &theme)
            return;
        chart_->setBackgroundBrush(theme.world);
        chart_->setTitleBrush(theme.faintInk);
        chart_->legend()->setLabelColor(theme.ink);
        for (QValueAxis* axis : {x_, y_}) {
            axis->setLabelsColor(theme.faintInk);
            axis->setTitleBrush(theme.faintInk);
            axis->setLinePenColor(theme.majorGrid);
            axis->setGridLineColor(theme.majorGrid);
        }
        const std::array colors{theme.ball, theme.overlap, theme.ink};
        for (std::size_t i = 0; i < series_.size(); ++i)
            series_[i]->setPen(QPen(colors[i], 1));
    }

    QComboBox* choice_;
    QChart* chart_;
    QValueAxis* x_ = new QValueAxis;
    QValueAxis* y_ = new QValueAxis;
    std::array<QLineSeries*, 3> series_{};
    const Theme* theme_ = nullptr;
};

class PlotsPanel : public QWidget {
public:
    explicit PlotsPanel(Playback& playback)
        : playback_(playback), throttle_(playback.clock(), [this] { refresh(); }) {
        auto* layout = new QHBoxLayout(this);
        layout->setContentsMargins(4, 2, 4, 2);
        for (Chart* chart : charts_) {
            layout->addWidget(chart, 1);
            connect(chart->choice(), &QComboBox::currentIndexChanged, this, [this] { refresh(); });
        }
        connect(&playback, &Playback::changed, this, [this] { throttle_.request(!playback_.isPlaying()); });
    }

protected:
    void showEvent(QShowEvent* /*event*/) override {
        playback_.setPlotsWanted(true);
        refresh();
    }
    void hideEvent(QHideEvent* /*event*/) override { playback_.setPlotsWanted(false); }
    void changeEvent(QEvent* /*event*/) override { throttle_.request(false); }

private:
    void refresh() {
        static const Frame none;
        for (Chart* chart : charts_)
            if (isVisible())
                chart->plot(playback_.frame() ? *playback_.frame() : none);
    }

    Playback& playback_;
    std::array<Chart*, 2> charts_{new Chart(Quantity::Energy), new Chart(Quantity::Speeds)};
    Throttle throttle_;
};

} // namespace

QWidget* makePlotsPanel(Playback& playback) {
    return new PlotsPanel(playback);
}

} // namespace carom
