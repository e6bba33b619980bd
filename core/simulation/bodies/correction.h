#pragma once

#include "simulation/bodies/island.h"

namespace carom::bodies {

/// Moves an island's bodies a little way out of any overlap beyond the slop, and updates its contacts' gaps.
/// It changes no velocity.
void correctOverlaps(State& state, Island& island);

/// Moves and turns each member by the twist of its slot, and updates the contacts' gaps.
void displace(State& state, Island& island, std::span<const Twist> moves);

} // namespace carom::bodies
