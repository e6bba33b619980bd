#pragma once

#include "drawing/theme.h"
#include "recording/plot.h"

#include <QWidget>

class QCategoryAxis;
class QChartView;
class QGraphicsLineItem;
class QLabel;

namespace carom {

/// Draws a plot under its legend. While the pointer is over it, the legend gives the values there.
class Chart : public QWidget {
public:
    Chart();

    const Plot& plot() const { return plot_; }
    /// One colour for each curve. `note` stands in for the legend if there is nothing to draw.
    void display(Plot plot, std::vector<QColor> colors, const QString& note);
    /// At a size for a slide, whatever its size on the screen.
    QImage picture(const QString& title) const;

protected:
    bool eventFilter(QObject* receiver, QEvent* event) override;

private:
    void showLegend();

    Plot plot_;
    std::vector<QColor> colors_;
    QString note_;
    QString title_;
    std::optional<double> hovered_; ///< A place on the x axis.
    QLabel* legend_;
    QChartView* view_;
    std::array<QCategoryAxis*, 2> axes_{};
    QGraphicsLineItem* cursor_;
};

} // namespace carom
