#pragma once

// Simultaneous impacts go in waves. Each wave solves all the contacts that are closing, together, and
// leaves the others free to open. So a symmetric scene stays symmetric, and a cradle passes its impulse
// down the row (Smith et al., "Reflections on Simultaneous Impact", 2012).

#include "simulation/balls/group.h"

namespace carom::balls {

struct Waves {
    std::vector<SolverBody> bodies; ///< By slot, after the last wave.
    /// By slot, in degrees a second, after the last wave. Empty if no ball can spin.
    std::vector<double> spins;
    std::vector<ContactPoint> hits; ///< In order. A contact that is hit in several waves is listed for each.
    std::vector<std::size_t> links; ///< By hit: its index in Group::links.
    std::vector<Impact> impacts;    ///< By hit: the velocities before and after it, and its impulses.
    bool ended = false; ///< Whether the waves left no contact closing. Otherwise the balls are jammed.
};

/// Works out the waves of a group's contacts. Changes nothing in the state but its count of work.
Waves runWaves(State& state, const Group& group);

} // namespace carom::balls
