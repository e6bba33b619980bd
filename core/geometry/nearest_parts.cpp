// The nearest or deepest pair of convex pieces gives the answer. The exception is a shape that lies exactly
// on the cut between two pieces: each piece sees only a touch, although the shapes overlap. Testing points
// along the outlines finds those cases.

#include "geometry/nearest_parts.h"

#include "geometry/line_crossing.h"

namespace carom {
namespace {

/// The longer side of the intersection of two boxes.
double sharedLength(const Box& p, const Box& q) {
    return std::max(std::min(p.max.x, q.max.x) - std::max(p.min.x, q.min.x),
                    std::min(p.max.y, q.max.y) - std::max(p.min.y, q.min.y));
}

struct PiecePair {
    Index a = 0;
    Index b = 0;
    Separation separation{infinity, {}, {}};
};

PiecePair searchPieces(const ConvexParts& a, const ConvexParts& b, Vec2 offset, double deepEnough) {
    const double noise = noiseAt(merged(a.pieceBoxes.box(), shifted(b.pieceBoxes.box(), offset)));
    PiecePair best;
    double bestShared = 0;
    double reach = infinity;
    a.pieceBoxes.forEachPair(b.pieceBoxes, offset, reach, [&](Index i, Index j) {
        const Piece& p = a.pieces[i];
        const Piece q = moved(b.pieces[j], offset);
        const Separation found = separation(p, q);
        // Among equally near pairs, prefer the longest shared stretch. A pair that meets only at a corner may
        // have the normal of a cut, which is not on the real outline.
        const double shared = sharedLength(p.box, q.box);
        if (found.distance < best.separation.distance - noise ||
            (found.distance <= reach && shared > bestShared)) {
            best = {i, j, found};
            bestShared = shared;
        }
        const double distance = best.separation.distance;
        reach = distance < -deepEnough ? -infinity : std::min(reach, distance + noise);
    });
    return best;
}

/// Sample points, in order, along those edges of `path` (moved by `offset`) that come within `near` of
/// `other`: the edges' ends, the places where they pass a vertex or cross an edge of `other`, and the
/// midpoint between each two of those.
std::vector<Vec2> probesAlong(const ConvexParts& path, Vec2 offset, const ConvexParts& other, double near) {
    std::vector<std::pair<Index, double>> stops; // An edge, and a fraction of it.
    other.edgeBoxes.forEachPair(path.edgeBoxes, offset, near, [&](Index theirs, Index own) {
        const Segment edge = shifted(path.edge(own), offset);
        if (gapBetween(edge, other.edge(theirs)) > near)
            return;
        stops.insert(stops.end(), {{own, 0}, {own, 1}});
        const auto sideOf = [crossed = other.edge(theirs)](Vec2 point) {
            return cross(crossed.to - crossed.from, point - crossed.from);
        };
        if (const double first = sideOf(edge.from), last = sideOf(edge.to); first * last < 0)
            stops.emplace_back(own, first / (first - last));
        for (const Vec2 vertex : {other.edge(theirs).from, other.edge(theirs).to})
            if (length(vertex - closestOnSegment(vertex, edge.from, edge.to)) <= near)
                stops.emplace_back(own, closestFraction(vertex, edge.from, edge.to));
    });
    std::sort(stops.begin(), stops.end());
    stops.erase(std::unique(stops.begin(), stops.end()), stops.end());
    std::vector<Vec2> probes;
    for (std::size_t i = 0; i < stops.size(); ++i) {
        const Segment edge = shifted(path.edge(stops[i].first), offset);
        if (stops[i].second > 0)
            probes.push_back(edge.from +
                             (edge.to - edge.from) * ((stops[i - 1].second + stops[i].second) / 2));
        probes.push_back(edge.from + (edge.to - edge.from) * stops[i].second);
    }
    return probes;
}

bool isNearOutline(const ConvexParts& parts, Vec2 point, double near) {
    double reach = near;
    parts.edgeBoxes.forEachNear({point, point}, reach, [&](Index index) {
        if (const Segment edge = parts.edge(index);
            length(point - closestOnSegment(point, edge.from, edge.to)) <= near)
            reach = -infinity;
    });
    return reach != near;
}

/// The deepest overlap of `area` with a circle of `radius` around any probe that is inside it. The distance
/// is infinite if there is none.
Separation deepestInside(const ConvexParts& area, std::span<const Vec2> probes, double radius,
                         double tolerance) {
    Separation deepest{infinity, {}, {}};
    for (const Vec2 probe : probes)
        if (!isNearOutline(area, probe, tolerance - radius) && encloses(area, probe))
            keepDeeper(deepest, separationFromOutline(area, {probe, radius}));
    return deepest;
}

/// Looks for a point that is inside both shapes, just beside the probes at which their outlines run along
/// each other. A self-intersecting polygon needs this, since it has no pieces with area. The distance is
/// infinite if there is no such point.
Separation insideBoth(const ConvexParts& a, const ConvexParts& b, Vec2 offset, std::span<const Vec2> probes,
                      double near) {
    for (const Vec2 probe : probes) {
        const Segment edge = a.edge(closestPointOn(a, probe).edge);
        for (const double side : {-4 * near, 4 * near}) {
            const Vec2 beside = probe + unit(perpendicular(edge.to - edge.from)) * side;
            if (const Separation inA = separationFromOutline(a, {beside, 0});
                inA.distance < -near && separationFromOutline(b, {beside - offset, 0}).distance < -near)
                return inA;
        }
    }
    return {infinity, {}, {}};
}

bool isCutArea(const ConvexParts& parts) {
    return parts.skeleton.closed && parts.pieces.size() > 1;
}

/// Finds an overlap of `a` with `b`, moved by `offset`, that testing their convex pieces in pairs misses. The
/// distance is infinite if there is none.
Separation overlapHiddenByCuts(const ConvexParts& a, const ConvexParts& b, Vec2 offset, double tolerance,
                               bool touching) {
    const double near = std::max(tolerance, noiseAt(a.edgeBoxes.box()));
    if (!isCutArea(a) && !(a.isLine() && (b.isLine() || isCutArea(b))))
        return {infinity, {}, {}};
    std::vector<Vec2> probes = touching ? probesAlong(b, offset, a, near) : std::vector<Vec2>{};
    if (a.isLine()) {
        Separation found = crossingAtAJoint(a, b, offset, probes, near);
        // A line can also cross a polygon where that has no width, as at a pinch. penetration() takes this
        // depth as a lower bound for a polygon, so it must not be too large.
        if (!b.isLine() && found.distance < infinity)
            found.distance = std::max(found.distance, -4 * near);
        return found;
    }
    probes.push_back(b.skeleton.points[0] + offset);
    Separation deepest = deepestInside(a, probes, b.skeleton.radius, near);
    if (a.crossesItself && b.skeleton.closed)
        keepDeeper(deepest, insideBoth(a, b, offset, probes, near));
    return deepest;
}

} // namespace

std::pair<const Piece*, const Piece*> closestPieces(const ConvexParts& a, const ConvexParts& b) {
    const PiecePair found = searchPieces(a, b, {}, infinity);
    return {&a.pieces[found.a], &b.pieces[found.b]};
}

Separation nearestParts(const ConvexParts& a, const ConvexParts& b, Vec2 offset, double tolerance,
                        double deepEnough) {
    const auto seenFromB = [&](Separation found) {
        found.point += offset;
        return swapped(found);
    };
    if (a.skeleton.closed && b.skeleton.points.size() == 1)
        return separationFromOutline(a, {b.skeleton.points[0] + offset, b.skeleton.radius});
    if (b.skeleton.closed && a.skeleton.points.size() == 1)
        return seenFromB(nearestParts(b, a, -offset, tolerance));

    Separation best = searchPieces(a, b, offset, deepEnough).separation;
    if (const Relation seen = relation(best.distance, tolerance); seen != Relation::Overlapping) {
        keepDeeper(best, overlapHiddenByCuts(a, b, offset, tolerance, seen == Relation::Touching));
        keepDeeper(best,
                   seenFromB(overlapHiddenByCuts(b, a, -offset, tolerance, seen == Relation::Touching)));
    }
    return best;
}

} // namespace carom
