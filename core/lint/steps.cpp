// Finds steps. A step is a short "riser" in the merged outline, like the upright of a stair, between two
// longer and nearly straight "stretches". Lengths are in units of the lattice.

#include "lint/patch.h"

namespace carom {
namespace {

constexpr double maxBend = 60; ///< The most degrees between the stretches before and after a step.
/// A riser can have a few short edges, as where the tip of a ramp pokes through a ledge.
constexpr std::size_t maxRiserEdges = 4;
constexpr double maxRiser = 3; ///< The greatest total length of a riser's edges, in multiples of the slip.

/// The direction in which the outline leaves a vertex, going forward (`way` is 1) or back (-1). Empty unless
/// it keeps that direction for the length of a slip.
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

/// The two solids that make a step, in the order of the outline. Nothing if one solid has all of it, since
/// then it was drawn that way. `isNearerAfter` says that the riser jumps less from the stretch after it.
std::optional<std::pair<Index, Index>>
solidsAt(const Patch& patch, const std::array<Vec2, 3>& beforeAfterRiser, bool isNearerAfter) {
    const auto owners = listOf(beforeAfterRiser, [&](Vec2 point) { return patch.ownersOf(point); });
    const auto has = [&](std::size_t part, Index solid) {
        return std::ranges::count(owners[part], solid) > 0;
    };
    if (owners[0].empty() || owners[1].empty() ||
        std::ranges::any_of(owners[0], [&](Index solid) { return has(1, solid) && has(2, solid); }))
        return std::nullopt;
    // A third solid pokes out between the two, which may well be flush with each other.
    if (!owners[2].empty() &&
        std::ranges::none_of(owners[2], [&](Index solid) { return has(0, solid) || has(1, solid); }))
        return isNearerAfter ? std::pair(owners[0][0], owners[2][0]) : std::pair(owners[2][0], owners[1][0]);
    for (const std::size_t second : {1U, 2U})
        for (const Index a : owners[0])
            for (const Index b : owners[second])
                if (a != b)
                    return std::pair(a, b);
    return std::nullopt;
}

/// The step whose riser runs from one vertex to another, if that is one.
std::optional<Finding> stepBetween(const Patch& patch, const Loop& loop, std::ptrdiff_t first,
                                   std::ptrdiff_t last) {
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

    // The farthest that the riser is from the line of each stretch.
    const std::array normals{perpendicular(before), perpendicular(*after)};
    std::array<double, 2> heights{};
    for (std::ptrdiff_t vertex = first; vertex <= last; ++vertex)
        for (const std::size_t side : {0U, 1U})
            if (const double height = dot(side == 0 ? loop[vertex] - from : to - loop[vertex], normals[side]);
                std::abs(height) > std::abs(heights[side]))
                heights[side] = height;
    const std::size_t higher = std::abs(heights[1]) > std::abs(heights[0]) + patch.tolerance ? 1 : 0;
    const double size = std::abs(heights[higher]);
    const bool isCrack = heights[0] < 0 && heights[1] > 0 &&
                         std::min(-heights[0], heights[1]) > leastCrackDepth * length(to - from);

    const Vec2 onBefore = from - before * (patch.slip / 2);
    const Vec2 onAfter = to + *after * (patch.slip / 2);
    // Nothing can snag on a step in the wall of a crack.
    if (isCrack || (isInside(patch.outline, onBefore + normals[0] * (patch.slip / 2)) &&
                    isInside(patch.outline, onAfter + normals[1] * (patch.slip / 2))))
        return std::nullopt;
    const std::ptrdiff_t middle = first + (last - first) / 2;
    const auto solids =
        solidsAt(patch, {onBefore, onAfter, (loop[middle] + loop[middle + 1]) / 2}, higher == 0);
    if (!solids)
        return std::nullopt;
    const auto noise = [&](std::size_t side) {
        return patch.noiseAlong(normals[side], solids->first, solids->second);
    };
    // If rounding can bring either stretch to the riser's far end, it explains all of the riser.
    if (std::abs(heights[0]) <= noise(0) || std::abs(heights[1]) <= noise(1) ||
        size >= patch.slip - noise(higher))
        return std::nullopt;
    return Finding{.rule = Rule::Step,
                   .shape = solids->first,
                   .other = solids->second,
                   .place = (from + to) / 2,
                   .size = size,
                   .shift = normals[higher] * heights[higher],
                   .facing = unit(normals[0] + normals[1])};
}

} // namespace

std::vector<Finding> findSteps(const Patch& patch) {
    std::vector<Finding> steps;
    for (const Outline& points : patch.outline) {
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
                if (const std::optional<Finding> step = stepBetween(patch, loop, first, last)) {
                    steps.push_back(*step);
                    break;
                }
            }
        }
    }
    return steps;
}

} // namespace carom
