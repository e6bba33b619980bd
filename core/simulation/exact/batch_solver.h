#pragma once

#include "simulation/exact/contact_graph.h"
#include "simulation/exact/solver.h"

namespace carom::exact {

/// What a solve adds to a slot's velocity, in a ContactBatch's units.
struct alignas(8) Boost {
    float x = 0;
    float y = 0;
};

/// solve() for a pile, a batch at a time and without softness. It starts from the batches' impulses, and sets
/// `boosts`, which are by slot.
Solved solve(ContactGraph& graph, std::span<Boost> boosts, SolverLimits limits);

} // namespace carom::exact
