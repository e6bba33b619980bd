#include "geometry/region.h"

#include "geometry/outline.h"

#include <numbers>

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

Outline flattened(const Piece& piece, double flatness) {
    if (piece.radius == 0)
        return piece.core;
    // Only points and segments have a radius: a half circle at each end.
    const double halfStep = std::acos(std::max(0.0, 1 - flatness / piece.radius));
    const int steps = static_cast<int>(std::clamp(std::ceil(std::numbers::pi / 2 / halfStep), 3.0, 256.0));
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

std::vector<Outline> sharedRegion(const Body& a, const Body& b, double flatness) {
    std::vector<Outline> region;
    for (const Piece& p : a.pieces)
        for (const Piece& q : b.pieces)
            if (hasArea(p) && hasArea(q) && overlaps(p.box, q.box))
                if (Outline part = clipped(flattened(p, flatness), flattened(q, flatness)); part.size() > 2)
                    region.push_back(std::move(part));
    return region;
}

std::array<Vec2, 2> touchingStretch(const Body& a, const Body& b, const Separation& contact,
                                    double tolerance) {
    const Vec2 across = perpendicular(contact.normal);
    const double near = 2 * tolerance + 1e-12 * length(contact.point);
    const Interval onA = straightSide(a.skeleton, contact.point, contact.normal, across, near);
    const Interval onB = straightSide(b.skeleton, contact.point, -contact.normal, across, near);
    return {contact.point + across * std::max(onA.low, onB.low),
            contact.point + across * std::min(onA.high, onB.high)};
}

} // namespace carom
