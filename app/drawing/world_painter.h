#pragma once

#include "drawing/camera.h"
#include "drawing/theme.h"
#include "geometry/outline.h"

#include <QPainter>

namespace carom {

/// Draws things given in world coordinates, with pens and text in pixels. Whatever is far larger than the
/// picture is cut down first, since QPainter draws that slowly and several pixels off.
class WorldPainter {
public:
    WorldPainter(QPainter& target, const Camera& view, const Theme& colors);

    void style(const QPen& pen, const QBrush& brush = Qt::NoBrush);

    /// shape(), circle(), outline(), path() and line() use the pen and brush from style().
    void shape(const Geometry& geometry);
    void circle(Vec2 centre, double radius);
    void outline(std::span<const Vec2> points);
    void path(std::span<const Vec2> points);
    /// Draws a path that labels keep off, as they keep off arrows.
    void guide(std::span<const Vec2> points);
    void line(Vec2 from, Vec2 to);

    /// arrow() and dot() replace the pen and brush with their own. Labels keep off arrows. `width` is in
    /// pixels.
    void arrow(Vec2 from, Vec2 to, const QColor& color, double width = 1.5);
    void dot(Vec2 at, const QColor& color, double radiusPixels = 3);
    /// Draws the usual symbol for a centre of mass, a disc with two dark quarters, with its own pen and
    /// brush.
    void centreOfMass(Vec2 at, double radiusPixels);
    /// In a crowd of labels, those of a higher rank get the room.
    enum class Rank { Minor, Usual, Major };
    /// Queues plain text on a small plate, for paintLabels() to draw. `side` is -1, 0 or 1 along each axis:
    /// the direction in which the label lies from `at`, if there is room.
    void label(Vec2 at, const QString& text, const QColor& color, Vec2 side = {}, Rank rank = Rank::Usual);
    /// Keeps labels off this part of the picture.
    void reserve(const QRectF& pixels) { taken_.push_back(pixels); }
    /// Keeps labels off a shape. A label covers one that is not `solid` if it finds no other room.
    void avoid(const Geometry& geometry, bool solid) {
        shapes_.push_back({geometry, bounds(geometry), solid});
    }
    /// Draws the queued labels, and returns their rectangles in pixels. A label that would cover another, an
    /// arrow or a shape moves aside or, without room there, is left out.
    std::vector<QRectF> paintLabels();
    /// Draws an empty box for text, keeps labels off it, and returns it in pixels. `corner` is the preferred
    /// corner of the picture, such as (1, -1) for the top right. Another is taken if the box hides less
    /// there.
    QRectF card(QSizeF size, Vec2 corner);
    /// Draws the same small figure at each of `pixels`. `draw` draws it around a given point, within `reach`
    /// pixels of that. If there are many, one is drawn and copied, which is far faster and up to half a pixel
    /// off.
    void markers(std::span<const QPointF> pixels, int reach,
                 const std::function<void(QPainter&, QPointF)>& draw);

    /// Device pixels per pixel of the camera.
    double pixelRatio() const { return painter.deviceTransform().m11(); }
    bool sees(Vec2 point) const { return contains(window_, {point, point}); }

    QPainter& painter;
    const Camera& camera;
    const Theme& theme;
    double inset = 0; ///< The pixels that rulers take at the top and the left.
    QRectF figure;    ///< The area of what is being explained, in pixels. Cards avoid it.

private:
    struct Label {
        QPointF at;
        QString text;
        QColor color;
        Vec2 side;
        Rank rank;
    };

    struct Avoided {
        Geometry geometry;
        Box box;
        bool isSolid = false;
    };
    /// What a label may lie on. Each includes those before it.
    enum class Cover { Nothing, Scenery, Shapes };

    bool isClear(const QRectF& plate, Cover cover, std::optional<Vec2> owner) const;
    std::optional<QRectF> roomFor(const Label& label, QSizeF size, bool isCrowded) const;
    bool isHuge(const Box& box) const;
    QPolygonF onScreen(std::span<const Vec2> points) const;

    Box window_; ///< A little more of the world than is visible.
    std::vector<Label> labels_;
    std::vector<QRectF> taken_;
    std::vector<Segment> arrows_;
    std::vector<Avoided> shapes_;
};

/// Rounds a direction to the `side` argument of WorldPainter::label().
Vec2 sideToward(Vec2 way);

inline QPen penOf(const QColor& color, double width = 1, Qt::PenStyle style = Qt::SolidLine) {
    return {color, width, style, Qt::FlatCap, Qt::MiterJoin};
}

} // namespace carom
