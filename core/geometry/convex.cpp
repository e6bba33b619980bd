#include "geometry/convex.h"

#include "geometry/outline.h"

#include <array>

namespace carom {
namespace {

struct AxisGap {
    double gap = -infinity;
    Vec2 normal{1, 0};
};

constexpr std::size_t manyVertices = 64;

/// The support point: the vertex of a convex outline that lies farthest along `axis`. Going round the
/// outline, the projection rises once and falls once, so the answer is near the best of a few evenly spaced
/// samples.
Vec2 leadingVertex(std::span<const Vec2> outline, Vec2 axis) {
    const std::size_t count = outline.size();
    const auto stride = static_cast<std::size_t>(std::sqrt(count));
    std::size_t best = 0;
    const auto offer = [&](std::size_t place) {
        const std::size_t i = place < count ? place : place - count;
        best = dot(outline[i] - outline[best], axis) > 0 ? i : best;
    };
    for (std::size_t i = 0; i < count; i += stride)
        offer(i);
    const std::size_t sample = best;
    for (std::size_t step = 1; step < stride; ++step) {
        offer(sample + step);
        offer(sample + count - step);
    }
    return outline[best];
}

Interval shadowOf(const Piece& piece, Vec2 axis, Vec2 origin) {
    if (piece.core.size() <= manyVertices)
        return project(piece.core, axis, origin);
    return project(std::array{leadingVertex(piece.core, axis), leadingVertex(piece.core, -axis)}, axis,
                   origin);
}

/// The separating axis test: the axis along which the cores lie farthest apart, or overlap least.
/// For each edge normal n of either core, taken both ways,
///   gap(n) = min over b's vertices q of dot(q, n) - max over a's vertices p of dot(p, n).
/// If the cores overlap, the largest gap is minus their penetration depth.
AxisGap widestAxis(const Piece& a, const Piece& b) {
    AxisGap best;
    const auto tryAxis = [&](Vec2 axis) {
        const Interval onA = shadowOf(a, axis, a.core[0]);
        const Interval onB = shadowOf(b, axis, a.core[0]);
        if (onB.low - onA.high > best.gap)
            best = {onB.low - onA.high, axis};
        if (onA.low - onB.high > best.gap)
            best = {onA.low - onB.high, -axis};
    };
    for (const Piece* piece : {&a, &b}) {
        if (piece->core.size() > 1)
            forEachEdge(piece->core, true,
                        [&](Vec2 from, Vec2 to) { tryAxis(unit(perpendicular(to - from))); });
        // Two segments on one line are told apart only along that line.
        if (piece->core.size() == 2)
            tryAxis(unit(piece->core[1] - piece->core[0]));
    }
    return best;
}

/// The shortest vector from the core of `a` to the core of `b`. The cores must not overlap, and `b` must lie
/// beyond `a` along `normal`.
Vec2 shortestLink(const Piece& a, const Piece& b, Vec2 normal) {
    Vec2 shortest{infinity, 0};
    const auto tryEdge = [&](Vec2 from, Vec2 to, std::span<const Vec2> vertices, double sign) {
        for (const Vec2 vertex : vertices) {
            const Vec2 link = vertex - closestOnSegment(vertex, from, to);
            if (dot(link, link) < dot(shortest, shortest))
                shortest = link * sign;
        }
    };
    // For two large cores, the support points give a first upper bound on the distance. An edge that lies
    // farther than that behind the other core's support point cannot be the nearest, and is skipped.
    const bool prunes = std::min(a.core.size(), b.core.size()) > manyVertices;
    const Vec2 frontOfA = prunes ? leadingVertex(a.core, normal) : Vec2{};
    const Vec2 frontOfB = prunes ? leadingVertex(b.core, -normal) : Vec2{};
    if (prunes) {
        forEachEdge(a.core, true, [&](Vec2 from, Vec2 to) { tryEdge(from, to, {&frontOfB, 1}, 1); });
        forEachEdge(b.core, true, [&](Vec2 from, Vec2 to) { tryEdge(from, to, {&frontOfA, 1}, -1); });
    }
    const auto tryVertices = [&](const Piece& edges, const Piece& vertices, Vec2 front, double sign) {
        forEachEdge(edges.core, true, [&](Vec2 from, Vec2 to) {
            const Vec2 ahead = normal * sign;
            if (!prunes || std::min(dot(front - from, ahead), dot(front - to, ahead)) <= length(shortest))
                tryEdge(from, to, vertices.core, sign);
        });
    };
    tryVertices(a, b, frontOfB, 1);
    tryVertices(b, a, frontOfA, -1);
    return shortest;
}

/// The interval along `across` that is covered by the piece's foremost vertex or face in the direction
/// `normal`.
Interval leadingStretch(const Piece& piece, Vec2 normal, Vec2 across, Vec2 origin) {
    const double front = project(piece.core, normal, origin).high - 1e-9 * longerSide(piece.box);
    Interval stretch;
    for (const Vec2 vertex : piece.core)
        if (dot(vertex - origin, normal) >= front) {
            stretch.low = std::min(stretch.low, dot(vertex - origin, across));
            stretch.high = std::max(stretch.high, dot(vertex - origin, across));
        }
    return stretch;
}

Vec2 contactPoint(const Piece& a, const Piece& b, Vec2 normal, double distance) {
    const Vec2 origin = a.core[0];
    const Vec2 across = perpendicular(normal);
    const Interval onA = leadingStretch(a, normal, across, origin);
    const Interval onB = leadingStretch(b, -normal, across, origin);
    const double middle = (std::max(onA.low, onB.low) + std::min(onA.high, onB.high)) / 2;
    const double surface = project(a.core, normal, origin).high + a.radius;
    return origin + across * middle + normal * (surface + distance / 2);
}

} // namespace

Piece makePiece(std::vector<Vec2> core, double radius) {
    const Box box = grown(boxAround(core), radius);
    return {std::move(core), radius, box};
}

Piece moved(Piece piece, Vec2 offset) {
    for (Vec2& point : piece.core)
        point += offset;
    piece.box = shifted(piece.box, offset);
    return piece;
}

Interval project(std::span<const Vec2> points, Vec2 axis, Vec2 origin) {
    Interval shadow;
    for (const Vec2 point : points) {
        const double position = dot(point - origin, axis);
        shadow = {std::min(shadow.low, position), std::max(shadow.high, position)};
    }
    return shadow;
}

Separation separation(const Piece& a, const Piece& b) {
    AxisGap cores = widestAxis(a, b);
    const bool twoPoints = cores.gap == -infinity;
    if (cores.gap >= 0 || twoPoints) {
        // When the closest features are two vertices, the true distance exceeds the gap on every axis tried.
        // In all other cases the axis is kept, since it gives the more precise normal.
        const Vec2 link = shortestLink(a, b, cores.normal);
        const double rounding = 1e-14 * (length(a.core[0]) + longerSide(a.box) + longerSide(b.box));
        if (length(link) > cores.gap + rounding)
            cores = {length(link), unit(link)};
    }
    const double distance = cores.gap - (a.radius + b.radius);
    return {distance, cores.normal + Vec2{}, contactPoint(a, b, cores.normal, distance)};
}

Separation separation(const RoundBox& a, const RoundBox& b) {
    const Vec2 ahead = b.core.min - a.core.max;
    const Vec2 behind = a.core.min - b.core.max;
    const Vec2 gap{std::max(ahead.x, behind.x), std::max(ahead.y, behind.y)};
    const Vec2 sign{ahead.x >= behind.x ? 1.0 : -1.0, ahead.y >= behind.y ? 1.0 : -1.0};

    AxisGap cores = gap.x >= gap.y ? AxisGap{gap.x, {sign.x, 0}} : AxisGap{gap.y, {0, sign.y}};
    if (gap.x > 0 && gap.y > 0)
        cores = {length(gap), unit({sign.x * gap.x, sign.y * gap.y})};

    const Box shared{{std::max(a.core.min.x, b.core.min.x), std::max(a.core.min.y, b.core.min.y)},
                     {std::min(a.core.max.x, b.core.max.x), std::min(a.core.max.y, b.core.max.y)}};
    return {cores.gap - (a.radius + b.radius), cores.normal,
            centreOf(shared) + cores.normal * ((a.radius - b.radius) / 2)};
}

} // namespace carom
