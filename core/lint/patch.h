#pragma once

#include "findings/finding.h"
#include "level/areas.h"

namespace carom {

/// One square of a level, with the solids in and near it: the unit in which lint looks for steps and cracks.
/// Lengths are in steps of the lattice (the integer grid on which solids are merged), from the square's
/// top-left corner.
struct Patch {
    struct Solid {
        const Geometry* geometry = nullptr; ///< In world coordinates, not in steps.
        Rings rings;                        ///< Its outline, cut off where the patch's margin ends.
        Box box;
        Vec2 rounding;
        bool isUprightBox = false;
    };

    const Lattice& lattice;
    double side = 0;
    /// Level::slip(): only steps and gaps that are smaller than this are findings.
    double slip = 0;
    double tolerance = 0;
    std::vector<Solid> solids{};
    /// The union of the solids, each grown by `growth`. That is as much as their rounding can explain, so
    /// solids that should touch are merged.
    Rings grownUnion{};
    double growth = 0;
    Rings outline{}; ///< The "merged outline": `grownUnion`, shrunk by `growth` again.

    /// Whether a point is in this square. The right and bottom sides are left out, so each point is in only
    /// one square.
    bool owns(Vec2 point) const { return point.x >= 0 && point.y >= 0 && point.x < side && point.y < side; }
    /// The largest step or gap between solids `a` and `b`, along the unit vector `way`, that the tolerance
    /// and their rounding explain. One that is no larger is not reported.
    double noiseAlong(Vec2 way, Index a, Index b) const {
        return tolerance + dot({std::abs(way.x), std::abs(way.y)}, solids[a].rounding + solids[b].rounding);
    }
    /// The solids whose own outline passes through a point of the merged outline, as indices into `solids`.
    std::vector<Index> ownersOf(Vec2 point) const;
};

/// A closed outline whose vertex indices wrap around at both ends.
struct Loop {
    const Outline& points;

    Vec2 operator[](std::ptrdiff_t vertex) const {
        const auto count = std::ssize(points);
        return points[static_cast<std::size_t>((vertex % count + count) % count)];
    }
    /// The angle by which the outline turns at a vertex, in degrees. It is positive at a convex corner, and
    /// 180 at the free end of a line.
    double turnAt(std::ptrdiff_t vertex) const;
};

/// How far around a square, in slips, the solids must be known.
inline constexpr double patchMargin = 2;
/// Degrees. An outline that turns by less is a curve there, and has no corner.
inline constexpr double minKink = 20;
/// A notch between two solids that is at least this many times as deep as it is wide is a crack, and a
/// shallower one is a step.
inline constexpr double leastCrackDepth = 1.1;

/// The steps whose place is in the patch's square. Finding::shape and Finding::other are indices into
/// Patch::solids.
std::vector<Finding> findSteps(const Patch& patch);
/// The cracks in the patch's square; a pair of solids may have several. Finding::shape and Finding::other are
/// indices into Patch::solids.
std::vector<Finding> findCracks(const Patch& patch);

} // namespace carom
