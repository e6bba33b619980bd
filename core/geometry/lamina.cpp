#include "geometry/lamina.h"

#include "geometry/outline.h"
#include "geometry/shapes.h"

namespace carom {
namespace {

/// Sums over the triangles from the first point to each edge (p, q), whose doubled signed areas are w = p ×
/// q:
///   centroid = Σ w (p + q) / (3 Σ w)
///   I / m    = Σ w (p·p + p·q + q·q) / (6 Σ w) - centroid²
Lamina polygonLamina(std::span<const Vec2> points) {
    double twiceArea = 0;
    Vec2 first;
    double second = 0;
    forEachEdge(points, true, [&](Vec2 from, Vec2 to) {
        const Vec2 p = from - points[0];
        const Vec2 q = to - points[0];
        twiceArea += cross(p, q);
        first += (p + q) * cross(p, q);
        second += (dot(p, p) + dot(p, q) + dot(q, q)) * cross(p, q);
    });
    if (twiceArea == 0)
        return {0, centreOf(boxAround(points))};
    const Vec2 offset = first / (3 * twiceArea);
    Lamina lamina{std::abs(twiceArea) / 2, points[0] + offset,
                  second / (6 * twiceArea) - dot(offset, offset)};
    for (const Vec2 point : points)
        lamina.reach = std::max(lamina.reach, length(point - lamina.centroid));
    return lamina;
}

/// A bar of length n and width 2 r, with a half disc on each end. A half disc's centroid is 4 r / 3π from its
/// flat side.
Lamina capsuleLamina(Vec2 from, Vec2 to, double r) {
    constexpr double pi = std::numbers::pi;
    const double n = length(to - from);
    const double bar = 2 * r * n;
    const double caps = pi * r * r;
    const double second =
        bar * (n * n / 12 + r * r / 3) + caps * (r * r / 2 + n * n / 4 + 4 * n * r / (3 * pi));
    return {bar + caps, (from + to) / 2, r > 0 ? second / (bar + caps) : 0, n / 2 + r};
}

} // namespace

Lamina laminaOf(const Geometry& geometry) {
    return std::visit(
        Match{[](const Rect& rect) {
                  const Vec2 size{rect.width, rect.height};
                  return Lamina{std::abs(size.x * size.y), centreOf(unturnedBox(rect)), dot(size, size) / 12,
                                length(size) / 2};
              },
              [](const OneOf<Circle, Ball> auto& round) {
                  return capsuleLamina(round.centre, round.centre, round.radius);
              },
              [](const Capsule& pill) { return capsuleLamina(pill.from, pill.to, pill.radius); },
              [](const Polygon& polygon) { return polygonLamina(polygon.points); },
              [&](const OneOf<Point, Polyline> auto&) {
                  return Lamina{0, centreOf(bounds(geometry))};
              }},
        geometry);
}

} // namespace carom
