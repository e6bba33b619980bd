#pragma once

#include "level/level.h"
#include "level/linked_changes.h"
#include "lint/fault.h"

namespace carom {

/// A change that may close a step or a crack.
struct Candidate {
    std::vector<Change> changes;
    /// 0 takes a tile's shape to the tile's borders, 1 ends on whole pixels, 2 leaves a cell's border for
    /// one, and 3 ends between pixels.
    int rank = 0;
    double travel = 0; ///< Of all its vertices together.
};

/// By rank, and then by travel.
std::vector<Candidate> candidatesFor(const Level& level, const Fault& fault);

} // namespace carom
