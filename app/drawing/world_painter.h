#pragma once

#include "drawing/camera.h"
#include "drawing/theme.h"

#include <QPainter>

namespace carom {

/// Draws things given in world coordinates, with pens and text in pixels. Whatever is far larger than the
/// picture is cut down first, since QPainter draws that slowly and several pixels off.
class WorldPainter {
public:
    WorldPainter(QPainter& target, const Camera& view, const Theme& colors);

    void style(const QPen& pen, const QBrush& brush = Qt::NoBrush);

    /// These use the present style.
    void shape(const Geometry& geometry);
    void circle(Vec2 centre, double radius);
    void outline(std::span<const Vec2> points);
    void path(std::span<const Vec2> points);
    void line(Vec2 from, Vec2 to);

    /// These set their own.
    void arrow(Vec2 from, Vec2 to, const QColor& color, double width = 1.5);
    void dot(Vec2 at, const QColor& color, double radiusPixels = 3);
    /// Plain text on a small plate. `side` is -1, 0 or 1 along each axis: which way it lies from `at`.
    void label(Vec2 at, const QString& text, const QColor& color, Vec2 side = {});

    /// Draws a figure at each place. `draw` draws one about a pixel, and keeps within `reach` pixels of it.
    /// Of many, one is drawn and copied, which is far faster and up to half a pixel off.
    void markers(std::span<const QPointF> pixels, int reach,
                 const std::function<void(QPainter&, QPointF)>& draw);

    bool sees(Vec2 point) const { return contains(window_, {point, point}); }

    QPainter& painter;
    const Camera& camera;
    const Theme& theme;

private:
    bool isHuge(const Box& box) const;
    QPolygonF onScreen(std::span<const Vec2> points) const;

    Box window_; ///< A little more than is visible.
};

inline QPen penOf(const QColor& color, double width = 1, Qt::PenStyle style = Qt::SolidLine) {
    return {color, width, style, Qt::FlatCap, Qt::MiterJoin};
}

} // namespace carom
