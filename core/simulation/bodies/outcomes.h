#pragma once

// What can become of an island after a step has given it its paths.

#include "simulation/bodies/forces.h"

namespace carom::bodies {

/// The speed under which an island can sleep, if its solve has left this error. Both are in px/s.
double sleepSpeedOf(const State& state, double error);
/// Notes where a body that has just been stepped is. Returns whether it has stayed there long enough to
/// sleep.
bool staysStill(const State& state, Body& body);
void putToSleep(Body& body);

/// Notes which members have moved, and puts the island to sleep if all have been still for long enough.
void sleepIfStill(State& state, const Island& island, const StepForces& forces);

/// Makes a jammed island glide as one piece, with its momentum less what its fixed walls stop.
void glideAsOne(State& state, const Island& island);

/// Removes or respawns the body that a mover has pressed in deepest, if that is too deep and the mover goes
/// on pressing.
void crushIfSqueezed(State& state, const Island& island, const StepForces& forces, bool isJammed);

} // namespace carom::bodies
