#include "lint/seam_gauge.h"

#include "geometry/nearest_parts.h"
#include "lint/patch.h"

namespace carom {

SeamGauge::SeamGauge(const Level& level)
    : level_(level), solids_(listOf(level.colliders, [](const Collider& collider) {
          return collider.isSolid() ? bounds(collider.geometry) : emptyBox;
      })) {}

bool SeamGauge::isOpen(Vec2 point) const {
    return solids_.search(boxAround(point, level_.pixel), [&](Index solid) {
        const Collider& collider = level_.colliders[solid];
        return nearestParts(Point{point}, collider.geometry).distance >
               level_.tolerance + length(collider.rounding);
    });
}

std::optional<Vec2> SeamGauge::topOf(Index solid, const Finding& step) const {
    const Geometry& geometry = level_.colliders[solid].geometry;
    const Lattice lattice(level_.pixel, bounds(geometry));
    const Vec2 place = lattice.toSteps(step.place);
    std::optional<Vec2> nearest;
    const auto offer = [&](Vec2 point) {
        if (!nearest || length(point - place) < length(*nearest - place))
            nearest = point;
    };
    for (const Outline& ring : ringsOf(geometry, lattice)) {
        const Loop loop{ring};
        for (std::ptrdiff_t vertex = 0; vertex < std::ssize(ring); ++vertex) {
            const Vec2 corner = loop[vertex];
            const Vec2 next = loop[vertex + 1];
            if (dot(perpendicular(unit(next - corner)), step.facing) > 0.5)
                offer(closestOnSegment(place, corner, next));
            else if (loop.turnAt(vertex) > 0 && dot(corner - loop[vertex - 1], step.facing) > 0 &&
                     dot(corner - next, step.facing) > 0)
                offer(corner); // The tip of a spike.
        }
    }
    if (!nearest)
        return std::nullopt;
    // Beside the foot of a riser, only one side is in the open.
    const Vec2 top = lattice.toPoint(*nearest);
    const Vec2 above = top + step.facing * (level_.slip() / 2);
    const Vec2 aside = perpendicular(step.facing) * (level_.slip() / 2);
    return isOpen(above + aside) || isOpen(above - aside) ? std::optional(top) : std::nullopt;
}

Finding SeamGauge::measure(Finding seam) const {
    const Geometry& a = level_.colliders[seam.shape].geometry;
    const Geometry& b = level_.colliders[seam.other].geometry;
    seam.size = 0;
    if (seam.rule == Rule::Step && seam.facing == Vec2{}) {
        // A baseline of version 2 does not say which surface. Side by side, two solids make a floor, and one
        // above the other, a wall on either side.
        const auto facing = [&](Vec2 way) {
            Finding step = seam;
            step.facing = way;
            return measure(step);
        };
        const Vec2 normal = nearestParts(a, b).normal;
        return std::abs(normal.x) > std::abs(normal.y)
                   ? facing({0, -1})
                   : std::min(facing({-1, 0}), facing({1, 0}),
                              [](const Finding& one, const Finding& other) { return one.size < other.size; });
    }
    if (seam.rule == Rule::Step) {
        const std::optional<Vec2> own = topOf(seam.shape, seam);
        if (const std::optional<Vec2> other = own ? topOf(seam.other, seam) : std::nullopt)
            seam.size = std::abs(dot(*other - *own, seam.facing));
        return seam;
    }
    // The crack's old place may still lie between the two solids, even if they touch elsewhere.
    const Separation toA = nearestParts(Point{seam.place}, a);
    const Separation toB = nearestParts(Point{seam.place}, b);
    if (dot(toA.normal, toB.normal) < -0.5 && isOpen(seam.place))
        seam.size = toA.distance + toB.distance;
    if (const Separation gap = nearestParts(a, b);
        gap.distance > seam.size + level_.tolerance && isOpen(gap.point)) {
        seam.size = gap.distance;
        seam.place = gap.point;
    }
    return seam;
}

std::optional<Finding> SeamGauge::outgrown(const Finding& seam) const {
    const double noise =
        1e-4 * level_.pixel + level_.tolerance +
        length(level_.colliders[seam.shape].rounding + level_.colliders[seam.other].rounding);
    Finding now = measure(seam);
    now.flaw = Flaw::Outgrown;
    return now.size > std::max(seam.size + noise, level_.slip() - noise) ? std::optional(now) : std::nullopt;
}

} // namespace carom
