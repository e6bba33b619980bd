#include "panels/chart.h"

#include "editing/snapping.h"
#include "panels/form.h"

#include <QMouseEvent>
#include <QPainter>

namespace carom {
namespace {

QList<QPointF> outlineOf(const Curve& curve) {
    if (!curve.isBars || curve.points.isEmpty())
        return curve.points;
    const QPointF half(curve.points[0].x(), 0);
    QList<QPointF> outline;
    for (const QPointF top : curve.points)
        outline << QPointF(top.x(), 0) - half << top - half << top + half << QPointF(top.x(), 0) + half;
    return outline;
}

/// The range of y that shows every point, and zero.
Interval heightsOf(const Plot& plot) {
    Interval heights{0, 0};
    for (const Curve& curve : plot.curves)
        for (const QPointF& point : curve.points)
            heights = {std::min(heights.low, point.y() * 1.02), std::max(heights.high, point.y() * 1.02)};
    // Rounding error just below zero is no reason for a whole step of the axis.
    const double span = heights.high - heights.low;
    return span > 1e-9 ? Interval{heights.low < -1e-9 * span ? heights.low : 0,
                                  heights.high > 1e-9 * span ? heights.high : 0}
                       : Interval{-1, 1};
}

} // namespace

Chart::Chart() : legend_(new QLabel) {
    setMouseTracking(true);
    legend_->setTextFormat(Qt::RichText);
    legend_->setWordWrap(true);
    legend_->setMinimumWidth(40);
    legend_->setAccessibleName(Ui::tr("Legend"));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 2, 6, 0);
    layout->addWidget(legend_);
    layout->addItem(new QSpacerItem(128, 60, QSizePolicy::MinimumExpanding, QSizePolicy::MinimumExpanding));
}

/// An axis with about `ticks` labels at round numbers. With `widen`, its range grows to end at such numbers
/// too.
Chart::Axis Chart::axisFor(Interval range, int ticks, bool widen) {
    const double step = roundAbove((range.high - range.low) / ticks);
    if (widen)
        range = {std::floor(range.low / step) * step, std::ceil(range.high / step) * step};
    Axis axis{range};
    for (int tick = 0; tick <= ticks + 2; ++tick)
        if (const double value = (std::ceil(range.low / step - 1e-9) + tick) * step;
            value <= range.high + 1e-9 * step)
            axis.ticks.emplaceBack(value, figureText(roundedTo(value, step) + 0.0, 0, 6));
    return axis;
}

void Chart::display(Plot plot, std::vector<QColor> colors, const QString& note) {
    plot_ = std::move(plot);
    colors_ = std::move(colors);
    note_ = note;
    x_ = axisFor(plot_.xRange, std::clamp(width() / 70, 2, 10), false);
    y_ = axisFor(heightsOf(plot_), std::clamp(height() / 45, 2, 8), true);
    showLegend();
}

/// The rectangle inside the axes, in pixels.
QRectF Chart::plotArea() const {
    const int line = fontMetrics().height();
    const int title = hasTitles() ? line + 4 : 0;
    int labels = 0;
    for (const auto& [value, label] : y_.ticks)
        labels = std::max(labels, fontMetrics().horizontalAdvance(label));
    return QRectF(rect()).adjusted(title + labels + 10, legend_->geometry().bottom() + 0.7 * line, -line,
                                   -line - title - 4);
}

QTransform Chart::toScreen() const {
    const QRectF area = plotArea();
    return QTransform::fromTranslate(area.left(), area.bottom())
        .scale(area.width() / (x_.range.high - x_.range.low), -area.height() / (y_.range.high - y_.range.low))
        .translate(-x_.range.low, -y_.range.low);
}

void Chart::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = Theme::matching(palette());
    const QRectF area = plotArea();
    const QTransform transform = toScreen();
    QPainter painter(this);
    const auto label = [&](QPointF at, int alignment, const QString& text) {
        painter.setPen(theme.faintInk);
        painter.drawText(QRectF(at, QSizeF(0, 0)), alignment | Qt::TextDontClip, text);
    };
    const auto rule = [&](QPointF from, QPointF to, const QColor& color) {
        painter.setPen(color);
        painter.drawLine(from, to);
    };
    for (const auto& [value, text] : x_.ticks) {
        const double x = transform.map(QPointF(value, 0)).x();
        rule({x, area.top()}, {x, area.bottom() + 2}, theme.majorGrid);
        label({std::min(x, width() - fontMetrics().horizontalAdvance(text) / 2.0), area.bottom() + 3},
              Qt::AlignHCenter | Qt::AlignTop, text);
    }
    double labelledAt = infinity; // In a low plot, a label that would touch the last one is left out.
    for (const auto& [value, text] : y_.ticks) {
        const double y = transform.map(QPointF(0, value)).y();
        rule({area.left() - 2, y}, {area.right(), y}, theme.majorGrid);
        if (labelledAt - y >= fontMetrics().ascent() + 1)
            label({area.left() - 5, labelledAt = y}, Qt::AlignRight | Qt::AlignVCenter, text);
    }
    painter.setPen(theme.majorGrid);
    painter.drawRect(area);
    if (hasTitles()) {
        label({area.center().x(), height() - 3.0}, Qt::AlignHCenter | Qt::AlignBottom, plot_.xTitle);
        painter.rotate(-90);
        label({-area.center().y(), 2}, Qt::AlignHCenter | Qt::AlignTop, plot_.yTitle);
        painter.rotate(90);
    }
    painter.setClipRect(area.adjusted(-1, -1, 1, 1));
    if (const double x = transform.map(QPointF(cursor_.value_or(0), 0)).x(); cursor_)
        rule({x, area.top()}, {x, area.bottom()}, theme.faintInk);
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t i = 0; i < plot_.curves.size(); ++i) {
        painter.setPen(QPen(colors_[i], 1.6, plot_.curves[i].isSum ? Qt::DashLine : Qt::SolidLine));
        painter.drawPolyline(transform.map(QPolygonF(outlineOf(plot_.curves[i]))));
    }
}

void Chart::showLegend() {
    QStringList parts;
    cursor_.reset();
    for (std::size_t i = 0; i < plot_.curves.size(); ++i) {
        const QList<QPointF>& points = plot_.curves[i].points;
        if (points.isEmpty())
            continue;
        QString text = plot_.curves[i].name;
        if (hovered_) {
            const QPointF nearest = std::ranges::min(
                points, {}, [&](QPointF point) { return std::abs(point.x() - cursor_.value_or(*hovered_)); });
            if (nearest.x() == cursor_.value_or(nearest.x()))
                text += " " + figureText(nearest.y(), y_.range.high - y_.range.low);
            cursor_ = cursor_.value_or(nearest.x());
        }
        parts << "<span style='color:" + colors_[i].name() + "'>■</span>&nbsp;" +
                     text.toHtmlEscaped().replace(' ', "&nbsp;");
    }
    QString lead = title_;
    if (parts.isEmpty())
        lead = note_;
    else if (cursor_)
        lead = plot_.xTitle + " " + roundedText(*cursor_, 4) + ":";
    else if (!hasTitles())
        lead = Ui::tr("In %1, against %2:").arg(plot_.yTitle, plot_.xTitle);
    legend_->setText(lead.toHtmlEscaped() + " " + parts.join(" &nbsp;"));
    update();
}

bool Chart::event(QEvent* event) {
    if (event->type() == QEvent::MouseMove || event->type() == QEvent::Leave) {
        hovered_.reset();
        if (event->type() == QEvent::MouseMove) {
            const QRectF area = plotArea();
            const double share =
                (static_cast<QMouseEvent*>(event)->position().x() - area.left()) / area.width();
            hovered_ = std::lerp(x_.range.low, x_.range.high, share);
        }
        showLegend();
    }
    return QWidget::event(event);
}

QImage Chart::picture(const QString& title) const {
    constexpr QSize size(640, 360);
    constexpr int ratio = 3;
    Chart copy;
    copy.title_ = title + ":";
    copy.resize(size);
    copy.display(plot_, colors_, note_);
    QImage image(size * ratio, QImage::Format_RGB32);
    image.setDevicePixelRatio(ratio);
    copy.render(&image);
    image.setDevicePixelRatio(1);
    return image;
}

} // namespace carom
