#include "panels/chart.h"

#include "editing/snapping.h"
#include "panels/form.h"

#include <QCategoryAxis>
#include <QChartView>
#include <QGraphicsLayout>
#include <QLineSeries>
#include <QMouseEvent>

namespace carom {
namespace {

/// Labels at round numbers. They are worked out here, since the sums of Qt's own axis miss zero by a hair.
void setTicks(QCategoryAxis& axis, Interval range, int ticks, bool widen) {
    const double step = roundAbove((range.high - range.low) / ticks);
    if (widen)
        range = {std::floor(range.low / step) * step, std::ceil(range.high / step) * step};
    QStringList labels;
    std::vector<double> values;
    for (int tick = 0; tick <= ticks + 2; ++tick)
        if (const double value = (std::ceil(range.low / step - 1e-9) + tick) * step;
            value <= range.high + 1e-9 * step) {
            values.push_back(std::clamp(value, range.low, range.high));
            labels << QString::number(roundedTo(value, step) + 0.0, 'g', 7);
        }
    axis.setRange(range.low, range.high);
    if (labels == axis.categoriesLabels())
        return;
    for (const QString& old : axis.categoriesLabels())
        axis.remove(old);
    axis.setStartValue(range.low - step);
    for (int tick = 0; tick < labels.size(); ++tick)
        axis.append(labels[tick], values[tick]);
}

QList<QPointF> outlineOf(const Curve& curve) {
    if (!curve.isBars || curve.points.isEmpty())
        return curve.points;
    const QPointF half(curve.points[0].x(), 0);
    QList<QPointF> outline;
    for (const QPointF top : curve.points)
        outline << QPointF(top.x(), 0) - half << top - half << top + half << QPointF(top.x(), 0) + half;
    return outline;
}

} // namespace

Chart::Chart() : legend_(new QLabel), view_(new QChartView), cursor_(new QGraphicsLineItem(view_->chart())) {
    QChart* chart = view_->chart();
    chart->layout()->setContentsMargins(0, 0, 0, 0);
    chart->setMargins({0, 8, 10, 0});
    chart->setBackgroundVisible(false);
    chart->legend()->hide();
    for (const int axis : {0, 1}) {
        axes_[axis] = new QCategoryAxis;
        axes_[axis]->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
        axes_[axis]->setTruncateLabels(false);
        chart->addAxis(axes_[axis], axis == 0 ? Qt::AlignBottom : Qt::AlignLeft);
    }
    cursor_->setZValue(10);
    view_->setRenderHint(QPainter::Antialiasing);
    view_->setFrameShape(QFrame::NoFrame);
    view_->setMinimumSize(140, 70);
    view_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    view_->setAcceptDrops(false);
    view_->setFocusPolicy(Qt::NoFocus);
    view_->viewport()->setMouseTracking(true);
    view_->viewport()->installEventFilter(this);
    legend_->setTextFormat(Qt::RichText);
    legend_->setWordWrap(true);
    legend_->setMinimumWidth(40);
    legend_->setContentsMargins(6, 2, 6, 0);
    legend_->setAccessibleName(Ui::tr("Legend"));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(legend_);
    layout->addWidget(view_, 1);
}

void Chart::display(Plot plot, std::vector<QColor> colors, const QString& note) {
    plot_ = std::move(plot);
    colors_ = std::move(colors);
    note_ = note;
    QChart* chart = view_->chart();
    while (std::cmp_less(chart->series().size(), plot_.curves.size())) {
        auto* series = new QLineSeries;
        chart->addSeries(series);
        series->attachAxis(axes_[0]);
        series->attachAxis(axes_[1]);
    }
    Interval heights{0, 0};
    for (int i = 0; i < chart->series().size(); ++i) {
        auto* series = static_cast<QLineSeries*>(chart->series()[i]);
        const bool isUsed = std::cmp_less(i, plot_.curves.size());
        series->replace(isUsed ? outlineOf(plot_.curves[i]) : QList<QPointF>());
        if (isUsed)
            series->setPen(QPen(colors_[i], 1.6, plot_.curves[i].isSum ? Qt::DashLine : Qt::SolidLine));
        for (const QPointF& point : series->points())
            heights = {std::min(heights.low, point.y() * 1.02), std::max(heights.high, point.y() * 1.02)};
    }
    // Rounding error just below zero is no reason for a whole step of the axis.
    const double span = heights.high - heights.low;
    heights = span > 1e-9 ? Interval{heights.low < -1e-9 * span ? heights.low : 0,
                                     heights.high > 1e-9 * span ? heights.high : 0}
                          : Interval{-1, 1};
    const Theme& theme = Theme::matching(palette());
    for (QCategoryAxis* axis : axes_) {
        axis->setLabelsFont(font());
        axis->setTitleFont(font());
        axis->setLabelsColor(theme.faintInk);
        axis->setTitleBrush(theme.faintInk);
        axis->setLinePenColor(theme.majorGrid);
        axis->setGridLineColor(theme.majorGrid);
    }
    cursor_->setPen(QPen(theme.faintInk));
    // In a low panel the axes' titles would leave no room for the curves, so the legend has the units.
    const bool isRoomy = view_->height() >= 150 || !title_.isEmpty();
    axes_[0]->setTitleText(isRoomy ? plot_.xTitle : QString());
    axes_[1]->setTitleText(isRoomy ? plot_.yTitle : QString());
    setTicks(*axes_[0], plot_.xRange, std::clamp(width() / 70, 2, 10), false);
    setTicks(*axes_[1], heights, std::clamp(height() / 45, 2, 8), true);
    showLegend();
}

void Chart::showLegend() {
    QStringList parts;
    std::optional<double> at;
    for (std::size_t i = 0; i < plot_.curves.size(); ++i) {
        const QList<QPointF>& points = plot_.curves[i].points;
        if (points.isEmpty())
            continue;
        QString text = plot_.curves[i].name;
        if (hovered_) {
            const QPointF nearest = std::ranges::min(
                points, {}, [&](QPointF point) { return std::abs(point.x() - at.value_or(*hovered_)); });
            if (nearest.x() == at.value_or(nearest.x()))
                text += " " + figureText(nearest.y(), axes_[1]->max() - axes_[1]->min());
            at = at.value_or(nearest.x());
        }
        parts << "<span style='color:" + colors_[i].name() + "'>■</span>&nbsp;" +
                     text.toHtmlEscaped().replace(' ', "&nbsp;");
    }
    QString lead = title_;
    if (parts.isEmpty())
        lead = note_;
    else if (at)
        lead = plot_.xTitle + " " + roundedText(*at, 4) + ":";
    else if (axes_[0]->titleText().isEmpty())
        lead = Ui::tr("%1 against %2:").arg(plot_.yTitle, plot_.xTitle);
    legend_->setText(lead.toHtmlEscaped() + " " + parts.join(" &nbsp;"));
    const QRectF area = view_->chart()->plotArea();
    const double x = view_->chart()->mapToPosition({at.value_or(0), 0}).x();
    cursor_->setLine(x, area.top(), x, area.bottom());
    cursor_->setVisible(at.has_value());
}

bool Chart::eventFilter(QObject* /*receiver*/, QEvent* event) {
    if (event->type() != QEvent::MouseMove && event->type() != QEvent::Leave)
        return false;
    hovered_.reset();
    if (event->type() == QEvent::MouseMove && !plot_.curves.empty())
        hovered_ = view_->chart()->mapToValue(static_cast<QMouseEvent*>(event)->position()).x();
    showLegend();
    return false;
}

QImage Chart::picture(const QString& title) const {
    constexpr QSize size(640, 360);
    constexpr int ratio = 3;
    Chart copy;
    copy.title_ = title + ":";
    copy.setAttribute(Qt::WA_DontShowOnScreen);
    copy.resize(size);
    copy.display(plot_, colors_, note_);
    copy.show();
    QCoreApplication::sendPostedEvents(); // Qt Charts lays itself out by posted events.
    QImage image(size * ratio, QImage::Format_RGB32);
    image.setDevicePixelRatio(ratio);
    copy.render(&image);
    image.setDevicePixelRatio(1);
    return image;
}

} // namespace carom
