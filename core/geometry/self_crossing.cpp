#include "geometry/self_crossing.h"

#include "geometry/convex_cut.h"
#include "geometry/hierarchy.h"
#include "geometry/outline.h"

namespace carom {
namespace {

/// The point at which two segments meet. They must cross or touch.
Vec2 meetingPoint(const Segment& p, const Segment& q) {
    const double sine = cross(p.to - p.from, q.to - q.from);
    const Vec2 onLine =
        sine == 0 ? q.from : p.from + (p.to - p.from) * (cross(q.from - p.from, q.to - q.from) / sine);
    return closestOnSegment(onLine, p.from, p.to);
}

} // namespace

std::optional<Vec2> selfCrossing(std::span<const Vec2> outline) {
    const std::vector<Vec2> points = simplified(outline, true);
    if (points.size() < 4 || isConvex(points))
        return std::nullopt;
    const Hierarchy edges = edgeHierarchy(points, true);
    const double noise = noiseAt(edges.box());
    double reach = noise;
    std::optional<Vec2> meeting;
    edges.forEachPair(edges, {}, reach, [&](Index p, Index q) {
        if (q < p + 2 || q + 1 == p + points.size())
            return;
        const double gap = gapBetween(edgeOf(points, p), edgeOf(points, q));
        if (gap <= noise)
            meeting = meetingPoint(edgeOf(points, p), edgeOf(points, q));
        if (gap < -noise)
            reach = -infinity;
    });
    if (!meeting || reach == -infinity)
        return meeting;
    // Edges touch, but none cross in their middles. If the outline crosses itself at such a place, one part
    // winds the other way, so the signed area is less than the area.
    double area = 0;
    for (const std::vector<Vec2>& piece : cutIntoConvex(points))
        area += std::abs(signedArea(piece));
    const bool crosses =
        std::abs(area - std::abs(signedArea(points))) > 1e3 * noise * longerSide(edges.box());
    return crosses ? meeting : std::nullopt;
}

std::optional<Vec2> selfCrossing(const Geometry& geometry) {
    const auto* polygon = std::get_if<Polygon>(&geometry);
    return polygon ? selfCrossing(polygon->points) : std::nullopt;
}

} // namespace carom
