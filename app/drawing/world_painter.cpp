#include "drawing/world_painter.h"

#include "geometry/region.h"

#include <QPaintEngine>

namespace carom {

WorldPainter::WorldPainter(QPainter& target, const Camera& view, const Theme& colors)
    : painter(target), camera(view), theme(colors), window_(grown(view.visible(), view.pixels(16))) {
    painter.setRenderHint(QPainter::Antialiasing);
}

void WorldPainter::style(const QPen& pen, const QBrush& brush) {
    painter.setPen(pen);
    painter.setBrush(brush);
}

bool WorldPainter::isHuge(const Box& box) const {
    return !contains(grown(window_, camera.pixels(2000)), box);
}

QPolygonF WorldPainter::onScreen(std::span<const Vec2> points) const {
    QPolygonF polygon;
    polygon.reserve(static_cast<qsizetype>(points.size()));
    for (const Vec2 point : points)
        polygon << camera.toScreen(point);
    return polygon;
}

void WorldPainter::circle(Vec2 centre, double radius) {
    if (!overlaps(window_, boxAround(centre, radius)))
        return;
    if (isHuge(boxAround(centre, radius)))
        return outline(flattenedWithin(Circle{centre, radius}, window_));
    const double pixels = std::max(radius * camera.zoom, 1.0);
    painter.drawEllipse(camera.toScreen(centre), pixels, pixels);
}

void WorldPainter::outline(std::span<const Vec2> points) {
    if (!isHuge(boxAround(points)))
        return painter.drawPolygon(onScreen(points));
    const std::array<Vec2, 4> window = corners(rectOf(window_));
    painter.drawPolygon(onScreen(clipped({points.begin(), points.end()}, {window.begin(), window.end()})));
}

void WorldPainter::path(std::span<const Vec2> points) {
    if (isHuge(boxAround(points)))
        forEachEdge(points, false, [&](Vec2 from, Vec2 to) { line(from, to); });
    else
        painter.drawPolyline(onScreen(points));
}

void WorldPainter::guide(std::span<const Vec2> points) {
    path(points);
    forEachEdge(points, false, [&](Vec2 from, Vec2 to) { arrows_.push_back({from, to}); });
}

void WorldPainter::line(Vec2 from, Vec2 to) {
    if (const auto part = clipped(from, to, window_))
        painter.drawLine(camera.toScreen((*part)[0]), camera.toScreen((*part)[1]));
}

void WorldPainter::shape(const Geometry& geometry) {
    const auto cross = [&](Vec2 at) {
        const double arm = camera.pixels(6);
        line(at - Vec2{arm, 0}, at + Vec2{arm, 0});
        line(at - Vec2{0, arm}, at + Vec2{0, arm});
        circle(at, camera.pixels(3));
    };
    if (const Box box = bounds(geometry); box.min == box.max)
        return cross(box.min);
    std::visit(Match{[&](const Rect& rect) { outline(corners(rect)); },
                     [&](const Polygon& polygon) { outline(polygon.points); },
                     [&](const Polyline& polyline) { path(polyline.points); },
                     [&](const Capsule&) {
                         outline(flattened(convexPartsOf(geometry).pieces[0], camera.pixels(0.1)));
                     },
                     [&](const Point&) {},
                     [&](const OneOf<Circle, Ball> auto& round) { circle(round.centre, round.radius); }},
               geometry);
}

void WorldPainter::arrow(Vec2 from, Vec2 to, const QColor& color, double width) {
    const double head = std::min(camera.pixels(5 + 2 * width), length(to - from));
    const Vec2 back = unit(from - to) * head;
    arrows_.push_back({from, to});
    style(penOf(color, width));
    line(from, to + back * 0.8);
    if (!sees(to))
        return;
    style(Qt::NoPen, color);
    outline(std::array{to, to + back + perpendicular(back) * 0.42, to + back - perpendicular(back) * 0.42});
}

void WorldPainter::dot(Vec2 at, const QColor& color, double radiusPixels) {
    style(penOf(theme.world), color);
    circle(at, camera.pixels(radiusPixels));
}

void WorldPainter::centreOfMass(Vec2 at, double radiusPixels) {
    if (!sees(at))
        return;
    const QPointF half(radiusPixels, radiusPixels);
    const QRectF disc(camera.toScreen(at) - half, camera.toScreen(at) + half);
    style(penOf(theme.ink), theme.world);
    painter.drawEllipse(disc);
    style(Qt::NoPen, theme.ink);
    for (const int degrees : {0, 180})
        painter.drawPie(disc, 16 * degrees, 16 * 90);
}

void WorldPainter::markers(std::span<const QPointF> pixels, int reach,
                           const std::function<void(QPainter&, QPointF)>& draw) {
    if (pixels.size() < 16 || painter.paintEngine()->type() != QPaintEngine::Raster) {
        for (const QPointF pixel : pixels)
            draw(painter, pixel);
        return;
    }
    const double ratio = std::max(pixelRatio(), 1.0);
    QImage figure(QSize(2 * reach, 2 * reach) * ratio, QImage::Format_ARGB32_Premultiplied);
    figure.setDevicePixelRatio(ratio);
    figure.fill(Qt::transparent);
    {
        QPainter drawer(&figure);
        drawer.setRenderHint(QPainter::Antialiasing);
        draw(drawer, QPointF(reach, reach));
    }
    for (const QPointF pixel : pixels)
        painter.drawImage(pixel.toPoint() - QPoint(reach, reach), figure);
}

} // namespace carom
