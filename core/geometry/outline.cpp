#include "geometry/outline.h"

#include <tuple>

namespace carom {
namespace {

bool liesBetween(Vec2 before, Vec2 point, Vec2 after) {
    return cross(point - before, after - point) == 0 && dot(point - before, after - point) >= 0;
}

/// How far the nearer end of `p` is from the line of `q`; 0 unless its ends are on opposite sides.
double lesserReachAcross(const Segment& p, const Segment& q) {
    const Vec2 run = q.to - q.from;
    const double first = cross(run, p.from - q.from);
    const double second = cross(run, p.to - q.from);
    return first * second < 0 ? std::min(std::abs(first), std::abs(second)) / length(run) : 0;
}

} // namespace

std::vector<Vec2> simplified(std::span<const Vec2> points, bool closed) {
    std::vector<Vec2> kept;
    kept.reserve(points.size());
    for (const Vec2 point : points) {
        if (kept.size() > 1 && liesBetween(kept[kept.size() - 2], kept.back(), point))
            kept.back() = point;
        else if (kept.empty() || point != kept.back())
            kept.push_back(point);
    }
    while (closed && kept.size() > 2) {
        if (liesBetween(kept[kept.size() - 2], kept.back(), kept.front()))
            kept.pop_back();
        else if (liesBetween(kept.back(), kept.front(), kept[1]))
            kept.erase(kept.begin());
        else
            break;
    }
    return kept;
}

std::vector<Vec2> withoutShortEdges(std::span<const Vec2> outline, double nearest) {
    std::vector<Vec2> kept;
    for (const Vec2 point : outline)
        if (kept.empty() || length(point - kept.back()) > nearest)
            kept.push_back(point);
    while (kept.size() > 1 && length(kept.back() - kept.front()) <= nearest)
        kept.pop_back();
    return simplified(kept, true);
}

std::optional<Vec2> closeVertex(std::vector<Vec2> points, double reach) {
    std::ranges::sort(points, {}, &Vec2::x);
    for (std::size_t i = 0; i < points.size(); ++i)
        for (std::size_t j = i + 1; j < points.size() && points[j].x - points[i].x <= reach; ++j)
            if (length(points[j] - points[i]) <= reach)
                return points[i];
    return std::nullopt;
}

double signedArea(std::span<const Vec2> outline) {
    double twice = 0;
    forEachEdge(outline, true,
                [&](Vec2 from, Vec2 to) { twice += cross(from - outline[0], to - outline[0]); });
    return twice / 2;
}

bool isConvex(std::span<const Vec2> outline) {
    // Turning one way is not enough: a five-pointed star does, but goes round twice.
    int rounds = 0;
    const std::size_t count = outline.size();
    for (std::size_t i = 0; i < count; ++i) {
        const Vec2 in = outline[(i + 1) % count] - outline[i];
        const Vec2 out = outline[(i + 2) % count] - outline[(i + 1) % count];
        if (cross(in, out) <= 0)
            return false;
        rounds += in.y < 0 && out.y >= 0 ? 1 : 0;
    }
    return rounds == 1;
}

std::vector<Vec2> convexHull(std::vector<Vec2> points) {
    std::ranges::sort(points, [](Vec2 a, Vec2 b) { return std::tie(a.x, a.y) < std::tie(b.x, b.y); });
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (points.size() < 3)
        return points;
    // Andrew's monotone chain: the upper side from left to right, then the lower one back.
    std::vector<Vec2> hull;
    for (int side = 0; side < 2; ++side) {
        const std::size_t first = hull.size();
        for (const Vec2 point : points) {
            while (hull.size() > first + 1 &&
                   cross(hull.back() - hull[hull.size() - 2], point - hull.back()) <= 0)
                hull.pop_back();
            hull.push_back(point);
        }
        hull.pop_back();
        std::ranges::reverse(points);
    }
    return hull;
}

double crossingDepth(const Segment& p, const Segment& q) {
    const double reach = lesserReachAcross(p, q);
    return reach > 0 ? std::min(reach, lesserReachAcross(q, p)) : 0;
}

double gapBetween(const Segment& p, const Segment& q) {
    if (const double depth = crossingDepth(p, q); depth > 0)
        return -depth;
    const auto squared = [](Vec2 point, const Segment& segment) {
        const Vec2 offset = point - closestOnSegment(point, segment.from, segment.to);
        return dot(offset, offset);
    };
    return std::sqrt(std::min({squared(p.from, q), squared(p.to, q), squared(q.from, p), squared(q.to, p)}));
}

} // namespace carom
