#pragma once

#include "drawing/world_painter.h"
#include "machine/avx2.h"

namespace carom {

/// Stamps small shapes: writes them, antialiased, straight into the pixels of the QImage that a WorldPainter
/// paints on, which is far faster than QPainter. It does nothing for other devices, such as SVG.
class Stamper {
public:
    /// The colours of a shape's inside and of its outline, both premultiplied.
    struct Ink {
        QRgb fill = 0;
        QRgb line = 0;
    };

    Stamper(const WorldPainter& out, bool enabled);
    Stamper(const Stamper&) = delete;
    Stamper& operator=(const Stamper&) = delete;
    ~Stamper() { flush(); }

    /// Draws a shape. Returns false, and draws nothing, for one that is better left to QPainter.
    bool stamp(const Geometry& geometry, Ink ink);
    /// Draws the smallest shapes, which stamp() queues to draw in batches. Call this before painting over
    /// them by other means, unless stamp() has just returned false.
    void flush();

private:
    /// A shape under two pixels across, which is all outline. In a large scene that is seen whole, nearly
    /// every shape is one.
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
    Vec2 middle_;         ///< Where `centre_` is in the image.
    double scale_ = 1;    ///< Image pixels per unit of length.
    float lineWidth_ = 1; ///< In image pixels.
    std::array<Speck, specksInBatch> specks_{};
    std::size_t speckCount_ = 0;
};

} // namespace carom
