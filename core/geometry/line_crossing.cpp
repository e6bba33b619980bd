#include "geometry/line_crossing.h"

#include <utility>

namespace carom {
namespace {

struct SideOfLine {
    double offset = 0; ///< The point's signed distance from the line; the sign tells the side.
    Vec2 normal;       ///< Toward the positive side.
    /// The distance from the line's closest point to its nearer end. Infinite for a loop.
    double fromEnd = 0;
};

SideOfLine sideOf(const ConvexParts& line, Vec2 point) {
    const std::vector<Vec2>& points = line.skeleton.points;
    const ClosestPoint foot = closestPointOn(line, point);
    const auto normalOf = [&](std::size_t edge) {
        return unit(perpendicular(points[edge + 1] - points[edge]));
    };
    const bool isLoop = points.front() == points.back();
    const std::size_t lastEdge = points.size() - 2;
    Vec2 normal = normalOf(foot.edge);
    if (foot.position == points[foot.edge + 1] && foot.edge < lastEdge)
        normal = unit(normal + normalOf(foot.edge + 1));
    else if (foot.position == points.front() && isLoop)
        normal = unit(normalOf(0) + normalOf(lastEdge));
    const double fromEnd =
        isLoop ? infinity
               : std::min(length(foot.position - points.front()), length(foot.position - points.back()));
    return {std::copysign(foot.distance, dot(point - foot.position, normal)), normal, fromEnd};
}

/// Finds where a path through `probes` reaches `line` from one side and leaves it on the other.
Separation changeOfSide(const ConvexParts& line, std::span<const Vec2> probes, double tolerance) {
    Separation deepest{infinity, {}, {}};
    // The side is read close to the line: farther off, another part of it may be the nearest.
    const auto sideNear = [&](Vec2 on, Vec2 off) {
        const double offset = std::abs(sideOf(line, off).offset);
        return sideOf(line, on + (off - on) * std::min(1.0, 16 * tolerance / offset)).offset > 0;
    };
    std::optional<std::size_t> lastOff;
    for (std::size_t i = 0; i < probes.size(); ++i) {
        const SideOfLine here = sideOf(line, probes[i]);
        if (std::abs(here.offset) <= tolerance) {
            if (here.fromEnd <= tolerance)
                lastOff.reset();
            continue;
        }
        if (lastOff && *lastOff + 1 < i &&
            sideNear(probes[*lastOff + 1], probes[*lastOff]) != sideNear(probes[i - 1], probes[i])) {
            const SideOfLine before = sideOf(line, probes[*lastOff]);
            const SideOfLine& shorter = std::abs(before.offset) < std::abs(here.offset) ? before : here;
            keepDeeper(deepest, {-std::abs(shorter.offset),
                                 shorter.offset > 0 ? -shorter.normal : shorter.normal, probes[i - 1]});
        }
        lastOff = i;
    }
    return deepest;
}

/// Whether a tiny move of `path` in some direction leaves none of its edges crossing `line`. The set of
/// crossing edges can change only where the direction passes that of an edge, so one direction is tried
/// between each two successive edge directions.
bool partsAfterATinyMove(const ConvexParts& line, const ConvexParts& path, Vec2 offset, double near) {
    const double step = 16 * near;
    std::vector<std::pair<Segment, Segment>> pairs;
    std::vector<double> angles;
    line.edgeBoxes.forEachPair(path.edgeBoxes, offset, step, [&](Index i, Index j) {
        const Segment moving = shifted(path.edge(j), offset);
        if (gapBetween(line.edge(i), moving) > step)
            return;
        pairs.emplace_back(line.edge(i), moving);
        for (const Segment& edge : {line.edge(i), moving})
            for (const Vec2 way : {edge.to - edge.from, edge.from - edge.to})
                angles.push_back(degreesOf(way));
    });
    std::sort(angles.begin(), angles.end());
    double last = angles.back() - 360;
    return std::any_of(angles.begin(), angles.end(), [&](double angle) {
        const double opening = angle - std::exchange(last, angle);
        const Vec2 move = direction(angle - opening / 2) * step;
        return opening * radiansPerDegree > 1e-3 &&
               std::none_of(pairs.begin(), pairs.end(), [&](const auto& pair) {
                   return crossingDepth(pair.first, shifted(pair.second, move)) > 0;
               });
    });
}

} // namespace

Separation crossingAtAJoint(const ConvexParts& line, const ConvexParts& path, Vec2 offset,
                            std::span<const Vec2> probes, double near) {
    // A line that doubles back or crosses itself has no clear sides, so a change of side is not proof.
    const Separation found = changeOfSide(line, probes, near);
    return found.distance < infinity && partsAfterATinyMove(line, path, offset, near)
               ? Separation{infinity, {}, {}}
               : found;
}

} // namespace carom
