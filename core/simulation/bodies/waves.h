#pragma once

#include "simulation/bodies/island.h"

namespace carom::bodies {

/// The part of one contact or string in one wave.
struct WaveHit {
    std::size_t wave = 0;
    /// An index into the island's contacts or, for a string, the number of contacts plus one into its joints.
    std::size_t source = 0;
    std::array<Index, 2> slots{};
    Vec2 normal{};
    Vec2 surface{}; ///< A wall's velocity at the point.
    bool sticks = false;
    Vec2 point{};                  ///< Where its impulse acts.
    double approach = 0;           ///< The closing speed there, in px/s.
    std::array<Twist, 2> before{}; ///< Of the pair's `a` and `b`.
    Impact impact{};
};

struct Waves {
    std::vector<WaveHit> hits{}; ///< In order.
    bool ended = true;           ///< False if contacts are still closing, as in a jam or a squeeze.
};

/// Resolves the closing contacts and stops of bodies that touch or are jointed, and changes the twists of
/// `problem`. That must be problemOf() the island.
Waves runWaves(State& state, const Island& island, Problem& problem);

} // namespace carom::bodies
