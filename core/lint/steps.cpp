// A step is a short riser in the merged outline, between two longer stretches.

#include "lint/patch.h"

namespace carom {
namespace {

constexpr double maxBend = 60; ///< Degrees between the stretches before and after a step.
constexpr double minKink = 20; ///< Degrees. An edge that turns by less is part of a curve, and no jump.
/// A riser can have a few short edges, as where the tip of a ramp pokes through a ledge.
constexpr std::size_t maxRiserEdges = 4;
constexpr double maxRiser = 2.5; ///< Slips, along all of them.

/// A closed outline, whose vertices can be counted on past either end.
struct Loop {
    const Outline& points;

    Vec2 operator[](std::ptrdiff_t vertex) const {
        const auto count = std::ssize(points);
        return points[static_cast<std::size_t>((vertex % count + count) % count)];
    }
};

/// The direction in which the outline leaves a vertex, forward (1) or back (-1), if it keeps to that for a
/// slip.
std::optional<Vec2> stretchFrom(const Loop& loop, std::ptrdiff_t vertex, int way, double slip) {
    const Vec2 first = loop[vertex + way] - loop[vertex];
    for (double covered = 0; covered < slip; vertex += way) {
        const Vec2 edge = loop[vertex + way] - loop[vertex];
        if (std::abs(degreesBetween(first, edge)) > minKink)
            return std::nullopt;
        covered += length(edge);
    }
    return unit(first);
}

/// Whether an edge turns away from both stretches, instead of leading from one to the other as a bevel does.
bool isRiser(Vec2 edge, Vec2 before, Vec2 after) {
    return std::abs(degreesBetween(before + after, edge)) >
           std::abs(degreesBetween(before, after)) / 2 + minKink;
}

/// The solids on whose outline a point of the merged one lies.
std::vector<Index> ownersOf(const Patch& patch, Vec2 point) {
    const double reach = 2 * patch.growth + 4;
    std::vector<Index> owners;
    for (Index solid = 0; solid < patch.solids.size(); ++solid)
        if (overlaps(patch.solids[solid].box, boxAround(point, reach)) &&
            distanceTo(patch.solids[solid].rings, point) <= reach)
            owners.push_back(solid);
    return owners;
}

/// Two solids that meet at a step. Nothing if one solid has all of it, since then it was drawn that way.
std::optional<std::pair<Index, Index>> solidsAt(const Patch& patch,
                                                const std::array<Vec2, 3>& beforeAfterRiser) {
    const auto owners = listOf(beforeAfterRiser, [&](Vec2 point) { return ownersOf(patch, point); });
    for (const Index solid : owners[0])
        if (std::ranges::count(owners[1], solid) > 0 && std::ranges::count(owners[2], solid) > 0)
            return std::nullopt;
    for (const std::size_t second : {1U, 2U})
        for (const Index a : owners[0])
            for (const Index b : owners[second])
                if (a != b)
                    return std::pair(a, b);
    return std::nullopt;
}

/// The step whose riser runs from one vertex to another, if that is one.
std::optional<Fault> stepBetween(const Patch& patch, const Rings& outline, const Loop& loop,
                                 std::ptrdiff_t first, std::ptrdiff_t last) {
    const Vec2 from = loop[first];
    const Vec2 to = loop[last];
    const std::optional<Vec2> back = stretchFrom(loop, first, -1, patch.slip);
    const std::optional<Vec2> after = stretchFrom(loop, last, 1, patch.slip);
    if (!back || !after)
        return std::nullopt;
    const Vec2 before = -*back;
    if (std::abs(degreesBetween(before, *after)) > maxBend + 1e-3 ||
        !isRiser(loop[first + 1] - from, before, *after) || !isRiser(to - loop[last - 1], before, *after))
        return std::nullopt;

    // The farthest that the riser is from the line of either stretch.
    Vec2 jump;
    for (std::ptrdiff_t vertex = first; vertex <= last; ++vertex)
        for (const auto& [offset, normal] : {std::pair(loop[vertex] - from, perpendicular(before)),
                                             {to - loop[vertex], perpendicular(*after)}})
            if (const double height = dot(offset, normal); std::abs(height) > length(jump))
                jump = normal * height;

    const Vec2 onBefore = from - before * (patch.slip / 2);
    const Vec2 onAfter = to + *after * (patch.slip / 2);
    // Nothing can snag on a step in the wall of a crack.
    if (isInside(outline, onBefore + perpendicular(before) * (patch.slip / 2)) &&
        isInside(outline, onAfter + perpendicular(*after) * (patch.slip / 2)))
        return std::nullopt;
    const auto solids =
        solidsAt(patch, {onBefore, onAfter,
                         (loop[first + (last - first) / 2] + loop[first + (last - first) / 2 + 1]) / 2});
    if (!solids)
        return std::nullopt;
    const double noise = patch.noiseAlong(unit(jump), solids->first, solids->second);
    if (length(jump) <= noise || length(jump) >= patch.slip - noise)
        return std::nullopt;
    return Fault{.rule = LintRule::Step,
                 .shape = solids->first,
                 .other = solids->second,
                 .place = (from + to) / 2,
                 .size = length(jump),
                 .shift = jump};
}

} // namespace

std::vector<Fault> findSteps(const Patch& patch) {
    std::vector<Fault> steps;
    const Rings outline = unionOf(patch.grownUnion, -patch.growth);
    for (const Outline& ring : outline) {
        const Outline points = withoutShortEdges(ring, patch.tolerance);
        const Loop loop{points};
        for (std::ptrdiff_t first = 0; first < std::ssize(points) && points.size() > 3; ++first) {
            double riser = 0;
            for (std::ptrdiff_t last = first + 1; last <= first + std::ptrdiff_t{maxRiserEdges}; ++last) {
                riser += length(loop[last] - loop[last - 1]);
                if (riser >= maxRiser * patch.slip || length(loop[last] - loop[first]) >= 2 * patch.slip ||
                    length(loop[last] - loop[last - 1]) >= patch.slip)
                    break;
                if (!patch.owns((loop[first] + loop[last]) / 2))
                    continue;
                if (const std::optional<Fault> step = stepBetween(patch, outline, loop, first, last)) {
                    steps.push_back(*step);
                    break;
                }
            }
        }
    }
    return steps;
}

} // namespace carom
