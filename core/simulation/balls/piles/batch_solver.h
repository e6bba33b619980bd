#pragma once

#include "simulation/balls/piles/contact_graph.h"
#include "simulation/balls/solver.h"

namespace carom::balls {

/// What a solve adds to a slot's velocity, in a ContactBatch's units.
struct alignas(8) VelocityDelta {
    float x = 0;
    float y = 0;
};

/// Solves a pile's contacts, a batch at a time and without softness. It starts from the batches' impulses,
/// and sets `deltas`, which are by slot.
Solved solve(ContactGraph& graph, std::span<VelocityDelta> deltas, SolverLimits limits);

} // namespace carom::balls
