#pragma once

#include "simulation/bodies/island.h"

namespace carom::bodies {

/// Moves an island's bodies a little way out of any overlap beyond the slop, and updates its contacts' gaps.
/// It changes no velocity.
void correctOverlaps(State& state, Island& island);

/// Shortens a move so that no point of the body goes farther than `most` times its depth.
Twist capped(const Twist& move, const Body& body, double most);

/// Moves and turns one body.
void displace(State& state, Index index, const Twist& move);
/// Moves and turns each member by the twist of its slot, and updates the contacts' gaps.
void displace(State& state, Island& island, std::span<const Twist> moves);

} // namespace carom::bodies
