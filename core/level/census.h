#pragma once

// A summary of a map's colliders, in groups that the rules cannot tell apart.

#include "level/labels.h"

namespace carom {

/// A group of `count` colliders that are alike to the rules: one shape of an object, or all the placements of
/// one of a tile's shapes.
struct Kin {
    Traits traits;
    std::size_t count = 1;
    Labels labels{}; ///< For an object that is no tile, its class and properties, including its template's.
};

/// All the colliders that a map has with its present edits, whether the rules pick them or not.
using Census = std::vector<Kin>;

} // namespace carom
