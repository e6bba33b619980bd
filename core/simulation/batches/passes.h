#pragma once

// The batch solver's passes over its contacts. They give the same bits with AVX2 and without.

#include "simulation/batches/batch.h"
#include "simulation/sweeps.h"

namespace carom::batches {

/// What each pass works on. The last two are by slot, and a mobility is kept as the Delta that a unit of
/// impulse gives.
struct Workspace {
    std::span<Colour* const> colours;
    Laws laws;
    std::span<const Delta> mobilities;
    std::span<Delta> deltas;
};

/// Works out the rows' effective masses, and adds the first guesses to the deltas.
void start(const Workspace& space);

/// One Gauss-Seidel sweep. `momentum` times the last change must be in the deltas already, and this adds it
/// to the impulses.
Sweep relax(const Workspace& space, float momentum);

/// Moves each delta on by `momentum` times its change since `before`, and updates that.
void carryOn(std::span<Delta> deltas, std::span<Delta> before, float momentum);

/// Turns solved contacts into a problem of moves. Each point's target becomes the overlap that it will have
/// after `seconds`, and its impulse zero. Returns the greatest target.
float aimAtOverlaps(const Workspace& space, float seconds);

} // namespace carom::batches
