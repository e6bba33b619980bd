#pragma once

#include "simulation/bodies/state.h"

namespace carom::bodies {

/// The step that a pile's search is for.
struct PilePlan {
    double seconds = 0;
    double speed = 0; ///< In px/s. An impulse can give any member this speed.
    bool isCrowded = false;
};

/// Fills State::pile with some bodies and all that they can press on within the step, directly or through
/// others, and gives its solver their contacts.
void findPile(State& state, std::span<const Index> bodies, const PilePlan& plan);

} // namespace carom::bodies
