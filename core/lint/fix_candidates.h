#pragma once

#include "findings/finding.h"
#include "level/level.h"
#include "level/linked_changes.h"
#include "spatial/box_tree.h"

namespace carom {

/// A change that may close a step or a crack.
struct Candidate {
    /// Where a candidate puts the vertices that it moves. The best rank comes first.
    enum class Rank {
        ToCorners, ///< Onto the borders or corners of the solid's tile.
        ToPixels,
        OffBorder, ///< Onto whole pixels, but away from a cell's border, or so that an edge tilts.
        BetweenPixels,
        AllOver,       ///< Every vertex goes to a whole pixel, and not only those at the finding.
        WithNeighbours ///< Every vertex of several neighbouring solids goes to a whole pixel.
    };

    std::vector<Change> changes;
    Rank rank = Rank::ToCorners;
    double sweep = 0; ///< Roughly the area that the moved outlines sweep over.
};

/// The changes that may close a step or a crack, sorted by rank and then by sweep. `bounds` has the bounding
/// boxes of the level's colliders.
std::vector<Candidate> candidatesFor(const Level& level, const BoxTree& bounds, const Finding& finding);

} // namespace carom
