#include "canvas/scroll_bars.h"

namespace carom {
namespace {

constexpr int barSteps = 1'000'000'000;
constexpr int barBreadth = 10; ///< In pixels.

} // namespace

ScrollBars::ScrollBars(QWidget& canvas) {
    for (const int axis : {0, 1}) {
        QScrollBar* bar = bars_[axis] = new QScrollBar(axis == 0 ? Qt::Horizontal : Qt::Vertical, &canvas);
        bar->setAccessibleName(axis == 0 ? tr("Scroll across") : tr("Scroll down"));
        bar->setCursor(Qt::ArrowCursor);
        bar->setContextMenuPolicy(Qt::NoContextMenu);
        bar->setAttribute(Qt::WA_OpaquePaintEvent, false);
        bar->hide();
        connect(bar, &QScrollBar::actionTriggered, this, [=, this] {
            const double start =
                along(range_.min, axis) + along(sizeOf(range_), axis) * bar->sliderPosition() / barSteps;
            emit scrolled(centreOf(view_) + onAxis(axis, start - along(view_.min, axis)));
        });
        connect(bar, &QScrollBar::sliderReleased, this, [this] { emit scrolled(centreOf(view_)); });
    }
}

void ScrollBars::follow(const Camera& camera, const Box& world) {
    view_ = camera.visible();
    // The range stays as it is during a drag, or the handle would slip from under the pointer.
    if (bars_[0]->isSliderDown() || bars_[1]->isSliderDown())
        return;
    range_ = merged(world, view_);
    const QSize room = bars_[0]->parentWidget()->size() - QSize(barBreadth, barBreadth);
    bars_[0]->setGeometry(0, room.height(), room.width(), barBreadth);
    bars_[1]->setGeometry(room.width(), 0, barBreadth, room.height());
    for (const int axis : {0, 1}) {
        const double span = along(sizeOf(range_), axis);
        const double seen = along(sizeOf(view_), axis) / span;
        bars_[axis]->setVisible(seen < 0.999);
        if (!(seen < 0.999))
            continue;
        const int page = std::max(static_cast<int>(seen * barSteps), 1);
        bars_[axis]->setRange(0, barSteps - page);
        bars_[axis]->setPageStep(page);
        bars_[axis]->setSingleStep(page / 20 + 1);
        bars_[axis]->setValue(static_cast<int>(along(view_.min - range_.min, axis) / span * barSteps));
    }
}

} // namespace carom
