#include "queries/push_out.h"

#include "geometry/free_place.h"

namespace carom {
namespace {

using Solids = std::span<const FacedShape* const>;

/// The offset that raises the body straight up until it stands on ground. Empty if the body is not free at
/// `height`, or would not land on ground from there.
std::optional<Vec2> raisedOut(Terrain& terrain, const SlideRules& rules, double height) {
    const Vec2 above = rules.up * height;
    if (terrain.deepestAt(above).gap < -rules.slop / 2)
        return std::nullopt;
    ShapeSweep down(-above, {rules.slop, rules.noise, Skim::Never, IfInside::StopsIfDeeper});
    terrain.sweepFrom(above, down);
    return down.stop && rules.isGround(down.stop->normal) ? std::optional(above * (1 - down.stop->time))
                                                          : std::nullopt;
}

/// The intervals of t, within -1 to 1, for which the point `middle + push * t` is inside a solid.
std::vector<Interval> solidStretches(Solids solids, Vec2 middle, Vec2 push, double noise) {
    FacedShape behind(Box{middle, middle});
    FacedShape ahead = behind;
    behind.offset = -push;
    ahead.offset = push;
    std::vector<Interval> stretches;
    for (const FacedShape* solid : solids)
        forEachDifference(
            *solid, behind, push * 2, noise, 0, [&](const auto& fromBehind, Index piece, Index) {
                if (const std::optional<FirstTouch> enters = firstTouchOf(fromBehind, push * 2, 1, noise))
                    withDifference(*solid, piece, ahead, 0, 0, [&](const auto& fromAhead) {
                        if (const std::optional<FirstTouch> leaves =
                                firstTouchOf(fromAhead, push * -2, 1, noise))
                            stretches.push_back({2 * enters->time - 1, 1 - 2 * leaves->time});
                    });
            });
    return stretches;
}

/// The fraction of `push` after which the body's centre, `middle`, meets no more solids. Empty if the centre
/// would cross a solid, or leave one by the longer of the two ways along the line.
std::optional<double> shareInSolids(Solids solids, Vec2 middle, Vec2 push, const SlideRules& rules) {
    std::vector<Interval> stretches = solidStretches(solids, middle, push, rules.noise);
    std::ranges::sort(stretches, std::greater(), &Interval::high);
    const double out = stretches.empty() ? 0 : std::max(stretches[0].high, 0.0);
    // The centre must already be at least halfway through. So if it gets out at t = out, the line must be
    // solid all the way back to t = -out.
    const double back = 8 * rules.noise / length(push) - out;
    const auto isSolidBetween = [&](double low, double high) {
        const Vec2 point = middle + push * ((low + high) / 2);
        return std::ranges::any_of(solids, [&](const FacedShape* solid) {
            return eitherEncloses(*solid, FacedShape(Box{point, point}));
        });
    };
    double solidFrom = out;
    for (const Interval& stretch : stretches) {
        if ((solidFrom - stretch.high) * length(push) > rules.slop &&
            !isSolidBetween(stretch.high, solidFrom))
            break;
        solidFrom = std::min(solidFrom, stretch.low);
    }
    return solidFrom <= back || isSolidBetween(back, solidFrom) ? std::optional(out) : std::nullopt;
}

/// The middle of a piece's extent along `normal`, measured from `origin`.
double middleAlong(const FacedShape& shape, Index piece, Vec2 origin, Vec2 normal) {
    std::array<Face, 4> room;
    Interval extent;
    for (const Face& face : shape.piece(piece, room))
        extent = including(extent, dot(face.from + shape.offset - origin, normal));
    return (extent.low + extent.high) / 2;
}

} // namespace

std::optional<Vec2> pushedOut(Terrain& terrain, Vec2 from, double reach, double allowed) {
    Vec2 offset = from;
    Vec2 previous;
    for (int round = 0; round < 8; ++round) {
        const Clearance deepest = terrain.deepestAt(offset);
        if (deepest.gap >= -allowed) {
            // The earlier pushes may have been across seams, and needless.
            const Vec2 straight = from + previous * dot(offset - from, previous);
            return round > 1 && terrain.deepestAt(straight).gap >= -allowed ? straight : offset;
        }
        // A push along the unit vector `way` ends an overlap with the normal n after the distance
        //   depth / dot(way, n).
        // `way` is n itself, unless this surface faces the one just cleared. The body then moves along that
        // one, so as not to re-enter it.
        const Vec2 way = dot(previous, deepest.normal) < 0 ? perpendicular(previous) : deepest.normal;
        if (std::abs(dot(way, deepest.normal)) < 0.01)
            break; // The two surfaces are parallel, like the walls of a corridor.
        offset -= way * (deepest.gap / dot(way, deepest.normal));
        previous = deepest.normal;
        if (!(length(offset - from) <= reach))
            break;
    }
    return std::nullopt;
}

std::optional<Vec2> wayOut(Terrain& terrain, const SlideRules& rules, double depth) {
    const auto isOpen = [&](Vec2 offset) {
        ShapeSweep sweep(offset, {rules.slop, rules.noise, Skim::Past, IfInside::Passes});
        terrain.sweepFrom({}, sweep);
        return (!sweep.stop || (1 - sweep.stop->time) * length(offset) <= rules.slop) &&
               !terrain.isFarSide(offset);
    };
    // Try straight up first. The shortest way out of rising ground would take the body down its slope, or off
    // its edge. The first height, depth / cos(slope), is enough for the steepest ground.
    if (rules.up != Vec2{})
        for (const double height : {depth / rules.groundCosine + rules.slop, rules.size / 4})
            if (const auto raised = raisedOut(terrain, rules, std::min(height, rules.size));
                raised && isOpen(*raised))
                return raised;
    if (const auto pushed = pushedOut(terrain, {}, rules.size, rules.slop / 2); pushed && isOpen(*pushed))
        return pushed;
    // Among tiles, the shortest way out of each can lead into the next.
    const std::optional<Vec2> found = nearestFreeOffset(rules.size / 16, rules.size, [&](Vec2 offset) {
        return terrain.deepestAt(offset).gap >= -rules.slop / 2 && isOpen(offset);
    });
    return found && length(*found) <= rules.size + rules.slop ? found : std::nullopt;
}

bool leadsToFarSide(Solids solids, const FacedShape& body, Vec2 push, const SlideRules& rules) {
    if (push == Vec2{})
        return false;
    const Vec2 middle = body.middle();
    const std::optional<double> out = shareInSolids(solids, middle, push, rules);
    if (!out)
        return true;
    // A solid can also pass through the body beside its centre, like a bar that pokes into its side. That
    // shows as the body leaving the solid by a face that points away from the body's centre.
    FacedShape pushed = body;
    pushed.offset += push;
    const Vec2 back = push * (*out - 1);
    bool passes = false;
    for (const FacedShape* solid : solids)
        forEachDifference(
            *solid, pushed, back, rules.noise, 0, [&](const auto& difference, Index piece, Index) {
                const std::optional<FirstTouch> last = firstTouchOf(difference, back, 1, rules.noise);
                if (!last ||
                    middleAlong(*solid, piece, middle + push * *out, last->normal) <= 8 * rules.noise)
                    return;
                // A solid that the body only grazes, within the slop, does not count.
                passes = passes || depthOfLine(difference, back) > rules.slop;
            });
    return passes;
}

} // namespace carom
