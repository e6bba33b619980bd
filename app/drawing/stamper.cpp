#include "drawing/stamper.h"

#include "drawing/pixels.h"
#include "drawing/stamps_by_fours.h"
#include "geometry/convex_parts.h"

namespace carom {
namespace {

constexpr double largestStamp = 48; ///< A box or disc wider than this many pixels is left to QPainter.
constexpr double largestDot = 3;    ///< Up to this many pixels across, any shape looks like its box.
/// In pixels: safely under two, however a speck's sides are rounded.
constexpr double largestSpeck = 1.9;

/// Blends a shape into a pixel. `outer` and `inner` are the shares of the pixel, from 0 to 1, that it covers
/// with its outline and without.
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

#ifdef CAROM_AVX2
/// First places all the specks, and then blends them. Done for one speck after another, each step would wait
/// for the one before it.
CAROM_AVX2 void Stamper::stampSpecksByFours() {
    const __m128d centre = _mm_setr_pd(centre_.x, centre_.y);
    const __m128d middle = _mm_setr_pd(middle_.x, middle_.y);
    const __m128d firstCorner = _mm_setr_pd(clip_.left(), clip_.top());
    // Four columns and three rows from the corner must be in the clip.
    const __m128d pastLastCorner = _mm_setr_pd(clip_.right() - 2, clip_.bottom() - 1);
    const std::size_t count = std::exchange(speckCount_, 0);
    std::array<PlacedSpeck, specksInBatch> placed;
    for (std::size_t i = 0; i < count; ++i) {
        const Box& world = specks_[i].world;
        const __m128d min = (_mm_setr_pd(world.min.x, world.min.y) - centre) * scale_ + middle;
        const __m128d max = (_mm_setr_pd(world.max.x, world.max.y) - centre) * scale_ + middle;
        const __m128d size = _mm_max_pd(max - min, _mm_set1_pd(1));
        const __m128d low = (min + max) * 0.5 - size * 0.5;
        const __m128d high = (min + max) * 0.5 + size * 0.5;
        const __m128i corner = _mm_cvttpd_epi32(low);
        const bool isInside = _mm_movemask_pd(_mm_and_pd(_mm_cmpge_pd(low, firstCorner),
                                                         _mm_cmplt_pd(low, pastLastCorner))) == 3;
        placed[i] = {_mm_movelh_ps(_mm_cvtpd_ps(low), _mm_cvtepi32_ps(corner)), _mm_cvtpd_ps(high),
                     isInside ? pixels_ + _mm_extract_epi32(corner, 1) * stride_ + _mm_cvtsi128_si32(corner)
                              : nullptr,
                     _mm_movemask_pd(_mm_cmpeq_pd(size, _mm_set1_pd(1))) == 3};
    }
    for (std::size_t i = 0; i < count; ++i)
        if (placed[i].corner)
            blendSpeck(placed[i], stride_, specks_[i].ink.line);
        else
            stampBox(inPixels(specks_[i].world), specks_[i].ink);
}
#endif

void Stamper::flush() {
#ifdef CAROM_AVX2
    if (speckCount_ > 0)
        stampSpecksByFours();
#endif
}

Box Stamper::inPixels(const Box& world) const {
    return {(world.min - centre_) * scale_ + middle_, (world.max - centre_) * scale_ + middle_};
}

bool Stamper::stamp(const Geometry& geometry, Ink ink) {
    if (!pixels_)
        return false;
    // Built in place: copying a box that has only just been written would take as long as blending it.
    const Box& world = (new (&specks_[speckCount_]) Speck{bounds(geometry), ink})->world;
    const bool isPoint = std::holds_alternative<Point>(geometry);
    if (useAvx2 && !isPoint && lineWidth_ >= 1 && longerSide(world) * scale_ < largestSpeck) {
        if (++speckCount_ == specksInBatch)
            flush();
        return true;
    }
    flush();
    const std::optional<RoundBox> simple = roundBoxOf(geometry);
    const Box box = inPixels(world);
    const double size = longerSide(box);
    if (size > (simple ? largestStamp : largestDot) * lineWidth_ || isPoint)
        return false;
    if (size > largestDot && simple && simple->radius > 0)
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
    const PixelSides sides{static_cast<float>(shown.min.x), static_cast<float>(shown.min.y),
                           static_cast<float>(shown.max.x), static_cast<float>(shown.max.y)};
#ifdef CAROM_AVX2
    if (goesByFours(area, clip_))
        return stampBoxByFours(pixels_, stride_, area, sides, lineWidth_, ink);
#endif
    const auto [left, top, right, bottom] = sides;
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
#ifdef CAROM_AVX2
    if (goesByFours(area, clip_))
        return stampDiscByFours(pixels_, stride_, area, centre, rim, lineWidth_, ink);
#endif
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
