#pragma once

// Shape casts: one shape (the mover) moves in a straight line against shapes that stand still. Times are
// fractions of the move. The slop is the depth of overlap that is tolerated.

#include "queries/minkowski.h"

namespace carom {

/// A bound on the rounding error of a cast that stays within this box.
inline double castNoiseAt(const Box& box) {
    return 0.02 * noiseAt(box);
}

/// Faces whose directions differ by less than this sine (0.001 rad) count as one surface, bent by rounding.
inline constexpr double parallelSine = 1e-3;

/// What a shape does to a mover that starts inside it by more than the slop: it stops the mover at once, lets
/// it pass, or stops only a move that leads deeper.
enum class IfInside { Stops, Passes, StopsIfDeeper };

/// When the mover may graze a surface, sinking into it by up to half of the slop, instead of stopping. The
/// other half is kept for the step at the next seam.
enum class Skim {
    Never,
    Past, ///< Only if grazing takes the mover past the whole convex piece.
    /// To get past a piece, and also to get farther along a nearly parallel face, as in a corridor that the
    /// mover just fits.
    Along,
};

struct SweepRules {
    /// How far the mover may dip into a shape that it only passes. At 0, every touch is a hit.
    double slop = 0;
    double noise = 0; ///< A length that bounds the rounding error.
    Skim skim = Skim::Past;
    IfInside ifInside = IfInside::Stops;
    double padding = 0; ///< A length that is added to the sum of the two shapes' radii.
    /// With IfInside::StopsIfDeeper, the mover may also go no deeper under any face that it is less than this
    /// distance beneath. Guarding only the nearest face is not enough: the shortest way out of a tile may be
    /// across a seam, which would let the mover pass through a row of tiles.
    double guardedDepth = 0;
};

/// The top side of a shape: the faces whose normal n has dot(n, up) >= cosine.
struct TopSide {
    Vec2 up{0, -1};
    double cosine = 1;

    bool has(Vec2 normal) const { return dot(normal, up) >= cosine; }
};

/// The hit that stops a sweep.
struct SweepStop {
    double time = 0; ///< The time of impact, as a fraction of the move.
    Vec2 normal;
    Index shape = 0;
    Index stillPiece = 0;
    Index moverPiece = 0;
    bool inside = false; ///< Whether the mover started inside the shape by more than the slop.
    /// Whether the hit is at a corner, with two faces within the slop. The normal may then be that of a face
    /// which a neighbouring solid hides.
    bool atCorner = false;
    bool operator==(const SweepStop&) const = default;
};

/// Finds the first hit of a move among the shapes that are passed to test(). Their order makes no difference.
class ShapeSweep {
public:
    ShapeSweep(Vec2 way, const SweepRules& given) : move(way), rules(given) {}

    /// Casts `mover` against `still`, and updates `stop` if this hit comes first. `shape` identifies `still`.
    /// Of two shapes that are hit at the same time, the one with the lower `shape` counts. If `only` is
    /// given, the shape is one-way: it stops nothing but a mover that comes to that side from outside.
    void test(const FacedShape& still, const FacedShape& mover, Index shape, const TopSide* only = nullptr);

    Vec2 move;
    SweepRules rules;
    /// A shape that the move is known not to enter. If it is convex, the caller need not test() it.
    std::optional<Index> passed;
    std::optional<SweepStop> stop;
    double limit = 1;    ///< A fraction of the move. No shape that is reached later can be the first hit.
    bool dipped = false; ///< Whether the path may lead into a shape, though by no more than the slop.

private:
    template <class Difference>
    void testPieces(const Difference& difference, SweepStop found, const TopSide* only);
    void offer(const SweepStop& found, double rank);

    double rank_ = infinity;
};

/// The signed distance and normal of the two shapes' nearest or deepest convex pieces. If no pieces are
/// within `reach`, the gap is only known to exceed `reach`.
Clearance clearanceBetween(const FacedShape& still, const FacedShape& mover, double reach, double noise);

/// Whether one shape is a self-intersecting polygon that encloses a vertex of the other. Such a polygon has
/// only its edges for pieces, so a test of pieces misses a shape that is wholly inside it.
bool eitherEncloses(const FacedShape& a, const FacedShape& b);

/// Where the mover touches the shape that stopped it, once it has moved on by `travel`.
Vec2 contactPointOf(const FacedShape& still, const FacedShape& mover, Vec2 travel, const SweepStop& stop);

} // namespace carom
