#pragma once

#include "findings/finding.h"
#include "level/level.h"
#include "level/linked_changes.h"
#include "spatial/box_tree.h"

namespace carom {

/// A change that may close a step or a crack.
struct Candidate {
    /// The best first.
    enum class Rank {
        ToCorners, ///< Of its tile.
        ToPixels,
        OffBorder, ///< To a whole pixel, but from a cell's border or with a tilt.
        BetweenPixels,
        AllOver,       ///< Every vertex goes to a whole pixel, and not only those at the finding.
        WithNeighbours ///< So do those of further solids.
    };

    std::vector<Change> changes;
    Rank rank = Rank::ToCorners;
    double sweep = 0; ///< Roughly the area that its outlines pass over.
};

/// By rank, and then by sweep. `bounds` has those of the colliders.
std::vector<Candidate> candidatesFor(const Level& level, const BoxTree& bounds, const Finding& finding);

} // namespace carom
