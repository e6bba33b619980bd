#include "level/engine_shapes.h"

#include "geometry/convex_cut.h"
#include "level/areas.h"
#include "scene/ids.h"
#include "scene/limits.h"

namespace carom {
namespace {

struct MergedSolids {
    Lattice lattice;
    Rings rings{};
    std::vector<Shape> lines{};
};

/// A game needs no finer curve than a map's reader makes.
Geometry coarsened(const Geometry& geometry, double pixel) {
    return skeletonOf(geometry).radius > 0
               ? Polygon{flattened(convexPartsOf(geometry).pieces[0], mapFlatness * pixel)}
               : geometry;
}

MergedSolids mergeSolids(const Level& level) {
    MergedSolids solids{Lattice(level.pixel, extentOf(level))};
    std::vector<Box> boxes;
    double rounding = 0;
    for (const Collider& collider : level.colliders) {
        if (!collider.isSolid())
            continue;
        rounding = std::max({rounding, collider.rounding.x, collider.rounding.y});
        if (const std::optional<Box> box = uprightBoxOf(collider.geometry);
            box && sizeOf(*box).x > 0 && sizeOf(*box).y > 0)
            boxes.push_back(solids.lattice.toSteps(*box));
        else if (hasArea(collider.geometry))
            std::ranges::move(ringsOf(coarsened(collider.geometry, level.pixel), solids.lattice),
                              std::back_inserter(solids.rings));
        else if (const Skeleton line = skeletonOf(collider.geometry); line.points.size() > 1)
            solids.lines.push_back({"", Polyline{line.points}});
    }
    for (const Box& box : joinedBoxes(std::move(boxes)))
        solids.rings.push_back(outlineOf(box));
    solids.rings =
        closedUnionOf(solids.rings, std::ceil(solids.lattice.toSteps(rounding + level.tolerance)) + 2);
    return solids;
}

/// In the world, without vertices that are within `nearest` of the one before.
Outline welded(const Outline& ring, const Lattice& lattice, double nearest) {
    return withoutShortEdges(listOf(ring, [&](Vec2 point) { return lattice.toPoint(point); }), nearest);
}

double weldingDistance(const Level& level) {
    return box2dSlop * level.rules.pixelsPerMetre;
}

} // namespace

std::vector<Shape> mergedOutlines(const Level& level) {
    MergedSolids solids = mergeSolids(level);
    std::vector<Shape> shapes = std::move(solids.lines);
    for (const Outline& ring : solids.rings) {
        Outline points = welded(ring, solids.lattice, weldingDistance(level));
        if (points.size() < 3)
            continue;
        points.push_back(points[0]);
        // An outline with more vertices than one shape holds goes on in the next.
        for (std::size_t first = 0; first + 1 < points.size(); first += limits::vertices - 1) {
            const std::span part =
                std::span(points).subspan(first, std::min(limits::vertices, points.size() - first));
            shapes.push_back({"", Polyline{{part.begin(), part.end()}}});
        }
    }
    assignIds(shapes);
    return shapes;
}

std::vector<Shape> convexPieces(const Level& level) {
    MergedSolids solids = mergeSolids(level);
    std::vector<Shape> shapes = std::move(solids.lines);
    const double nearest = weldingDistance(level);
    for (const Outline& piece : cutIntoConvex(solids.rings)) {
        const Outline hull = convexHull(welded(piece, solids.lattice, nearest));
        // A fan of polygons about the first vertex.
        for (std::size_t second = 1; second + 1 < hull.size(); second += box2dVertices - 2) {
            Outline points{hull[0]};
            std::ranges::copy(
                std::span(hull).subspan(second, std::min(box2dVertices - 1, hull.size() - second)),
                std::back_inserter(points));
            if (signedArea(points) > nearest * longerSide(boxAround(points)) / 2 &&
                !closeVertex(points, nearest))
                shapes.push_back({"", Polygon{points}});
        }
    }
    assignIds(shapes);
    return shapes;
}

} // namespace carom
