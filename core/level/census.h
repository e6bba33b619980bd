#pragma once

#include "level/labels.h"

namespace carom {

/// Colliders of a map that are alike to the rules: one shape of an object, or all the placements of one of a
/// tile's.
struct Kin {
    Traits traits;
    std::size_t count = 1;
    Labels labels{}; ///< Of a plain object, with its template's.
};

/// All that a map holds as it is being edited, whether the rules pick it or not.
using Census = std::vector<Kin>;

} // namespace carom
