#include "level/engine_shapes.h"

#include "geometry/convex_cut.h"
#include "level/areas.h"
#include "level/box2d.h"
#include "scene/ids.h"
#include "scene/limits.h"
#include "spatial/box_tree.h"

namespace carom {
namespace {

struct MergedSolids {
    Lattice lattice;
    Rings rings{};
    std::vector<Outline> lines{};
};

/// Turns a round shape into a polygon within `mapFlatness` pixels of it; a game needs no finer curve than the
/// map reader makes. `pixel` is the length of one pixel.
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
            solids.lines.push_back(line.points);
    }
    for (const Box& box : joinedBoxes(std::move(boxes)))
        solids.rings.push_back(outlineOf(box));
    solids.rings =
        closedUnionOf(solids.rings, std::ceil(solids.lattice.toSteps(rounding + level.tolerance)) + 2);
    return solids;
}

/// Box2D's linear slop in the level's unit, plus 5%, since Box2D computes in single precision.
double slopOf(const Level& level) {
    return 1.05 * box2dSlop * level.rules.pixelsPerMetre;
}

Outline inWorld(const Outline& ring, const Lattice& lattice) {
    return listOf(ring, [&](Vec2 point) { return lattice.toPoint(point); });
}

/// The path without the points that are within `slop` of the one before. Both of its ends are kept.
Outline weldedPath(const Outline& path, double slop) {
    Outline kept{path[0]};
    for (const Vec2 point : path)
        if (length(point - kept.back()) > slop)
            kept.push_back(point);
    while (kept.size() > 1 && length(path.back() - kept.back()) <= slop)
        kept.pop_back();
    if (length(path.back() - kept.back()) > slop)
        kept.push_back(path.back());
    return kept;
}

/// Adds a path to `shapes` as one or more Box2D chains. A path with too few points gets more, in the middle
/// of its longest edges.
void addChains(Outline path, double slop, std::vector<Shape>& shapes) {
    const std::size_t repeated = path.front() == path.back() ? 1 : 0;
    if (path.size() < 2 + 2 * repeated)
        return;
    while (path.size() - repeated < box2dChainPoints) {
        const auto longest = std::ranges::max_element(
            path.begin(), path.end() - 1, {}, [](const Vec2& point) { return length((&point)[1] - point); });
        if (length(longest[1] - longest[0]) <= 2 * slop)
            return; // The whole path is too small for Box2D to resolve.
        path.insert(longest + 1, (longest[0] + longest[1]) / 2);
    }
    // A path with more vertices than one shape holds is cut into equal parts.
    const std::size_t edges = path.size() - 1;
    const std::size_t parts = (edges + limits::vertices - 2) / (limits::vertices - 1);
    for (std::size_t part = 0; part < parts; ++part) {
        const std::span points =
            std::span(path).first(edges * (part + 1) / parts + 1).subspan(edges * part / parts);
        shapes.push_back({"", Polyline{{points.begin(), points.end()}}});
    }
}

/// Turns the convex pieces of an area into polygons that Box2D accepts, by splitting those with too many
/// vertices and widening slivers.
class PieceFitter {
public:
    PieceFitter(std::vector<Outline> pieces, double slop)
        : pieces_(std::move(pieces)), slop_(slop),
          tree_(listOf(pieces_, [](const Outline& piece) { return boxAround(piece); })) {}

    void addAll(std::vector<Shape>& shapes) const {
        for (const Outline& piece : pieces_)
            add(piece, shapes);
    }

private:
    void add(const Outline& piece, std::vector<Shape>& shapes) const {
        if (piece.size() > box2dVertices) {
            const auto middle = piece.begin() + std::ssize(piece) / 2;
            Outline rest(middle, piece.end());
            rest.push_back(piece[0]);
            add({piece.begin(), middle + 1}, shapes);
            return add(rest, shapes);
        }
        const Outline hull = hullForBox2d(piece, slop_);
        shapes.push_back({"", Polygon{hull.size() == piece.size() ? hull : widened(piece)}});
    }

    /// Box2D would drop a sliver, or part of it, and leave a slit. So the piece is stretched, over its
    /// neighbours where it has any, in the way that changes the whole area least.
    Outline widened(const Outline& piece) const {
        const double least = 1.01 * box2dWeld * slop_;
        std::vector<Outline> stretches{{}};
        forEachEdge(piece, true, [&](Vec2 from, Vec2 to) {
            const Vec2 along = unit(to - from) * least;
            const Vec2 across = perpendicular(along);
            stretches.insert(stretches.end(),
                             {{along}, {-along}, {across}, {-across}, {along, -across, along - across}});
        });
        Outline best = outlineOf(grown(boxAround(piece), least / 2));
        double leastChange = infinity;
        for (const Outline& stretch : stretches) {
            Outline points = piece;
            for (const Vec2 offset : stretch)
                std::ranges::transform(piece, std::back_inserter(points),
                                       [&](Vec2 point) { return point + offset; });
            const Outline hull = hullForBox2d(convexHull(points), slop_);
            if (hull.size() < 3 || hull.size() > box2dVertices)
                continue;
            // The cost is the area that the hull adds outside the solids, plus the area of the piece that it
            // loses.
            double change = signedArea(hull) + signedArea(piece) - signedArea(clipped(piece, hull));
            tree_.search(boxAround(hull), [&](Index other) {
                change -= signedArea(clipped(pieces_[other], hull));
                return true;
            });
            if (change < leastChange - 1e-6 * square(least)) {
                leastChange = change;
                best = hull;
            }
        }
        return best;
    }

    std::vector<Outline> pieces_;
    double slop_;
    BoxTree tree_;
};

} // namespace

std::vector<Shape> mergedOutlines(const Level& level) {
    const MergedSolids solids = mergeSolids(level);
    const double slop = slopOf(level);
    std::vector<Shape> shapes;
    for (const Outline& line : solids.lines)
        addChains(weldedPath(line, slop), slop, shapes);
    for (const Outline& ring : solids.rings) {
        Outline points = withoutShortEdges(inWorld(ring, solids.lattice), slop);
        points.push_back(points[0]);
        addChains(std::move(points), slop, shapes);
    }
    assignIds(shapes);
    return shapes;
}

std::vector<Shape> convexPieces(const Level& level) {
    const MergedSolids solids = mergeSolids(level);
    const double slop = slopOf(level);
    std::vector<Shape> shapes;
    for (const Outline& line : solids.lines)
        if (Outline points = weldedPath(line, slop); points.size() > 1)
            shapes.push_back({"", Polyline{std::move(points)}});
    std::vector<Outline> pieces;
    for (const Outline& piece : cutIntoConvex(solids.rings))
        // Rounding to the lattice leaves slivers that are no part of any solid.
        if (Outline hull = convexHull(inWorld(piece, solids.lattice));
            signedArea(hull) > solids.lattice.toLength(10) * longerSide(boxAround(hull)))
            pieces.push_back(std::move(hull));
    PieceFitter(std::move(pieces), slop).addAll(shapes);
    assignIds(shapes);
    return shapes;
}

} // namespace carom
