#pragma once

#include "drawing/world_painter.h"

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

    /// Returns false, and draws nothing, for a shape that is better left to QPainter.
    bool stamp(const Geometry& geometry, Ink ink);

private:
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
};

} // namespace carom
