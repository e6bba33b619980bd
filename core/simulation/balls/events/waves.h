#pragma once

// Simultaneous impacts go in waves. Each wave solves all the contacts that are closing, together, and
// leaves the others free to open. So a symmetric scene stays symmetric, and a cradle passes its impulse
// down the row (Smith et al., "Reflections on Simultaneous Impact", 2012).

#include "simulation/balls/group.h"

namespace carom::balls {

struct Waves {
    std::vector<SolverBody> bodies; ///< By slot, after the last wave.
    std::vector<double> spins;      ///< Likewise. Empty if no ball can spin.
    std::vector<ContactPoint> hits;
    std::vector<std::size_t> links; ///< Of each hit.
    std::vector<Impact> impacts;    ///< Likewise.
    bool ended = false;             ///< Otherwise the balls are jammed.
};

/// Changes nothing in the state but its count of work.
Waves runWaves(State& state, const Group& group);

} // namespace carom::balls
