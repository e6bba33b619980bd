// Finds cracks. A crack is a gap between two solids that is narrower than the slip. A gap that a third solid
// fills is no crack. The two solids may touch lower down, as in a narrow V. A crack's "mouth" is where it
// opens into a surface. Lengths are in steps of the lattice.

#include "geometry/nearest_parts.h"
#include "lint/patch.h"
#include "spatial/box_tree.h"

namespace carom {
namespace {

/// The least turn of the outline, in degrees, at the corner of a mouth. A gap that widens past a gentler
/// corner, as beside a round solid, has no mouth there.
constexpr double minMouthTurn = 30;

std::vector<Segment> edgesNear(const Rings& rings, const Box& area) {
    std::vector<Segment> edges;
    for (const Outline& ring : rings)
        for (std::size_t index = 0; index < ring.size(); ++index)
            if (const Segment edge = edgeOf(ring, index); overlaps(boxAround(edge.from, edge.to), area))
                edges.push_back(edge);
    return edges;
}

/// The line midway between two edges, between the places where an end of one is within a slip of the other.
std::optional<Segment> midlineOf(const Segment& p, const Segment& q, double slip) {
    std::optional<Segment> line;
    const auto reach = [&](Vec2 end, const Segment& edge) {
        const Vec2 across = closestOnSegment(end, edge.from, edge.to);
        if (length(across - end) >= slip)
            return;
        const Vec2 middle = (end + across) / 2;
        line = line.value_or(Segment{middle, middle});
        if (dot(middle - line->from, p.to - p.from) < 0)
            line->from = middle;
        else if (dot(middle - line->to, p.to - p.from) > 0)
            line->to = middle;
    };
    reach(p.from, q);
    reach(p.to, q);
    reach(q.from, p);
    reach(q.to, p);
    return line;
}

/// The longest part of a segment that is in the patch's square and outside all solids.
std::optional<Segment> openPartOf(const Segment& line, const Patch& patch) {
    const auto inSquare = clipped(line.from, line.to, Box{{}, {patch.side, patch.side}});
    if (!inSquare)
        return std::nullopt;
    const Vec2 from = (*inSquare)[0];
    const Vec2 run = (*inSquare)[1] - from;
    // The segment from + t run crosses an edge that starts at a and has the vector e at
    //   t = cross(a - from, e) / cross(run, e)
    std::vector<double> cuts{0, 1};
    for (const Segment& edge : edgesNear(patch.grownUnion, boxAround(*inSquare)))
        if (crossingDepth({from, from + run}, edge) > 0)
            cuts.push_back(cross(edge.from - from, edge.to - edge.from) / cross(run, edge.to - edge.from));
    std::ranges::sort(cuts);
    std::optional<Segment> longest;
    for (std::size_t cut = 1; cut < cuts.size(); ++cut) {
        const Segment part{from + run * cuts[cut - 1], from + run * cuts[cut]};
        if (!isInside(patch.grownUnion, (part.from + part.to) / 2) &&
            (!longest || length(part.to - part.from) > length(longest->to - longest->from)))
            longest = part;
    }
    return longest;
}

/// A place in the gap between two solids that no third one fills: where the gap is narrowest, and then
/// longest.
std::optional<Vec2> openPlaceBetween(const Patch& patch, const Patch::Solid& a, const Patch::Solid& b) {
    std::optional<Vec2> place;
    std::pair best{infinity, 0.0};
    const std::vector<Segment> theirs = edgesNear(b.rings, grown(a.box, patch.slip));
    for (const Segment& p : edgesNear(a.rings, grown(b.box, patch.slip)))
        for (const Segment& q : theirs) {
            if (gapBetween(boxAround(p.from, p.to), boxAround(q.from, q.to)) >= patch.slip)
                continue;
            const double width = std::rint(gapBetween(p, q) / 100);
            const std::optional<Segment> midline =
                width <= best.first ? midlineOf(p, q, patch.slip) : std::nullopt;
            const std::optional<Segment> open = midline ? openPartOf(*midline, patch) : std::nullopt;
            if (open && std::pair(width, -length(open->to - open->from)) < best) {
                best = {width, -length(open->to - open->from)};
                place = (open->from + open->to) / 2;
            }
        }
    return place;
}

/// The crack that opens at a corner of the merged outline, between the `wall` that leaves the corner and the
/// edge `across` from it. `normal` is the wall's.
std::optional<Finding> mouthBetween(const Patch& patch, const Segment& wall, Vec2 normal,
                                    const Segment& across) {
    const Vec2 run = across.to - across.from;
    const Vec2 back = perpendicular(unit(run));
    const double width = dot(wall.from - across.from, back);
    const Vec2 opposite = wall.from - back * width;
    const Vec2 inward = unit(wall.to - wall.from);
    const Vec2 deep = wall.from + inward * (leastCrackDepth * width);
    const double deepAcross = closestFraction(deep, across.from, across.to);
    if (dot(back, normal) > -0.5 || width <= patch.tolerance || width >= patch.slip ||
        leastCrackDepth * width > std::abs(cross(wall.to - wall.from, back)) || deepAcross == 0 ||
        deepAcross == 1 ||
        length(opposite - closestOnSegment(opposite, across.from, across.to)) > patch.tolerance ||
        isInside(patch.outline, (wall.from + opposite + deep) / 3))
        return std::nullopt;
    const std::vector<Index> own = patch.ownersOf((wall.from + deep) / 2);
    const std::vector<Index> others = patch.ownersOf((opposite + across.from + run * deepAcross) / 2);
    if (own.empty() || others.empty() || std::ranges::find_first_of(own, others) != own.end())
        return std::nullopt;
    if (const double noise = patch.noiseAlong(back, own[0], others[0]);
        width <= noise || width >= patch.slip - noise)
        return std::nullopt;
    return Finding{.rule = Rule::Crack,
                   .shape = own[0],
                   .other = others[0],
                   .place = (wall.from + opposite) / 2,
                   .size = width,
                   .shift = opposite - wall.from,
                   .facing = -inward};
}

/// Finds cracks by their mouths. Each has the width that it has there.
std::vector<Finding> findMouths(const Patch& patch) {
    const std::vector<Segment> edges =
        edgesNear(patch.outline, grown({{}, {patch.side, patch.side}}, patch.slip));
    const BoxTree tree(listOf(edges, [](const Segment& edge) { return boxAround(edge.from, edge.to); }));
    std::vector<Finding> mouths;
    const auto lookAcross = [&](const Segment& wall, Vec2 normal) {
        const double reach = std::min(patch.slip, length(wall.to - wall.from) / leastCrackDepth);
        tree.search(boxAround(wall.from, reach), [&](Index edge) {
            if (const std::optional<Finding> mouth = mouthBetween(patch, wall, normal, edges[edge]))
                mouths.push_back(*mouth);
            return true;
        });
    };
    for (const Outline& ring : patch.outline) {
        const Loop loop{ring};
        for (std::ptrdiff_t vertex = 0; vertex < std::ssize(ring); ++vertex)
            if (const Vec2 corner = loop[vertex]; patch.owns(corner) && loop.turnAt(vertex) > minMouthTurn) {
                lookAcross({corner, loop[vertex + 1]}, perpendicular(unit(loop[vertex + 1] - corner)));
                lookAcross({corner, loop[vertex - 1]}, perpendicular(unit(corner - loop[vertex - 1])));
            }
    }
    return mouths;
}

} // namespace

std::vector<Finding> findCracks(const Patch& patch) {
    std::vector<Finding> cracks = findMouths(patch);
    const BoxTree near(listOf(patch.solids, [&](const Patch::Solid& solid) {
        return isEmpty(solid.box) ? emptyBox : grown(solid.box, patch.slip / 2);
    }));
    near.forEachPair([&](Index a, Index b) {
        if (patch.solids[a].isUprightBox && patch.solids[b].isUprightBox &&
            overlaps(patch.solids[a].box, patch.solids[b].box))
            return true;
        const Separation gap = nearestParts(*patch.solids[a].geometry, *patch.solids[b].geometry);
        const double width = patch.lattice.toSteps(gap.distance);
        const double noise = patch.noiseAlong(gap.normal, a, b);
        if (width > noise && width < patch.slip - noise)
            if (const std::optional<Vec2> place = openPlaceBetween(patch, patch.solids[a], patch.solids[b]))
                cracks.push_back({.rule = Rule::Crack,
                                  .shape = a,
                                  .other = b,
                                  .place = *place,
                                  .size = width,
                                  .shift = gap.normal * width});
        return true;
    });
    return cracks;
}

} // namespace carom
