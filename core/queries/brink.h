#pragma once

// Where the surface that a body slides along comes to an end.

#include "queries/sweep.h"

namespace carom {

/// A convex corner of a Minkowski difference, as the body sees it: a vertex with an arc around it.
struct Brink {
    Vec2 vertex; ///< From the body.
    double radius = 0;
    std::optional<Vec2> nextNormal; ///< Of the face after the arc. Two circles have none.
    Index shape = 0;
    Index stillPiece = 0;
    Index moverPiece = 0;
};

/// A smaller turn of a surface is rounding.
inline constexpr double leastTurnSine = 1e-9;

/// Follows a straight surface from the piece that stopped the body, across the seams to other pieces.
class BrinkSearch {
public:
    /// `still` is the shape of `on`, and `way` is a unit vector along the surface.
    BrinkSearch(const FacedShape& still, const FacedShape& mover, const SweepStop& on, Vec2 way, double slop);

    /// Looks for pieces that carry the surface on, within `distance` of the body.
    void test(const FacedShape& still, const FacedShape& mover, Index shape, double distance);
    /// How far the surface is known to go.
    double reach() const { return dot(brink_.vertex, way_); }
    /// Once every shape is tested. Their order makes no difference.
    Brink finish();

private:
    /// A piece's flat part, which is in line with the surface.
    struct Stretch {
        double from = 0;
        Brink end;
    };

    bool join(const Stretch& stretch);

    Vec2 normal_;
    Vec2 way_;
    double slop_;
    Brink brink_;
    std::vector<Stretch> ahead_; ///< Those that began beyond the reach when they were found.
};

} // namespace carom
