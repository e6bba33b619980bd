#include "geometry/region.h"

namespace carom {
namespace {

bool hasArea(const Piece& piece) {
    return piece.radius > 0 || piece.core.size() > 2;
}

/// How far the shape's straight side through `point` runs along `across`, measured from `point`.
Interval straightSide(const Skeleton& skeleton, Vec2 point, Vec2 outward, Vec2 across, double tolerance) {
    const Vec2 onCore = point - outward * skeleton.radius;
    Interval side{0, 0};
    forEachEdge(skeleton.points, skeleton.closed, [&](Vec2 from, Vec2 to) {
        const bool level = std::abs(dot(from - onCore, outward)) <= tolerance &&
                           std::abs(dot(to - onCore, outward)) <= tolerance;
        const Interval edge = project(std::array{from, to}, across, onCore);
        if (level && edge.low <= tolerance && edge.high >= -tolerance)
            side = {std::min(side.low, edge.low), std::max(side.high, edge.high)};
    });
    return side;
}

} // namespace

Outline clipped(Outline subject, const Outline& window) {
    Outline kept;
    forEachEdge(window, true, [&](Vec2 start, Vec2 end) {
        kept.clear();
        forEachEdge(subject, true, [&](Vec2 from, Vec2 to) {
            const double before = cross(end - start, from - start);
            const double after = cross(end - start, to - start);
            if (before >= 0)
                kept.push_back(from);
            if (before * after < 0)
                kept.push_back(from + (to - from) * (before / (before - after)));
        });
        subject.swap(kept);
    });
    return subject;
}

std::optional<std::array<Vec2, 2>> clipped(Vec2 from, Vec2 to, const Box& window) {
    if (!overlaps(window, boxAround(from, to)))
        return std::nullopt;
    Interval kept{0, 1};
    for (const int axis : {0, 1})
        if (const double run = along(to - from, axis); run != 0) {
            const double atMin = along(window.min - from, axis) / run;
            const double atMax = along(window.max - from, axis) / run;
            kept = {std::max(kept.low, std::min(atMin, atMax)), std::min(kept.high, std::max(atMin, atMax))};
        }
    if (kept.low > kept.high)
        return std::nullopt;
    return std::array{from + (to - from) * kept.low, from + (to - from) * kept.high};
}

Outline flattenedWithin(const Circle& circle, const Box& window) {
    const Vec2 toWindow = centreOf(window) - circle.centre;
    const double windowReach = length(sizeOf(window)) / 2;
    if (length(toWindow) <= 1.01 * windowReach)
        return flattened(makePiece({circle.centre}, circle.radius), 1e-5 * windowReach);
    // The slice of the disc that covers the window.
    constexpr int steps = 64;
    const double sine = windowReach / length(toWindow);
    const double halfAngle = degreesOf({std::sqrt(1 - sine * sine), sine});
    Outline slice{circle.centre};
    for (int step = -steps; step <= steps; ++step)
        slice.push_back(circle.centre +
                        rotated(unit(toWindow), direction(halfAngle * step / steps)) * circle.radius);
    return slice;
}

Outline flattened(const Piece& piece, double flatness) {
    if (piece.radius == 0)
        return piece.core;
    // Only points and segments have a radius: a half circle at each end.
    const double halfStep = degreesOfCosine(std::max(0.0, 1 - flatness / piece.radius));
    const int steps = static_cast<int>(std::clamp(std::ceil(90 / halfStep), 3.0, 4096.0));
    const Vec2 turn = direction(180.0 / steps);
    Vec2 spoke = unit(perpendicular(piece.core.back() - piece.core.front())) * piece.radius;
    Outline outline;
    for (const Vec2 end : {piece.core.back(), piece.core.front()}) {
        for (int step = 0; step < steps; ++step, spoke = rotated(spoke, turn))
            outline.push_back(end + spoke);
        if (piece.core.size() > 1)
            outline.push_back(end + spoke);
    }
    return outline;
}

std::vector<Outline> sharedRegion(const ConvexParts& a, const ConvexParts& b, double flatness) {
    std::vector<Outline> region;
    a.pieceBoxes.forEachPair(b.pieceBoxes, {}, 0, [&](Index i, Index j) {
        const Piece& p = a.pieces[i];
        const Piece& q = b.pieces[j];
        if (hasArea(p) && hasArea(q))
            if (Outline part = clipped(flattened(p, flatness), flattened(q, flatness)); part.size() > 2)
                region.push_back(std::move(part));
    });
    return region;
}

std::array<Vec2, 2> touchingStretch(const ConvexParts& a, const ConvexParts& b, const Separation& contact,
                                    double tolerance) {
    const Vec2 across = perpendicular(contact.normal);
    const double near = 2 * tolerance + 1e-12 * length(contact.point);
    const Interval onA = straightSide(a.skeleton, contact.point, contact.normal, across, near);
    const Interval onB = straightSide(b.skeleton, contact.point, -contact.normal, across, near);
    return {contact.point + across * std::max(onA.low, onB.low),
            contact.point + across * std::min(onA.high, onB.high)};
}

} // namespace carom
