// Hits can follow each other within one instant, as down a cradle. A run only stops after all of them, so
// the state between two of them is found by taking the later ones back.
#pragma once

#include "scene/body.h"

namespace carom {

/// `events` are those of one instant, in order. Marks the hits that are still to come once the first `done`
/// events have happened. A hit that acts together with one of those has happened too.
std::vector<bool> hitsToCome(std::span<const Event> events, std::size_t done);

/// Gives the balls the velocities and spins that they had before these hits, which are in order.
void takeBack(std::span<const Event> hits, Poses& poses);

} // namespace carom
