#include "lint/lips.h"

#include <carom/shape_set.h>

namespace carom {
namespace {

double extentAlong(Vec2 size, Vec2 way) {
    return std::abs(size.x * way.x) + std::abs(size.y * way.y);
}

/// Converts an offset from a ledge's corner to the ledge's frame, in which x is forward and y is up.
Vec2 seenFrom(const Ledge& ledge, Vec2 offset) {
    return {dot(offset, ledge.forward), dot(offset, ledge.up)};
}

Box fromFrameOf(const Ledge& ledge, const Box& box) {
    const auto placed = [&](Vec2 point) {
        return ledge.corner + ledge.forward * point.x + ledge.up * point.y;
    };
    return boxAround(placed(box.min), placed(box.max));
}

/// Degrees: the steepest slope that move-and-slide takes for ground.
double steepestGround() {
    return SlideOptions{}.maxSlope + 1e-3;
}

bool isSteep(Vec2 run) {
    return degreesOf({std::abs(run.x), std::abs(run.y)}) > steepestGround();
}

} // namespace

std::vector<Ledge> findLedges(const Patch& patch) {
    std::vector<Ledge> ledges;
    for (const Outline& ring : patch.outline) {
        const Loop loop{ring};
        for (std::ptrdiff_t vertex = 0; vertex < std::ssize(ring); ++vertex) {
            const Vec2 corner = loop[vertex];
            const double turn = loop.turnAt(vertex);
            if (!patch.owns(corner) || turn <= minKink)
                continue;
            // Either edge may be the top, and then the other is the face.
            for (const int way : {1, -1})
                for (const Vec2 up : {Vec2{0, -1}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{1, 0}}) {
                    Ledge ledge{corner, perpendicular(up) * -way, up};
                    const Vec2 top = seenFrom(ledge, loop[vertex + way] - corner);
                    const double slope = degreesBetween({1, 0}, top);
                    if (slope < -90.001 || slope > steepestGround() || slope + turn <= steepestGround())
                        continue;
                    if (const std::vector<Index> owners = patch.ownersOf(corner); !owners.empty()) {
                        ledge.solid = owners[0];
                        ledges.push_back(ledge);
                    }
                }
        }
    }
    return ledges;
}

Box LipFinder::stripBefore(const Ledge& ledge) const {
    return fromFrameOf(ledge, {{tolerance - extentAlong(player, ledge.forward), tolerance - slip},
                               {-tolerance, -tolerance}});
}

Box LipFinder::surroundingsOf(const Ledge& ledge) const {
    return fromFrameOf(ledge,
                       {{-extentAlong(player, ledge.forward), -slip}, {slip, extentAlong(player, ledge.up)}});
}

std::optional<Finding> LipFinder::lipAt(const Ledge& ledge, std::span<const Footing> near) const {
    const auto own = std::ranges::find(near, ledge.solid, &Footing::solid);
    if (own == near.end())
        return std::nullopt;
    const double headroom = std::max(extentAlong(player, ledge.up) - slip, 0.0);
    const double rear = -extentAlong(player, ledge.forward);
    // The box would be here once it is over the ledge. This starts two slips up, so that a ramp leaves it
    // free.
    const Box ahead{{0, 2 * slip}, {slip, headroom}};
    const Footing* carrier = nullptr;
    Vec2 highest{0, -slip};
    double highestNoise = 0;
    bool dropsAway = false;
    for (const Footing& footing : near) {
        const Vec2 rounding = footing.rounding + own->rounding;
        const double aside = tolerance + extentAlong(rounding, ledge.forward);
        const Box column{{rear + aside, -slip}, {-aside, headroom}};
        const auto look = [&](Vec2 point) { return seenFrom(ledge, point + footing.offset - ledge.corner); };
        for (const Outline& ring : *footing.rings)
            for (std::size_t edge = 0; edge < ring.size(); ++edge) {
                Vec2 from = look(edgeOf(ring, edge).from);
                Vec2 to = look(edgeOf(ring, edge).to);
                if (from.x > to.x)
                    std::swap(from, to);
                if (!isEmpty(ahead) && clipped(from, to, ahead))
                    return std::nullopt;
                const auto part = isEmpty(column) ? std::nullopt : clipped(from, to, column);
                // A face that leans back stops the box, and does not carry it.
                if (!part || (to.x > column.max.x && to.y > from.y && (*part)[0].y < 0 && isSteep(to - from)))
                    continue;
                if (const Vec2 top = (*part)[(*part)[0].y > (*part)[1].y ? 0 : 1]; top.y > highest.y) {
                    carrier = &footing;
                    highest = top;
                    highestNoise = 2 * aside + extentAlong(rounding, ledge.up);
                    dropsAway = from.x < column.min.x && (*part)[1].y < tolerance - slip;
                }
            }
    }
    // A slope that drops away under the box leads into a pit, and the pit's wall is no lip.
    const double height = -highest.y;
    if (!carrier || carrier == &*own || dropsAway || height <= highestNoise || height >= slip - highestNoise)
        return std::nullopt;
    return Finding{.rule = Rule::Step,
                   .flaw = Flaw::PastGap,
                   .shape = carrier->solid,
                   .other = ledge.solid,
                   .place = ledge.corner - ledge.up * (height / 2),
                   .size = height,
                   .shift = ledge.up * height,
                   .facing = ledge.up};
}

} // namespace carom
