#pragma once

#include "drawing/world_painter.h"
#include "machine/avx2.h"

namespace carom {

/// Writes small shapes, antialiased, straight into the image that a WorldPainter paints on. It does nothing
/// for other devices, such as SVG.
class Stamper {
public:
    /// Both premultiplied.
    struct Ink {
        QRgb fill = 0;
        QRgb line = 0;
    };

    Stamper(const WorldPainter& out, bool enabled);
    Stamper(const Stamper&) = delete;
    Stamper& operator=(const Stamper&) = delete;
    ~Stamper() { flush(); }

    /// Returns false, and draws nothing, for a shape that is better left to QPainter.
    bool stamp(const Geometry& geometry, Ink ink);
    /// The smallest shapes wait, and are drawn in batches. Call this before painting over them by other
    /// means, unless stamp() has just returned false.
    void flush();

private:
    /// A shape of under two pixels, which is all outline: nearly all of a large scene that is seen whole.
    struct Speck {
        Box world;
        Ink ink;
    };
    static constexpr std::size_t specksInBatch = 32;

#ifdef CAROM_AVX2
    CAROM_AVX2 void stampSpecksByFours();
#endif
    Box inPixels(const Box& world) const;
    void stampBox(const Box& box, Ink ink);
    void stampDisc(Vec2 centre, double radius, Ink ink);
    QRect pixelsUnder(const Box& box) const;

    QRgb* pixels_ = nullptr;
    qsizetype stride_ = 0;
    QRect clip_;
    Vec2 centre_;
    Vec2 middle_;      ///< Where `centre_` is in the image.
    double scale_ = 1; ///< Image pixels a unit of length.
    float lineWidth_ = 1;
    std::array<Speck, specksInBatch> specks_{};
    std::size_t speckCount_ = 0;
};

} // namespace carom
