#pragma once

#include "level/level.h"
#include "level/linked_changes.h"
#include "lint/fault.h"
#include "spatial/box_tree.h"

namespace carom {

/// A change that may close a step or a crack.
struct Candidate {
    std::vector<Change> changes;
    /// 0 takes a tile's shape to the tile's borders, and 1 ends on whole pixels. 2 does too, but leaves a
    /// cell's border or moves further solids. 3 ends between pixels.
    int rank = 0;
    double travel = 0; ///< Of all its vertices together.
};

/// By rank, and then by travel. `bounds` has those of the colliders.
std::vector<Candidate> candidatesFor(const Level& level, const BoxTree& bounds, const Fault& fault);

} // namespace carom
