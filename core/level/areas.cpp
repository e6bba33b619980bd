#include "level/areas.h"

#include "geometry/decades.h"

#include <carom/error.h>

#include <polyclipping/clipper.hpp>

namespace carom {
namespace {

namespace clipper = ClipperLib;

clipper::Paths toPaths(const Rings& rings) {
    return listOf(rings, [](const Outline& ring) {
        return listOf(
            ring, [](Vec2 point) { return clipper::IntPoint(std::llrint(point.x), std::llrint(point.y)); });
    });
}

Rings toRings(const clipper::Paths& paths) {
    return listOf(paths, [](const clipper::Path& path) {
        return listOf(path, [](clipper::IntPoint point) {
            return Vec2{static_cast<double>(point.X), static_cast<double>(point.Y)};
        });
    });
}

Rings combined(const Rings& rings, const Rings& window, clipper::PolyFillType fill) {
    clipper::Clipper engine;
    clipper::Paths result;
    if (!engine.AddPaths(toPaths(rings), clipper::ptSubject, true))
        return {};
    engine.AddPaths(toPaths(window), clipper::ptClip, true);
    if (!engine.Execute(window.empty() ? clipper::ctUnion : clipper::ctIntersection, result, fill))
        throw Error("the solids could not be merged");
    return toRings(result);
}

Rings offsetOf(const Rings& rings, double margin, clipper::EndType ends) {
    constexpr double miterLimit = 16;
    clipper::ClipperOffset engine(miterLimit);
    engine.AddPaths(toPaths(rings), clipper::jtMiter, ends);
    clipper::Paths result;
    engine.Execute(result, margin);
    return toRings(result);
}

} // namespace

Lattice::Lattice(double detail, const Box& extent) {
    const double farthest =
        isEmpty(extent) ? 0 : std::max({-extent.min.x, -extent.min.y, extent.max.x, extent.max.y});
    const double reach = std::max({farthest, detail, 1e-100});
    const int digits = decadeOf(reach) + (powerOfTen(decadeOf(reach)) < reach ? 1 : 0);
    stepsPerUnit = powerOfTen(std::min(6 - decadeOf(std::max(detail, 1e-100)), 13 - digits));
}

bool hasArea(const Geometry& geometry) {
    const Skeleton skeleton = skeletonOf(geometry);
    return skeleton.radius > 0 || (skeleton.closed && convexHull(skeleton.points).size() > 2);
}

Rings ringsOf(const Geometry& geometry, const Lattice& lattice) {
    const Skeleton skeleton = skeletonOf(geometry);
    const Outline points = skeleton.radius > 0
                               ? flattened(convexPartsOf(geometry).pieces[0], curveFlatness * skeleton.radius)
                               : skeleton.points;
    const Rings ring{listOf(points, [&](Vec2 point) { return lattice.toSteps(point); })};
    if (hasArea(geometry))
        return combined(ring, {}, clipper::pftEvenOdd);
    return points.size() > 1 ? offsetOf(ring, 2, clipper::etOpenButt) : Rings{};
}

Rings unionOf(const Rings& rings, double margin) {
    return margin == 0 ? combined(rings, {}, clipper::pftNonZero)
                       : offsetOf(rings, margin, clipper::etClosedPolygon);
}

Rings unionWithin(const Rings& rings, const Box& window) {
    return combined(rings, {outlineOf(window)}, clipper::pftNonZero);
}

std::vector<Box> joinedBoxes(std::vector<Box> boxes) {
    for (const int axis : {0, 1}) {
        const auto lane = [axis](const Box& box) {
            return std::pair(along(box.min, 1 - axis), along(box.max, 1 - axis));
        };
        std::ranges::sort(boxes, {},
                          [&](const Box& box) { return std::pair(lane(box), along(box.min, axis)); });
        std::vector<Box> joined;
        for (const Box& box : boxes) {
            if (!joined.empty() && lane(joined.back()) == lane(box) && overlaps(joined.back(), box))
                joined.back() = merged(joined.back(), box);
            else
                joined.push_back(box);
        }
        boxes = std::move(joined);
    }
    return boxes;
}

double areaOf(const Rings& rings) {
    double area = 0;
    for (const Outline& ring : rings)
        area += signedArea(ring);
    return area;
}

bool isInside(const Rings& rings, Vec2 point) {
    bool inside = false;
    for (const Outline& ring : rings)
        for (std::size_t edge = 0; edge < ring.size(); ++edge) // A ring of two points has two edges.
            inside ^= passesRightOf(edgeOf(ring, edge), point);
    return inside;
}

double distanceTo(const Rings& rings, Vec2 point) {
    double nearest = infinity;
    for (const Outline& ring : rings)
        forEachEdge(ring, true, [&](Vec2 from, Vec2 to) {
            nearest = std::min(nearest, length(point - closestOnSegment(point, from, to)));
        });
    return nearest;
}

} // namespace carom
