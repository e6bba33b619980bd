#include "drawing/stamper.h"

#include "drawing/pixels.h"
#include "geometry/convex_parts.h"

namespace carom {
namespace {

constexpr double largestStamp = 48; ///< In pixels across.
constexpr double speck = 3;         ///< Up to this size, any shape looks like its box.

/// `outer` and `inner` are how much of the pixel the shape covers, with its outline and without.
void blend(QRgb& pixel, Stamper::Ink ink, float outer, float inner) {
    const auto all = static_cast<unsigned>(outer * 255);
    const auto inside = static_cast<unsigned>(inner * 255);
    const QRgb color = faded(ink.line, all - inside) + faded(ink.fill, inside);
    pixel = laidOver(color, pixel);
}

float clamped(float share) {
    return std::min(std::max(share, 0.0F), 1.0F);
}

/// How much of the pixel from `at` to `at + 1` lies between `low` and `high`.
float cover(float at, float low, float high) {
    return std::max(std::min(at + 1, high) - std::max(at, low), 0.0F);
}

} // namespace

Stamper::Stamper(const WorldPainter& out, bool enabled) {
    auto* image = enabled ? dynamic_cast<QImage*>(out.painter.device()) : nullptr;
    if (!image ||
        (image->format() != QImage::Format_RGB32 && image->format() != QImage::Format_ARGB32_Premultiplied))
        return;
    const double ratio = out.pixelRatio();
    pixels_ = reinterpret_cast<QRgb*>(image->bits());
    stride_ = image->bytesPerLine() / 4;
    clip_ = image->rect();
    if (const QRectF clip = out.painter.clipBoundingRect(); out.painter.hasClipping())
        clip_ &= QRectF(clip.topLeft() * ratio, clip.size() * ratio).toRect();
    centre_ = out.camera.centre;
    middle_ = out.camera.size * (ratio / 2);
    scale_ = out.camera.zoom * ratio;
    lineWidth_ = static_cast<float>(ratio);
}

bool Stamper::stamp(const Geometry& geometry, Ink ink) {
    if (!pixels_)
        return false;
    const std::optional<RoundBox> simple = roundBoxOf(geometry);
    const Box world = simple ? grown(simple->core, simple->radius) : bounds(geometry);
    const Box box{(world.min - centre_) * scale_ + middle_, (world.max - centre_) * scale_ + middle_};
    const double size = longerSide(box);
    if (size > (simple ? largestStamp : speck) * lineWidth_ || std::holds_alternative<Point>(geometry))
        return false;
    if (size > speck && simple && simple->radius > 0)
        stampDisc(centreOf(box), size / 2, ink);
    else
        stampBox(box, ink);
    return true;
}

QRect Stamper::pixelsUnder(const Box& box) const {
    const auto within = [](double value, int low, int high) {
        return static_cast<int>(std::clamp<double>(value + 1, low, high + 2)) - 1;
    };
    return {QPoint(std::max(within(box.min.x, clip_.left(), clip_.right()), clip_.left()),
                   std::max(within(box.min.y, clip_.top(), clip_.bottom()), clip_.top())),
            QPoint(std::min(within(box.max.x, clip_.left(), clip_.right()), clip_.right()),
                   std::min(within(box.max.y, clip_.top(), clip_.bottom()), clip_.bottom()))};
}

void Stamper::stampBox(const Box& box, Ink ink) {
    // However small, a shape covers a pixel's worth, so that it can still be seen.
    const Vec2 half{std::max(sizeOf(box).x, 1.0) / 2, std::max(sizeOf(box).y, 1.0) / 2};
    const Box shown{centreOf(box) - half, centreOf(box) + half};
    const QRect area = pixelsUnder(shown);
    const auto left = static_cast<float>(shown.min.x);
    const auto right = static_cast<float>(shown.max.x);
    const auto top = static_cast<float>(shown.min.y);
    const auto bottom = static_cast<float>(shown.max.y);
    for (int y = area.top(); y <= area.bottom(); ++y) {
        const float outer = cover(static_cast<float>(y), top, bottom);
        const float inner = cover(static_cast<float>(y), top + lineWidth_, bottom - lineWidth_);
        for (int x = area.left(); x <= area.right(); ++x)
            blend(pixels_[y * stride_ + x], ink, outer * cover(static_cast<float>(x), left, right),
                  inner * cover(static_cast<float>(x), left + lineWidth_, right - lineWidth_));
    }
}

void Stamper::stampDisc(Vec2 centre, double radius, Ink ink) {
    const QRect area = pixelsUnder(boxAround(centre, radius));
    const auto rim = static_cast<float>(radius + 0.5);
    for (int y = area.top(); y <= area.bottom(); ++y) {
        const auto down = static_cast<float>(y + 0.5 - centre.y);
        for (int x = area.left(); x <= area.right(); ++x) {
            const auto across = static_cast<float>(x + 0.5 - centre.x);
            const float depth = rim - std::sqrt(across * across + down * down);
            blend(pixels_[y * stride_ + x], ink, clamped(depth), clamped(depth - lineWidth_));
        }
    }
}

} // namespace carom
