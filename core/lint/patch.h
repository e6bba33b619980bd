#pragma once

#include "findings/finding.h"
#include "level/areas.h"

namespace carom {

/// A square of the level with the solids near it. Lengths are in steps of the lattice, from the square's
/// corner.
struct Patch {
    struct Solid {
        const Geometry* geometry = nullptr; ///< In the world.
        Rings rings;                        ///< Cut off where the patch's margin ends.
        Box box;
        Vec2 rounding;
        bool isUprightBox = false;
    };

    const Lattice& lattice;
    double side = 0;
    double slip = 0;
    double tolerance = 0;
    std::vector<Solid> solids{};
    Rings grownUnion{}; ///< Grown by what the solids' rounding can explain, so that those that touch are one.
    double growth = 0;
    Rings outline{}; ///< That union, shrunk again.

    /// Each point is in one square alone.
    bool owns(Vec2 point) const { return point.x >= 0 && point.y >= 0 && point.x < side && point.y < side; }
    /// The largest step or gap between two solids, along a unit vector, that is no finding.
    double noiseAlong(Vec2 way, Index a, Index b) const {
        return tolerance + dot({std::abs(way.x), std::abs(way.y)}, solids[a].rounding + solids[b].rounding);
    }
    /// The solids on whose outline a point of the merged one lies.
    std::vector<Index> ownersOf(Vec2 point) const;
};

/// A closed outline, whose vertices can be counted on past either end.
struct Loop {
    const Outline& points;

    Vec2 operator[](std::ptrdiff_t vertex) const {
        const auto count = std::ssize(points);
        return points[static_cast<std::size_t>((vertex % count + count) % count)];
    }
    /// Degrees, and positive at a convex corner. The free end of a line has 180.
    double turnAt(std::ptrdiff_t vertex) const;
};

/// How far around a square, in slips, the solids must be known.
inline constexpr double patchMargin = 2;
/// Degrees. An outline that turns by less is a curve there, and has no corner.
inline constexpr double minKink = 20;
/// A notch between two solids that is at least this many times as deep as it is wide is a crack, and a
/// shallower one is a step.
inline constexpr double leastCrackDepth = 1.1;

/// Those whose place is in the square. Their shapes are places in Patch::solids.
std::vector<Finding> findSteps(const Patch& patch);
std::vector<Finding> findCracks(const Patch& patch);

} // namespace carom
