#include "geometry/shapes.h"

#include "geometry/outline.h"

#include <numbers>

namespace carom {

Vec2 direction(double degrees) {
    const double reduced = std::remainder(degrees, 360.0);
    if (std::abs(reduced) == 90)
        return {0, reduced / 90};
    if (std::abs(reduced) == 180)
        return {-1, 0};
    const double radians = reduced * (std::numbers::pi / 180);
    return {std::cos(radians), std::sin(radians)};
}

std::array<Vec2, 4> corners(const Rect& rect) {
    const Box box = unturnedBox(rect);
    std::array<Vec2, 4> points{box.min, Vec2{box.max.x, box.min.y}, box.max, Vec2{box.min.x, box.max.y}};
    if (rect.rotation != 0) {
        const Vec2 centre = centreOf(box);
        const Vec2 turn = direction(rect.rotation);
        for (Vec2& point : points)
            point = centre + rotated(point - centre, turn);
    }
    return points;
}

namespace {

Skeleton filled(std::span<const Vec2> outline) {
    std::vector<Vec2> points = simplified(outline, true);
    if (signedArea(points) < 0)
        std::reverse(points.begin(), points.end());
    const bool hasArea = points.size() > 2;
    return {std::move(points), 0, hasArea};
}

} // namespace

Skeleton skeletonOf(const Geometry& geometry) {
    return std::visit(Match{
                          [](const Rect& rect) { return filled(corners(rect)); },
                          [](const Polygon& polygon) { return filled(polygon.points); },
                          [](const Polyline& line) { return Skeleton{simplified(line.points, false)}; },
                          [](const Point& point) { return Skeleton{{point.position}}; },
                          [](const Capsule& pill) {
                              return Skeleton{simplified(std::array{pill.from, pill.to}, false), pill.radius};
                          },
                          [](const auto& round) {
                              return Skeleton{{round.centre}, round.radius};
                          },
                      },
                      geometry);
}

bool isConvex(const Skeleton& skeleton) {
    return skeleton.points.size() <= 2 || (skeleton.closed && isConvex(skeleton.points));
}

std::size_t countVertices(const Geometry& geometry) {
    const auto* polygon = std::get_if<Polygon>(&geometry);
    const auto* line = std::get_if<Polyline>(&geometry);
    return polygon ? polygon->points.size() : line ? line->points.size() : 0;
}

Box bounds(const Geometry& geometry) {
    return std::visit(
        Match{
            [](const Rect& rect) {
                return rect.rotation == 0 ? unturnedBox(rect) : boxAround(corners(rect));
            },
            [](const Polygon& polygon) { return boxAround(polygon.points); },
            [](const Polyline& line) { return boxAround(line.points); },
            [](const Point& point) { return boxAround(point.position, 0); },
            [](const Capsule& pill) { return grown(boxAround(pill.from, pill.to), pill.radius); },
            [](const auto& round) { return boxAround(round.centre, round.radius); },
        },
        geometry);
}

Geometry translated(Geometry geometry, Vec2 offset) {
    std::visit(Match{
                   [&](Rect& rect) {
                       rect.x += offset.x;
                       rect.y += offset.y;
                   },
                   [&](Circle& circle) { circle.centre += offset; },
                   [&](Ball& ball) { ball.centre += offset; },
                   [&](Point& point) { point.position += offset; },
                   [&](Capsule& pill) {
                       pill.from += offset;
                       pill.to += offset;
                   },
                   [&](auto& path) {
                       for (Vec2& point : path.points)
                           point += offset;
                   },
               },
               geometry);
    return geometry;
}

} // namespace carom
