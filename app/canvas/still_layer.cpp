#include "canvas/still_layer.h"

namespace carom {

void StillLayer::invalidate(std::optional<Box> area) {
    stale_ = area && stale_ ? std::optional(merged(*stale_, *area)) : std::nullopt;
}

/// Returns the pixels that have to be drawn for the new camera.
QRegion StillLayer::scrollTo(const Camera& camera) {
    const QRect all(0, 0, static_cast<int>(camera.size.x), static_cast<int>(camera.size.y));
    if (camera == camera_)
        return {};
    const Vec2 shift = (camera_.centre - camera.centre) * camera.zoom;
    const Vec2 whole{std::round(shift.x), std::round(shift.y)};
    const double ratio = image_.devicePixelRatio();
    if (camera.zoom != camera_.zoom || length(shift - whole) > 1e-3 || length(shift) > camera.size.y ||
        ratio != std::round(ratio))
        return all;
    const QPoint step(static_cast<int>(whole.x), static_cast<int>(whole.y));
    image_ = image_.copy(image_.rect().translated(-step * ratio));
    return QRegion(all) - all.translated(step);
}

const QImage& StillLayer::picture(const Subject& subject, const Camera& camera, const Theme& theme,
                                  double pixelRatio) {
    const QRect all(0, 0, static_cast<int>(camera.size.x), static_cast<int>(camera.size.y));
    if (image_.size() != all.size() * pixelRatio || image_.devicePixelRatio() != pixelRatio) {
        image_ = QImage(all.size() * pixelRatio, QImage::Format_RGB32);
        image_.setDevicePixelRatio(pixelRatio);
        stale_.reset();
    }
    QRegion region = stale_ ? scrollTo(camera) : all;
    if (stale_ && overlaps(*stale_, grown(camera.visible(), camera.pixels(10))))
        region += (camera.toScreen(grown(*stale_, camera.pixels(10))) & QRectF(all)).toAlignedRect();
    camera_ = camera;
    stale_ = emptyBox;
    for (const QRect& part : region) {
        QPainter painter(&image_);
        painter.setClipRect(part);
        Sketch sketch(painter, camera, theme);
        paintWorld(sketch, subject);
        paintStillShapes(sketch, subject,
                         {camera.toWorld(part.topLeft()), camera.toWorld(QRectF(part).bottomRight())});
    }
    return image_;
}

} // namespace carom
