#include "canvas/overview.h"

namespace carom {
namespace {

constexpr std::size_t fewestShapesForOverview = 50'000;
constexpr double overviewSide = 5'000; ///< The picture's longest side, in pixels. It then takes 100 MB.
/// The largest width of a cell in the picture, in pixels. At any higher zoom, few enough cells are in view to
/// draw them all.
constexpr double overviewCell = 5;

} // namespace

void Overview::invalidate(std::optional<Box> area) {
    const bool isWithin = area && (isEmpty(*area) || contains(camera_.visible(), *area));
    stale_ = isWithin && stale_ ? std::optional(merged(*stale_, *area)) : std::nullopt;
}

bool Overview::prepare(const RenderInput& input, const Theme& theme, double zoom) {
    if (!input.level.art || input.shown.size() < fewestShapesForOverview) {
        *this = {};
        return false;
    }
    const double nearest = overviewCell / input.level.art->map->cell.x;
    if (zoom > nearest)
        return false;
    if (!stale_) {
        const Box all = merged(input.settings().world.box(), input.shown.extent());
        const double scale = std::min(overviewSide / longerSide(all), nearest);
        const Vec2 size{std::ceil(sizeOf(all).x * scale) + 32, std::ceil(sizeOf(all).y * scale) + 32};
        camera_ = {all.min + (size / 2 - Vec2{16, 16}) / scale, scale, size};
        image_ =
            QImage(static_cast<int>(size.x), static_cast<int>(size.y), QImage::Format_ARGB32_Premultiplied);
        stale_ = camera_.visible();
    }
    if (zoom > camera_.zoom || image_.isNull())
        return false;
    if (const Box area = *std::exchange(stale_, emptyBox); !isEmpty(area)) {
        const QRect part = camera_.toScreen(grown(area, camera_.pixels(10))).toAlignedRect() & image_.rect();
        QPainter painter(&image_);
        painter.setClipRect(part);
        painter.setCompositionMode(QPainter::CompositionMode_Source);
        painter.fillRect(part, Qt::transparent);
        painter.setCompositionMode(QPainter::CompositionMode_SourceOver);
        WorldPainter out(painter, camera_, theme);
        paintReach(out, input);
        paintStillShapes(out, input,
                         {camera_.toWorld(part.topLeft()), camera_.toWorld(QRectF(part).bottomRight())});
    }
    return true;
}

void Overview::paint(WorldPainter& out) const {
    out.painter.setRenderHint(QPainter::Antialiasing, false);
    out.painter.drawImage(out.camera.toScreen(camera_.visible()), image_);
}

} // namespace carom
