// How any two shapes relate. The nearest or deepest pair of convex pieces decides, except where a
// shape lies exactly on a cut between two pieces: each piece then sees only a touch.

#include "geometry/body.h"
#include "geometry/outline.h"

namespace carom {
namespace {

void keepDeeper(Separation& best, const Separation& other) {
    if (other.distance < best.distance)
        best = other;
}

Separation closestPieces(const Body& a, const Body& b) {
    // Starting from a near pair lets boxes rule out most others.
    const auto boxGap = [](const Piece& p, const Piece& q) {
        return std::max({p.box.min.x - q.box.max.x, q.box.min.x - p.box.max.x, p.box.min.y - q.box.max.y,
                         q.box.min.y - p.box.max.y});
    };
    const Piece& near =
        *std::min_element(a.pieces.begin(), a.pieces.end(), [&](const Piece& p, const Piece& q) {
            return boxGap(p, b.pieces[0]) < boxGap(q, b.pieces[0]);
        });
    Separation best = separation(near, b.pieces[0]);
    if (a.pieces.size() == 1 && b.pieces.size() == 1)
        return best;
    for (const Piece& p : a.pieces)
        for (const Piece& q : b.pieces)
            if (boxGap(p, q) < best.distance)
                keepDeeper(best, separation(p, q));
    return best;
}

/// Points along `path`, in order: its vertices, the places where it passes a vertex of `other`, and
/// one between each two of those.
std::vector<Vec2> probesAlong(const Skeleton& path, const Skeleton& other, double tolerance) {
    std::vector<Vec2> probes{path.points[0]};
    forEachEdge(path.points, path.closed, [&](Vec2 from, Vec2 to) {
        std::vector<double> stops{0, 1};
        for (const Vec2 vertex : other.points)
            if (length(vertex - closestOnSegment(vertex, from, to)) <= tolerance)
                stops.push_back(closestFraction(vertex, from, to));
        std::sort(stops.begin(), stops.end());
        for (std::size_t i = 1; i < stops.size(); ++i) {
            probes.push_back(from + (to - from) * ((stops[i - 1] + stops[i]) / 2));
            probes.push_back(from + (to - from) * stops[i]);
        }
    });
    return probes;
}

Separation deepestInside(const Skeleton& area, std::span<const Vec2> probes, double radius) {
    Separation deepest{infinity, {}, {}};
    const Box box = grown(boxAround(area.points), radius);
    for (const Vec2 probe : probes)
        if (probes.size() == 1 || contains(box, {probe, probe}))
            keepDeeper(deepest, separationFromOutline(area.points, probe));
    deepest.distance -= radius;
    deepest.point -= deepest.normal * (radius / 2);
    return deepest;
}

struct Sighting {
    double offset = 0; ///< From the line; the sign tells the side.
    Vec2 normal;       ///< Toward the positive side.
    Vec2 foot;
    bool atEnd = false;
};

Sighting sight(std::span<const Vec2> line, Vec2 point) {
    std::size_t edge = 0;
    Vec2 foot = line[0];
    for (std::size_t i = 0; i + 1 < line.size(); ++i) {
        const Vec2 candidate = closestOnSegment(point, line[i], line[i + 1]);
        if (length(point - candidate) < length(point - foot)) {
            edge = i;
            foot = candidate;
        }
    }
    Vec2 normal = unit(perpendicular(line[edge + 1] - line[edge]));
    if (foot == line[edge + 1] && edge + 2 < line.size())
        normal = unit(normal + unit(perpendicular(line[edge + 2] - foot)));
    const bool atEnd = line.front() != line.back() && (foot == line.front() || foot == line.back());
    return {std::copysign(length(point - foot), dot(point - foot, normal)), normal, foot, atEnd};
}

/// Finds where `path` reaches `line` from one side and leaves it on the other.
Separation crossingOver(const Skeleton& line, const Skeleton& path, double tolerance) {
    Separation deepest{infinity, {}, {}};
    const std::vector<Vec2> probes = probesAlong(path, line, tolerance);
    // The side is read close to the line: farther off, another part of it may be the nearest.
    const auto sideNear = [&](Vec2 on, Vec2 off) {
        const double offset = std::abs(sight(line.points, off).offset);
        return sight(line.points, on + (off - on) * std::min(1.0, 16 * tolerance / offset)).offset > 0;
    };
    std::optional<std::size_t> lastOff;
    for (std::size_t i = 0; i < probes.size(); ++i) {
        const Sighting here = sight(line.points, probes[i]);
        if (std::abs(here.offset) <= tolerance) {
            if (here.atEnd)
                lastOff.reset();
            continue;
        }
        if (lastOff && *lastOff + 1 < i &&
            sideNear(probes[*lastOff + 1], probes[*lastOff]) != sideNear(probes[i - 1], probes[i])) {
            const Sighting before = sight(line.points, probes[*lastOff]);
            const Sighting& shorter = std::abs(before.offset) < std::abs(here.offset) ? before : here;
            keepDeeper(deepest, {-std::abs(shorter.offset),
                                 shorter.offset > 0 ? -shorter.normal : shorter.normal, probes[i - 1]});
        }
        lastOff = i;
    }
    return deepest;
}

bool isConcaveArea(const Body& body) {
    return body.skeleton.closed && body.pieces.size() > 1;
}

bool isLine(const Skeleton& skeleton) {
    return !skeleton.closed && skeleton.radius == 0 && skeleton.points.size() > 1;
}

/// Improves `best` with what the pieces of `a` cannot see of `b`.
void lookPastCuts(const Body& a, const Body& b, double tolerance, Separation& best) {
    const double near = std::max(tolerance, 1e-13 * (length(best.point) + 1));
    const Relation seen = relation(best.distance, tolerance);
    if (isConcaveArea(a) && seen != Relation::Overlapping) {
        const std::vector<Vec2> probes = seen == Relation::Touching
                                             ? probesAlong(b.skeleton, a.skeleton, near)
                                             : std::vector{b.skeleton.points[0]};
        if (const Separation inside = deepestInside(a.skeleton, probes, b.skeleton.radius);
            inside.distance < -tolerance)
            best = inside;
    } else if (seen == Relation::Touching && isLine(a.skeleton) && isLine(b.skeleton)) {
        keepDeeper(best, crossingOver(a.skeleton, b.skeleton, near));
    }
}

} // namespace

Separation separation(const Body& a, const Body& b, double tolerance) {
    if (isConcaveArea(a) && b.skeleton.points.size() == 1)
        return deepestInside(a.skeleton, b.skeleton.points, b.skeleton.radius);
    if (isConcaveArea(b) && a.skeleton.points.size() == 1)
        return swapped(separation(b, a, tolerance));

    Separation best = a.pieces.size() >= b.pieces.size() ? closestPieces(a, b) : swapped(closestPieces(b, a));
    if (a.pieces.size() > 1 || b.pieces.size() > 1) {
        lookPastCuts(a, b, tolerance, best);
        best = swapped(best);
        lookPastCuts(b, a, tolerance, best);
        best = swapped(best);
    }
    return best;
}

Separation separation(const Geometry& a, const Geometry& b, double tolerance) {
    if (const auto boxA = roundBoxOf(a))
        if (const auto boxB = roundBoxOf(b))
            return separation(*boxA, *boxB);
    return separation(bodyOf(a), bodyOf(b), tolerance);
}

Placement placement(const Geometry& geometry, const Box& world, double tolerance) {
    if (contains(grown(world, tolerance), bounds(geometry)))
        return Placement::Inside;
    const double distance = separation(rectOf(world), geometry, tolerance).distance;
    return distance < -tolerance ? Placement::Crossing : Placement::Outside;
}

} // namespace carom
