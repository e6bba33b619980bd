#include "drawing/stamper.h"

#include "drawing/pixels.h"
#include "geometry/convex_parts.h"

namespace carom {
namespace {

constexpr double largestStamp = 48;  ///< In pixels across.
constexpr double largestDot = 3;     ///< Up to this size, any shape looks like its box.
constexpr double largestSpeck = 1.9; ///< Safely under two pixels, however its sides are rounded.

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

/// A box in the image's pixels.
struct PixelSides {
    float left;
    float top;
    float right;
    float bottom;
};

#ifdef CAROM_AVX2
// The same arithmetic for four pixels of a row at once, with 16 bits to a channel.

CAROM_AVX2 inline __m256i fadedByFours(__m256i colors, __m256i shares) {
    const __m256i product = _mm256_add_epi16(_mm256_mullo_epi16(colors, shares), _mm256_set1_epi16(0x80));
    return _mm256_mulhi_epu16(product, _mm256_set1_epi16(0x101));
}

CAROM_AVX2 inline __m256i channelsOf(QRgb color) {
    return _mm256_cvtepu8_epi16(_mm_set1_epi32(static_cast<int>(color)));
}

/// Each pixel's share, of 255, in all its channels.
CAROM_AVX2 inline __m256i sharesOf(__m128 covered) {
    const __m256i lowWords =
        _mm256_set_epi64x(0x0d0c0d0c0d0c0d0c, 0x0908090809080908, 0x0504050405040504, 0x0100010001000100);
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_cvttps_epi32(covered * 255)), lowWords);
}

CAROM_AVX2 inline __m128i laidOverByFours(__m256i color, __m128i below) {
    const __m256i alpha = _mm256_shufflehi_epi16(_mm256_shufflelo_epi16(color, 0xff), 0xff);
    const __m256i laid = _mm256_add_epi16(
        color, fadedByFours(_mm256_cvtepu8_epi16(below), _mm256_sub_epi16(_mm256_set1_epi16(255), alpha)));
    return _mm_packus_epi16(_mm256_castsi256_si128(laid), _mm256_extracti128_si256(laid, 1));
}

CAROM_AVX2 inline void blendFour(QRgb* pixels, Stamper::Ink ink, __m128 outer, __m128 inner) {
    const __m256i inside = sharesOf(inner);
    const __m256i color =
        _mm256_add_epi16(fadedByFours(channelsOf(ink.line), _mm256_sub_epi16(sharesOf(outer), inside)),
                         fadedByFours(channelsOf(ink.fill), inside));
    auto* const four = reinterpret_cast<__m128i*>(pixels);
    _mm_storeu_si128(four, laidOverByFours(color, _mm_loadu_si128(four)));
}

CAROM_AVX2 inline __m128 coverByFours(__m128 at, __m128 low, __m128 high) {
    return _mm_max_ps(_mm_min_ps(at + 1, high) - _mm_max_ps(at, low), _mm_setzero_ps());
}

CAROM_AVX2 inline __m128 coverByFours(__m128 at, float low, float high) {
    return coverByFours(at, _mm_set1_ps(low), _mm_set1_ps(high));
}

CAROM_AVX2 inline __m128 clampedByFours(__m128 shares) {
    return _mm_min_ps(_mm_max_ps(shares, _mm_setzero_ps()), _mm_set1_ps(1));
}

CAROM_AVX2 void stampBoxByFours(QRgb* pixels, qsizetype stride, const QRect& area, const PixelSides& box,
                                float lineWidth, Stamper::Ink ink) {
    for (int x = area.left(); x <= area.right(); x += 4) {
        const __m128 columns = _mm_setr_ps(0, 1, 2, 3) + static_cast<float>(x);
        const __m128 outer = coverByFours(columns, box.left, box.right);
        const __m128 inner = coverByFours(columns, box.left + lineWidth, box.right - lineWidth);
        for (int y = area.top(); y <= area.bottom(); ++y) {
            const __m128 row = _mm_set1_ps(static_cast<float>(y));
            blendFour(pixels + y * stride + x, ink, coverByFours(row, box.top, box.bottom) * outer,
                      coverByFours(row, box.top + lineWidth, box.bottom - lineWidth) * inner);
        }
    }
}

CAROM_AVX2 void stampDiscByFours(QRgb* pixels, qsizetype stride, const QRect& area, Vec2 centre, float rim,
                                 float lineWidth, Stamper::Ink ink) {
    for (int x = area.left(); x <= area.right(); x += 4) {
        const __m128 across =
            _mm256_cvtpd_ps(_mm256_setr_pd(0.5, 1.5, 2.5, 3.5) + static_cast<double>(x) - centre.x);
        for (int y = area.top(); y <= area.bottom(); ++y) {
            const auto down = static_cast<float>(y + 0.5 - centre.y);
            const __m128 depth = rim - _mm_sqrt_ps(across * across + down * down);
            blendFour(pixels + y * stride + x, ink, clampedByFours(depth), clampedByFours(depth - lineWidth));
        }
    }
}

struct PlacedSpeck {
    __m128 low;   ///< Its left and top; then the column and the row of `corner`.
    __m128 high;  ///< Its right and bottom.
    QRgb* corner; ///< The first pixel that it covers. Null at the clip's border.
    bool isOnePixel;
};

CAROM_AVX2 inline void blendSpeck(const PlacedSpeck& speck, qsizetype stride, QRgb color) {
    const auto [low, high, corner, isOnePixel] = speck;
    const __m256i channels = channelsOf(color);
    if (isOnePixel) {
        // Two columns and two rows, whose four pixels are blended at once.
        const __m128 covers = coverByFours(_mm_unpackhi_ps(low, low) + _mm_setr_ps(0, 1, 0, 1),
                                           _mm_unpacklo_ps(low, low), _mm_unpacklo_ps(high, high));
        const __m128 shares = _mm_unpackhi_ps(covers, covers) * _mm_movelh_ps(covers, covers);
        auto* const upper = reinterpret_cast<__m128i*>(corner);
        auto* const lower = reinterpret_cast<__m128i*>(corner + stride);
        const __m128i laid =
            laidOverByFours(fadedByFours(channels, sharesOf(shares)),
                            _mm_unpacklo_epi64(_mm_loadl_epi64(upper), _mm_loadl_epi64(lower)));
        _mm_storel_epi64(upper, laid);
        _mm_storel_epi64(lower, _mm_unpackhi_epi64(laid, laid));
        return;
    }
    // Always three rows: a loop over just those that are covered would often be guessed wrong.
    const __m128 steps = _mm_setr_ps(0, 1, 2, 3);
    const __m128 columns = coverByFours(steps + low[2], low[0], high[0]);
    const __m128 rows = coverByFours(steps + low[3], low[1], high[1]);
    for (int row = 0; row < 3; ++row) {
        auto* const four = reinterpret_cast<__m128i*>(corner + row * stride);
        _mm_storeu_si128(four, laidOverByFours(fadedByFours(channels, sharesOf(columns * rows[row])),
                                               _mm_loadu_si128(four)));
    }
}

/// A row's last four may reach three pixels past `area`. Those keep their colours, but must be in `clip`.
bool goesByFours(const QRect& area, const QRect& clip) {
    return useAvx2 && area.right() + 3 <= clip.right();
}
#endif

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
