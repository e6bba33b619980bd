#pragma once

#include "level/census.h"
#include "level/level_rules.h"

namespace carom {

/// A layer, class or flag by which a map could mark its solids.
struct SolidChoice {
    Selector selector;
    std::size_t colliders = 0; ///< How many colliders it matches, not counting points, which cannot be solid.
    std::size_t solids = 0;    ///< How many of the matched colliders are solid now.
};

/// The selectors that a user could choose to make solid, with their counts. They include those in the rules
/// that match anything. `rules.solid` must be set.
std::vector<SolidChoice> solidChoices(const Census& census, const LevelRules& rules);

/// The rules, changed so that the colliders which `selector` matches are solid if `isSolid`, or so that this
/// is undone. `rules.solid` must be set.
LevelRules withSolid(LevelRules rules, const Census& census, const Selector& selector, bool isSolid);

} // namespace carom
