#pragma once

// The Stamper's loops for AVX2. They do the plain loops' arithmetic for four pixels at once, with 16 bits to
// a channel, and give the same pixels.

#include "drawing/stamper.h"

namespace carom {

/// A box in the image's pixels.
struct PixelSides {
    float left;
    float top;
    float right;
    float bottom;
};

#ifdef CAROM_AVX2

CAROM_AVX2 inline __m256i fadedByFours(__m256i colors, __m256i shares) {
    const __m256i product = _mm256_add_epi16(_mm256_mullo_epi16(colors, shares), _mm256_set1_epi16(0x80));
    return _mm256_mulhi_epu16(product, _mm256_set1_epi16(0x101));
}

CAROM_AVX2 inline __m256i channelsOf(QRgb color) {
    return _mm256_cvtepu8_epi16(_mm_set1_epi32(static_cast<int>(color)));
}

/// Turns four pixels' coverage, from 0 to 1, into a number from 0 to 255 in each of their channels.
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

CAROM_AVX2 inline void stampBoxByFours(QRgb* pixels, qsizetype stride, const QRect& area,
                                       const PixelSides& box, float lineWidth, Stamper::Ink ink) {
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

CAROM_AVX2 inline void stampDiscByFours(QRgb* pixels, qsizetype stride, const QRect& area, Vec2 centre,
                                        float rim, float lineWidth, Stamper::Ink ink) {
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
    __m128 low;   ///< The speck's left and top, in pixels; then the column and the row of `corner`.
    __m128 high;  ///< The speck's right and bottom, in pixels.
    QRgb* corner; ///< The first pixel that the speck covers. Null if the speck is at the clip's border.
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
    // Always three rows: a loop over just those that are covered would often mispredict its branch.
    const __m128 steps = _mm_setr_ps(0, 1, 2, 3);
    const __m128 columns = coverByFours(steps + low[2], low[0], high[0]);
    const __m128 rows = coverByFours(steps + low[3], low[1], high[1]);
    for (int row = 0; row < 3; ++row) {
        auto* const four = reinterpret_cast<__m128i*>(corner + row * stride);
        _mm_storeu_si128(four, laidOverByFours(fadedByFours(channels, sharesOf(columns * rows[row])),
                                               _mm_loadu_si128(four)));
    }
}

/// Whether `area` can be drawn by the AVX2 loops. A row's last group of four may reach three pixels past
/// `area`. Those pixels keep their colours, but must be in `clip`.
inline bool goesByFours(const QRect& area, const QRect& clip) {
    return useAvx2 && area.right() + 3 <= clip.right();
}
#endif

} // namespace carom
