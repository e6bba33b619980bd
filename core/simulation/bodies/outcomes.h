#pragma once

// What can become of an island after a step has given it its paths.

#include "simulation/bodies/forces.h"

namespace carom::bodies {

/// Notes which members have moved, and puts the island to sleep if all have been still for long enough.
void sleepIfStill(State& state, const Island& island, const StepForces& forces);

/// Makes a jammed island glide as one piece, with its momentum less what its fixed walls stop.
void glideAsOne(State& state, const Island& island);

/// Removes or respawns the body that a mover has pressed in deepest, if that is too deep and the mover goes
/// on pressing.
void crushIfSqueezed(State& state, const Island& island, const StepForces& forces, bool isJammed);

} // namespace carom::bodies
