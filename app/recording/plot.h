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
    bool isSum = false;           ///< Or the theory's curve. It is drawn in ink.
    bool isBars = false;          ///< Each point is the middle of a bar's top.
};

struct Plot {
    QString xTitle;
    QString yTitle;
    std::vector<Curve> curves;
    Interval xRange;
};

/// `frame` may be null, and `balls` are those of the moment that is shown.
Plot plotOf(Quantity quantity, const Frame* frame, const Scene& scene,
            const std::function<std::vector<Body>()>& bodies, double seconds);

} // namespace carom
