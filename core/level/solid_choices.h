#pragma once

#include "level/census.h"
#include "level/level_rules.h"

namespace carom {

/// A layer, class or flag by which a map could mark its solids.
struct SolidChoice {
    Selector selector;
    std::size_t colliders = 0; ///< That it picks and that could be solid.
    std::size_t solids = 0;    ///< Of those.
};

/// `rules` say what is solid. Their own selectors are among the choices.
std::vector<SolidChoice> solidChoices(const Census& census, const LevelRules& rules);

/// With all that a selector picks made solid, or else with that undone.
LevelRules withSolid(LevelRules rules, const Census& census, const Selector& selector, bool isSolid);

} // namespace carom
