#pragma once

#include "geometry/basics.h"
#include "geometry/decades.h"

#include <QPointF>
#include <QRectF>

namespace carom {

/// Maps the world to a picture. It is kept in doubles, apart from Qt's view transform, whose integer scroll
/// bars overflow far from the origin or at a high zoom.
struct Camera {
    static constexpr double minZoom = 1e-10;
    static constexpr double maxZoom = 1e9;

    Vec2 centre;     ///< The point of the world in the middle of the picture.
    double zoom = 1; ///< Pixels per unit of length.
    Vec2 size;       ///< The picture's size, in pixels.

    QPointF toScreen(Vec2 point) const {
        const Vec2 pixel = (point - centre) * zoom + size / 2;
        return {pixel.x, pixel.y};
    }
    QRectF toScreen(const Box& box) const { return {toScreen(box.min), toScreen(box.max)}; }
    Vec2 toWorld(QPointF pixel) const { return centre + (Vec2{pixel.x(), pixel.y()} - size / 2) / zoom; }
    Box visible() const { return {centre - size / (2 * zoom), centre + size / (2 * zoom)}; }

    /// The length in the world that covers `count` pixels.
    double pixels(double count) const { return count / zoom; }
    /// The step to which the pointer's coordinates are rounded: a power of ten that covers about a pixel.
    double precision() const { return powerOfTen(decadeOf(pixels(2.5))); }

    /// Multiplies the zoom by `factor`, and keeps what is under `pixel` in place.
    void zoomAt(QPointF pixel, double factor) {
        const Vec2 fixed = toWorld(pixel);
        zoom = std::clamp(zoom * factor, minZoom, maxZoom);
        centre += fixed - toWorld(pixel);
    }

    void fit(const Box& box, double marginPixels) {
        centre = centreOf(box);
        const Vec2 room{std::max(size.x - 2 * marginPixels, 1.0), std::max(size.y - 2 * marginPixels, 1.0)};
        if (longerSide(box) > 0)
            zoom = std::clamp(std::min(room.x / sizeOf(box).x, room.y / sizeOf(box).y), minZoom, maxZoom);
    }

    /// The spacing of the grid's lines: `base`, or the nearest multiple or part of it that reads well.
    double gridStep(double base) const {
        const bool decimal = std::abs(std::remainder(std::log10(base), 1.0)) < 1e-9;
        const double factor = decimal ? 10 : 4;
        const double step = base * std::pow(factor, std::ceil(std::log(pixels(6) / base) / std::log(factor)));
        return step < base && base * zoom < 120 ? base : step;
    }

    bool operator==(const Camera&) const = default;
};

} // namespace carom
