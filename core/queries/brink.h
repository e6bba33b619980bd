#pragma once

// Finds the brink: the convex corner at which the flat surface that a body slides along ends.

#include "queries/sweep.h"

namespace carom {

/// A convex corner of the Minkowski difference of a solid and the body: a vertex with an arc of `radius`
/// around it. `shape`, `stillPiece` and `moverPiece` name the solid and the two convex pieces that form it.
struct Brink {
    Vec2 vertex; ///< Relative to the body, which is the point (0, 0) of the difference.
    double radius = 0;
    std::optional<Vec2> nextNormal; ///< The normal of the face after the arc. Empty for two circles.
    Index shape = 0;
    Index stillPiece = 0;
    Index moverPiece = 0;
};

/// The sine of the smallest angle that counts as a turn of a surface. A smaller one is rounding error.
inline constexpr double leastTurnSine = 1e-9;

/// Follows a straight surface from the piece that stopped the body, across the seams to other pieces.
class BrinkSearch {
public:
    /// Starts at the surface `on`, which belongs to the shape `still`. `way` is a unit vector along the
    /// surface.
    BrinkSearch(const FacedShape& still, const FacedShape& mover, const SweepStop& on, Vec2 way, double slop);

    /// Looks for pieces of `still` that continue the surface in a straight line, within `distance` of the
    /// body.
    void test(const FacedShape& still, const FacedShape& mover, Index shape, double distance);
    /// The distance along the surface from the body to the farthest corner found so far.
    double reach() const { return dot(brink_.vertex, way_); }
    /// Returns the corner at which the surface ends. Call it after test() has seen every shape; their order
    /// makes no difference.
    Brink finish();

private:
    /// A face of one piece that is in line with the surface. It starts at the distance `from` ahead of the
    /// body.
    struct Stretch {
        double from = 0;
        Brink end;
    };

    bool join(const Stretch& stretch);

    Vec2 normal_;
    Vec2 way_;
    double slop_;
    Brink brink_;
    /// Stretches that began beyond reach() when found. A later one may bridge the gap.
    std::vector<Stretch> ahead_;
};

} // namespace carom
