#pragma once

#include "simulation/bodies/island.h"

namespace carom::bodies {

/// One contact's part in one wave.
struct WaveHit {
    std::size_t wave = 0;
    std::size_t contact = 0;       ///< An index into the island's contacts.
    Vec2 point{};                  ///< Where its impulse acts.
    double approach = 0;           ///< The closing speed there, in px/s.
    std::array<Twist, 2> before{}; ///< Of the pair's `a` and `b`.
    Impact impact{};
};

struct Waves {
    std::vector<WaveHit> hits{}; ///< In order.
    bool ended = true;           ///< False if contacts are still closing, as in a jam or a squeeze.
};

/// Resolves the closing contacts of bodies that touch, and changes the twists of `problem`. That must be
/// problemOf() the island.
Waves runWaves(State& state, const Island& island, Problem& problem);

} // namespace carom::bodies
