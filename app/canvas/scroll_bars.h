#pragma once

#include "drawing/camera.h"

#include <QScrollBar>

namespace carom {

/// Scroll bars that lie over a canvas while part of the world is out of view. They count in shares of their
/// range, since whole pixels would overflow deep in a zoom.
class ScrollBars : public QObject {
    Q_OBJECT

public:
    explicit ScrollBars(QWidget& canvas);

    void follow(const Camera& camera, const Box& world);

signals:
    void scrolled(carom::Vec2 centre);

private:
    std::array<QScrollBar*, 2> bars_{}; ///< By axis.
    Box range_;
    Box view_;
};

} // namespace carom
