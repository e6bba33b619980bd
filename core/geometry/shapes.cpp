#include "geometry/shapes.h"

#include "geometry/outline.h"

#include <numbers>
#include <tuple>

namespace carom {

Vec2 direction(double degrees) {
    if (std::abs(degrees) > 1e12)
        degrees = std::remainder(degrees, 360.0);
    // Whole quarter turns come off exactly. The rest, x radians, is within 45°, where nine terms of each
    // Taylor series reach full precision:
    //   cos x = 1 - x²/(1·2) (1 - x²/(3·4) (1 - ...))
    //   (sin x) / x = 1 - x²/(2·3) (1 - x²/(4·5) (1 - ...))
    const double quarters = std::floor(degrees / 90 + 0.5);
    const double x = (degrees - 90 * quarters) * radiansPerDegree;
    Vec2 series{1, 1}; // cos x and (sin x) / x
    for (int n = 16; n > 0; n -= 2)
        series = {1 - series.x * (x * x) * (1.0 / (n * (n - 1))),
                  1 - series.y * (x * x) * (1.0 / (n * (n + 1)))};
    constexpr std::array<Vec2, 4> quarterTurns{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    return rotated({series.x, series.y * x},
                   quarterTurns[static_cast<std::size_t>(std::llrint(quarters) & 3)]);
}

double degreesOf(Vec2 way) {
    // Mirroring brings the angle within 45°, and turning back by 45° within 22.5°. There its tangent t is
    // under 0.42, and 22 terms of the series reach full precision: (atan t) / t = 1 - t²/3 + t⁴/5 - ...
    const double low = std::min(std::abs(way.x), std::abs(way.y));
    const double high = std::max(std::abs(way.x), std::abs(way.y));
    const bool isTurned = low > (std::numbers::sqrt2 - 1) * high;
    const double t = high == 0 ? 0 : isTurned ? (low - high) / (low + high) : low / high;
    double series = 0;
    for (int n = 43; n > 0; n -= 2)
        series = 1.0 / n - series * (t * t);
    double degrees = (isTurned ? 45 : 0) + t * series * (180 / std::numbers::pi);
    if (std::abs(way.y) > std::abs(way.x))
        degrees = 90 - degrees;
    return std::copysign(std::signbit(way.x) ? 180 - degrees : degrees, way.y);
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
    return std::visit(
        Match{[](const Rect& rect) { return filled(corners(rect)); },
              [](const Polygon& polygon) { return filled(polygon.points); },
              [](const Polyline& line) { return Skeleton{simplified(line.points, false)}; },
              [](const Point& point) { return Skeleton{{point.position}}; },
              [](const Capsule& pill) {
                  return Skeleton{simplified(std::array{pill.from, pill.to}, false), pill.radius};
              },
              [](const OneOf<Circle, Ball> auto& round) {
                  return Skeleton{{round.centre}, round.radius};
              }},
        geometry);
}

bool isConvex(const Skeleton& skeleton) {
    return skeleton.points.size() <= 2 || (skeleton.closed && isConvex(skeleton.points));
}

std::size_t countVertices(const Geometry& geometry) {
    return std::visit(
        Match{[](const OneOf<Polygon, Polyline> auto& path) { return path.points.size(); },
              [](const OneOf<Rect, Circle, Point, Ball, Capsule> auto&) { return std::size_t{0}; }},
        geometry);
}

Box bounds(const Geometry& geometry) {
    return std::visit(
        Match{[](const Rect& rect) {
                  return rect.rotation == 0 ? unturnedBox(rect) : boxAround(corners(rect));
              },
              [](const Polygon& polygon) { return boxAround(polygon.points); },
              [](const Polyline& line) { return boxAround(line.points); },
              [](const Point& point) { return boxAround(point.position, 0); },
              [](const Capsule& pill) { return grown(boxAround(pill.from, pill.to), pill.radius); },
              [](const OneOf<Circle, Ball> auto& round) { return boxAround(round.centre, round.radius); }},
        geometry);
}

Geometry translated(Geometry geometry, Vec2 offset) {
    return withPointsMoved(std::move(geometry), [offset](Vec2 point) { return point + offset; });
}

std::vector<Vec2> verticesOf(const Geometry& geometry) {
    using Points = std::vector<Vec2>;
    return std::visit(Match{[](const OneOf<Polygon, Polyline> auto& path) { return path.points; },
                            [](const Capsule& pill) {
                                return Points({pill.from, pill.to});
                            },
                            [](const OneOf<Rect, Circle, Point, Ball> auto&) { return Points(); }},
                      geometry);
}

Geometry withVertices(Geometry geometry, std::vector<Vec2> vertices) {
    std::visit(Match{[&](OneOf<Polygon, Polyline> auto& path) { path.points = std::move(vertices); },
                     [&](Capsule& pill) {
                         std::tie(pill.from, pill.to) = std::pair(vertices.at(0), vertices.at(1));
                     },
                     [](OneOf<Rect, Circle, Point, Ball> auto&) {}},
               geometry);
    return geometry;
}

Vec2 anchorOf(const Geometry& geometry) {
    return std::visit(
        Match{[](const Rect& rect) {
                  return Vec2{rect.x, rect.y};
              },
              [](const OneOf<Circle, Ball> auto& round) { return round.centre; },
              [&](const OneOf<Point, Polygon, Polyline, Capsule> auto&) { return bounds(geometry).min; }},
        geometry);
}

Geometry withAnchor(Geometry geometry, Vec2 anchor) {
    // Setting the one point keeps a typed number exact; adding a difference would not.
    if (verticesOf(geometry).empty())
        return withPointsMoved(std::move(geometry), [anchor](Vec2) { return anchor; });
    return translated(geometry, anchor - anchorOf(geometry));
}

Geometry turnedAbout(Geometry geometry, Vec2 pivot, double degrees) {
    const Vec2 turn = direction(degrees);
    const auto about = [&](Vec2 point) {
        return degrees == 0 ? point : pivot + rotated(point - pivot, turn);
    };
    if (auto* rect = std::get_if<Rect>(&geometry)) {
        const Vec2 centre = centreOf(unturnedBox(*rect));
        rect->rotation = std::remainder(rect->rotation + degrees, 360.0) + 0.0;
        return translated(geometry, about(centre) - centre);
    }
    return withPointsMoved(std::move(geometry), about);
}

double* radiusOf(Geometry& geometry) {
    return std::visit(Match{[](OneOf<Circle, Ball, Capsule> auto& round) { return &round.radius; },
                            [](OneOf<Rect, Point, Polygon, Polyline> auto&) -> double* { return nullptr; }},
                      geometry);
}

} // namespace carom
