#pragma once

#include "drawing/camera.h"

#include <QScrollBar>

namespace carom {

/// Scroll bars that lie over a canvas while part of the world is out of view. Their values are fractions of
/// their range, since counts of pixels would overflow at a high zoom.
class ScrollBars : public QObject {
    Q_OBJECT

public:
    explicit ScrollBars(QWidget& canvas);

    void follow(const Camera& camera, const Box& world);

signals:
    void scrolled(carom::Vec2 centre);

private:
    std::array<QScrollBar*, 2> bars_{}; ///< The horizontal bar, then the vertical one.
    Box range_;
    Box view_;
};

} // namespace carom
