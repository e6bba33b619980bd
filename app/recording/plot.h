// What a plot shows, apart from how it is drawn.
#pragma once

#include "geometry/convex.h"
#include "recording/frame.h"
#include "scene/view_words.h"

#include <QList>
#include <QPointF>
#include <QString>

namespace carom {

struct Curve {
    QString name;
    QList<QPointF> points{};
    std::optional<Index> shape{}; ///< In the scene, if the curve is of one shape that is still there.
    /// Whether this is a total or a theoretical curve, which is drawn dashed and in the theme's ink.
    bool isSum = false;
    bool isBars = false; ///< Each point is the middle of a bar's top.
};

struct Plot {
    QString xTitle;
    QString yTitle;
    std::vector<Curve> curves;
    Interval xRange;
};

/// Plots a quantity over the `seconds` up to `frame`, which may be null. `bodies` returns the free shapes of
/// the moment that is shown, and is called only for the histogram.
Plot plotOf(Quantity quantity, const Frame* frame, const Scene& scene,
            const std::function<std::vector<Body>()>& bodies, double seconds);

} // namespace carom
