#pragma once

#include "drawing/theme.h"
#include "recording/plot.h"

#include <QWidget>

class QLabel;

namespace carom {

/// Draws a plot under its legend. While the pointer is over it, the legend gives the values there.
class Chart : public QWidget {
    Q_OBJECT
public:
    struct Axis {
        Interval range{0, 1};
        QList<std::pair<double, QString>> ticks{};
    };

    Chart();

    const Plot& plot() const { return plot_; }
    std::array<Axis, 2> axes() const { return {x_, y_}; }
    /// Shows a plot, with one colour for each curve. `note` stands in for the legend if there is nothing to
    /// draw.
    void display(Plot plot, std::vector<QColor> colors, const QString& note);
    /// Draws the chart at 1920 by 1080 pixels for export, whatever its size on the screen.
    QImage picture(const QString& title) const;
    /// The transform from the plot's values to the widget's pixels.
    QTransform toScreen() const;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    static Axis axisFor(Interval range, int ticks, bool widen);
    /// Whether there is room for the axes' titles. Otherwise the legend has them.
    bool hasTitles() const { return height() >= 170; }
    QRectF plotArea() const;
    void showLegend();

    Plot plot_;
    std::vector<QColor> colors_;
    QString note_;
    QString title_;
    Axis x_;
    Axis y_;
    std::optional<double> hovered_; ///< The pointer's x, in the plot's values.
    std::optional<double> cursor_;  ///< The x of the point that is nearest to the pointer.
    QLabel* legend_;
};

} // namespace carom
