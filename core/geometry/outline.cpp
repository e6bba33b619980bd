#include "geometry/outline.h"

namespace carom {
namespace {

bool liesBetween(Vec2 before, Vec2 point, Vec2 after) {
    return cross(point - before, after - point) == 0 && dot(point - before, after - point) >= 0;
}

struct Segment {
    Vec2 left;
    Vec2 right;
};

bool straddles(const Segment& edge, const Segment& line) {
    const Vec2 run = line.right - line.left;
    return cross(run, edge.left - line.left) * cross(run, edge.right - line.left) < 0;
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

bool crossesItself(std::span<const Vec2> outline) {
    std::vector<Segment> edges;
    forEachEdge(outline, true, [&](Vec2 from, Vec2 to) {
        edges.push_back(from.x <= to.x ? Segment{from, to} : Segment{to, from});
    });
    std::sort(edges.begin(), edges.end(),
              [](const Segment& a, const Segment& b) { return a.left.x < b.left.x; });
    for (auto edge = edges.begin(); edge != edges.end(); ++edge)
        for (auto other = edge + 1; other != edges.end() && other->left.x <= edge->right.x; ++other)
            if (straddles(*edge, *other) && straddles(*other, *edge))
                return true;
    return false;
}

bool encloses(std::span<const Vec2> outline, Vec2 point) {
    bool inside = false;
    forEachEdge(outline, true, [&](Vec2 from, Vec2 to) {
        if ((from.y > point.y) != (to.y > point.y) && (cross(to - from, point - from) > 0) == (to.y > from.y))
            inside = !inside;
    });
    return inside;
}

Separation separationFromOutline(std::span<const Vec2> outline, Vec2 point) {
    double nearest = infinity;
    Vec2 foot;
    Vec2 run;
    bool onFace = false;
    forEachEdge(outline, true, [&](Vec2 from, Vec2 to) {
        const Vec2 candidate = closestOnSegment(point, from, to);
        const double squared = dot(point - candidate, point - candidate);
        if (squared < nearest) {
            nearest = squared;
            foot = candidate;
            run = to - from;
            onFace = candidate != from && candidate != to;
        }
    });
    const double sign = encloses(outline, point) ? -1 : 1;
    Vec2 normal = unit((point - foot) * sign);
    // The direction of a very short offset is mostly rounding; the face's own normal is not.
    const bool onOutline = nearest <= square(1e-12 * (length(point) + length(run)));
    if (onOutline || onFace) {
        const Vec2 outward = unit(perpendicular(run));
        normal = onOutline || dot(outward, normal) > 0 ? outward : -outward;
    }
    return {sign * std::sqrt(nearest), normal, sign < 0 ? point : (point + foot) * 0.5};
}

} // namespace carom
