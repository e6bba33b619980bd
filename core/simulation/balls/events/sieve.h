#pragma once

#include "simulation/balls/state.h"

namespace carom::balls {

/// Most of a ball's neighbours will never meet it. A sieve drops those with arithmetic alone, since the
/// processor would often mispredict a branch.
struct Sieve {
    Flight flight; ///< Of the ball, from `now`.
    double now = 0;
    double radius = 0;
    double nearness = 0; ///< Neighbours within this gap, in px, are kept whatever their course.
    Vec2 shift;          ///< Added to the neighbours' positions.
    std::array<Index, 2> ignored{noBall, noBall};
    bool anyHasRested = true; ///< False if no ball has ever been held, so that none can be asleep.

    /// Returns one bit for each of up to 64 `others`: set if that ball will meet this one, is near it or is
    /// asleep. In memory, `others` must be followed by three more indices of any balls.
    std::uint64_t kept(const HotBall* balls, std::span<const Index> others) const;
};

} // namespace carom::balls
