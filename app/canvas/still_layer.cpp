#include "canvas/still_layer.h"

#include <QThread>
#include <QtConcurrentRun>

namespace carom {
namespace {

/// Draws `part` of the still picture. A large part of a large scene is split into bands for several threads,
/// which gives the same pixels.
void paintInBands(QImage& image, const QRect& part, const RenderInput& input, const Camera& camera,
                  const Theme& theme, const Overview* overview) {
    const auto paint = [&, bits = image.bits()](const QRect& band) {
        QImage view(bits, image.width(), image.height(), image.bytesPerLine(), image.format());
        view.setDevicePixelRatio(image.devicePixelRatio());
        QPainter painter(&view);
        painter.setClipRect(band);
        WorldPainter out(painter, camera, theme);
        paintWorld(out, input);
        if (overview)
            return overview->paint(out);
        paintReach(out, input);
        paintStillShapes(out, input,
                         {camera.toWorld(band.topLeft()), camera.toWorld(QRectF(band).bottomRight())});
    };
    // Bands begin on multiples of four, which are whole pixels at scales such as 125%.
    const bool pays = (input.shown.size() > 20'000 || input.level.art) &&
                      part.width() * part.height() > 100'000 &&
                      std::fmod(4 * image.devicePixelRatio(), 1) == 0;
    const int bands = pays ? std::clamp(QThread::idealThreadCount(), 1, 4) : 1;
    std::vector<QFuture<void>> others;
    QRect rest = part;
    for (int band = bands; band > 1; --band) {
        const int cut = (rest.top() + rest.height() / band) / 4 * 4;
        others.push_back(
            QtConcurrent::run(paint, part & QRect(rest.topLeft(), QPoint(rest.right(), cut - 1))));
        rest.setTop(std::max(cut, rest.top()));
    }
    paint(rest);
    for (QFuture<void>& other : others)
        other.waitForFinished();
}

} // namespace

void StillLayer::invalidate(std::optional<Box> area) {
    overview_.invalidate(area);
    stale_ = area && stale_ ? std::optional(merged(*stale_, *area)) : std::nullopt;
}

/// Shifts the cached image for a new camera if it can, and returns the pixels that still have to be drawn.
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

const QImage& StillLayer::picture(const RenderInput& input, const Camera& camera, const Theme& theme,
                                  double pixelRatio) {
    const QRect all(0, 0, static_cast<int>(camera.size.x), static_cast<int>(camera.size.y));
    if (image_.size() != all.size() * pixelRatio || image_.devicePixelRatio() != pixelRatio) {
        image_ = QImage(all.size() * pixelRatio, QImage::Format_RGB32);
        image_.setDevicePixelRatio(pixelRatio);
        stale_.reset();
    }
    if (const StillManner manner = stillMannerOf(input.shown); std::exchange(manner_, manner) != manner)
        invalidate();
    QRegion region = stale_ ? scrollTo(camera) : all;
    if (stale_ && overlaps(*stale_, grown(camera.visible(), camera.pixels(10))))
        region += (camera.toScreen(grown(*stale_, camera.pixels(10))) & QRectF(all)).toAlignedRect();
    camera_ = camera;
    stale_ = emptyBox;
    const bool isFromAfar = !region.isEmpty() && overview_.prepare(input, theme, camera.zoom * pixelRatio);
    if (!region.isEmpty() && std::exchange(showsOverview_, isFromAfar) != isFromAfar)
        region = all;
    for (const QRect& part : region)
        paintInBands(image_, part, input, camera, theme, isFromAfar ? &overview_ : nullptr);
    return image_;
}

} // namespace carom
