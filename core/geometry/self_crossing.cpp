#include "geometry/self_crossing.h"

#include "geometry/convex_cut.h"
#include "geometry/hierarchy.h"
#include "geometry/outline.h"

namespace carom {

bool crossesItself(std::span<const Vec2> outline) {
    const std::vector<Vec2> points = simplified(outline, true);
    if (points.size() < 4)
        return false;
    const Hierarchy edges = edgeHierarchy(points, true);
    const double noise = noiseAt(edges.box());
    double reach = noise;
    bool crosses = false;
    bool touches = false;
    edges.forEachPair(edges, {}, reach, [&](Index p, Index q) {
        if (q < p + 2 || q + 1 == p + points.size())
            return;
        const double gap = gapBetween(edgeOf(points, p), edgeOf(points, q));
        touches = touches || gap <= noise;
        crosses = gap < -noise;
        reach = crosses ? -infinity : reach;
    });
    if (crosses || !touches)
        return crosses;
    // Past a crossing the outline winds the other way, so that part counts against the signed area.
    double area = 0;
    for (const std::vector<Vec2>& piece : cutIntoConvex(points))
        area += std::abs(signedArea(piece));
    return std::abs(area - std::abs(signedArea(points))) > 1e3 * noise * longerSide(edges.box());
}

bool crossesItself(const Geometry& geometry) {
    const auto* polygon = std::get_if<Polygon>(&geometry);
    return polygon && crossesItself(polygon->points);
}

} // namespace carom
