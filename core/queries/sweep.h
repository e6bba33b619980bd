#pragma once

// One shape that moves in a straight line, against shapes that stand still.

#include "queries/minkowski.h"

namespace carom {

/// A bound on the rounding error of a cast that stays within this box.
inline double castNoiseAt(const Box& box) {
    return 0.02 * noiseAt(box);
}

/// Faces within a thousandth of a radian are one surface, with some rounding.
inline constexpr double parallelSine = 1e-3;

/// What a shape does to a mover that overlaps it, by more than the slop, from the start.
enum class IfInside { Stops, Passes, StopsIfDeeper };

/// Whether the mover may use half of the slop on a surface that it closes in on. The other half is kept for
/// the step at the next seam.
enum class Skim {
    Never,
    Past,  ///< If that takes it past the shape.
    Along, ///< Also to get farther along a face that is nearly parallel, as in a corridor that it just fits.
};

struct SweepRules {
    /// How far the mover may dip into a shape that it only passes. At 0, every touch is a hit.
    double slop = 0;
    double noise = 0;
    Skim skim = Skim::Past;
    IfInside ifInside = IfInside::Stops;
    double padding = 0; ///< Added to the radius.
    /// With StopsIfDeeper, the mover also goes no deeper under any side of the shape that it is this near.
    /// The shortest way out of a tile may be across a seam, so that alone would let it pass through a row of
    /// them.
    double guardedDepth = 0;
};

struct SweepStop {
    double time = 0;
    Vec2 normal;
    Index shape = 0;
    Index stillPiece = 0;
    Index moverPiece = 0;
    bool inside = false;
    /// Two faces were within the slop, so the normal may be that of a face which a neighbour hides.
    bool atCorner = false;
    bool operator==(const SweepStop&) const = default;
};

/// Finds what stops a move first, among the shapes that it is shown. Their order makes no difference.
class ShapeSweep {
public:
    ShapeSweep(Vec2 way, const SweepRules& given) : move(way), rules(given) {}

    /// Of two shapes that stop it at once, the one with the lower `shape` counts.
    void test(const FacedShape& still, const FacedShape& mover, Index shape);

    Vec2 move;
    SweepRules rules;
    /// A shape that need not be shown, if it is convex: the move is known not to cut it.
    std::optional<Index> passed;
    std::optional<SweepStop> stop;
    double limit = 1;    ///< Nothing that is reached after this time can come first.
    bool dipped = false; ///< The way may lead into a shape, by no more than the slop.

private:
    template <class Difference>
    void testPieces(const Difference& difference, SweepStop found);
    void offer(const SweepStop& found, double rank);

    double rank_ = infinity;
};

/// Of the two pieces that are nearest or deepest. If none are within `reach`, the gap is only known to exceed
/// it.
Clearance clearanceBetween(const FacedShape& still, const FacedShape& mover, double reach, double noise);

/// A polygon that crosses itself has only its edges for pieces, and they miss a shape that is wholly inside
/// it.
bool eitherEncloses(const FacedShape& a, const FacedShape& b);

/// Where the mover touches the shape that stopped it, once it has moved on by `travel`.
Vec2 contactPointOf(const FacedShape& still, const FacedShape& mover, Vec2 travel, const SweepStop& stop);

} // namespace carom
