#pragma once

#include "level/census.h"
#include "level/level_rules.h"

namespace carom {

/// What a user can tick a map's colliders as.
enum class Tick : std::uint8_t { Solid, OneWay, Ladder };

/// A layer, class, flag or property's value by which a map could mark its solids.
struct SolidChoice {
    Selector selector;
    std::size_t colliders = 0; ///< How many colliders it matches, not counting points, which cannot be solid.
    std::size_t ticked = 0;    ///< How many of those are what was asked about.
};

/// The selectors that a user could tick, with their counts. They include those in the rules that match
/// anything, and `also`. `rules.solid` must be set.
std::vector<SolidChoice> solidChoices(const Census& census, LevelRules rules, Tick tick,
                                      const Selectors& also = {});

/// The rules, changed so that the colliders which `selector` matches are `tick` if `isTicked`, or so that
/// this is undone. `rules.solid` must be set.
LevelRules withTick(LevelRules rules, const Census& census, Tick tick, const Selector& selector,
                    bool isTicked);

/// The selectors that a shape drawn for this tile could be for, the likeliest first.
Selectors shapeOwnersOf(const Traits& tile, const LevelRules& rules);
/// The rules, in which the tiles of `shape` have its polygon. Without points, they have none.
LevelRules withShape(LevelRules rules, const RuleShape& shape, Vec2 tileSize, const Traits& tile);

} // namespace carom
