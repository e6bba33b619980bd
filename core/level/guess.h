#pragma once

// Guesses which of a map's colliders are solid, from the names of its layers, classes and properties.

#include "level/level_rules.h"
#include "level/tile_map.h"

namespace carom {

struct SolidGuess {
    Selectors solid{};
    Selectors notSolid{};
    Selectors oneWay{};
    Selectors ladders{};
    /// Whether the map marks its solids, draws shapes on a layer of walls, or has tiles with shapes. If not,
    /// the guess rests on weak hints, such as a tile layer that is named "ground".
    bool isSure = false;
};

/// What the other maps of a game say about one.
struct GameHints {
    std::optional<Viewpoint> view{};
    bool trustsWeakHints = true;
    std::vector<DoorKind> doors{};
};

/// The manual's page on levels lists the hints. What `rules` give as one-way or as a ladder is not guessed.
SolidGuess guessSolids(const TileMap& map, const LevelRules& rules);

/// The rules, with a guess for all that they leave open.
LevelRules withGuess(LevelRules rules, const SolidGuess& guess, const GameHints& hints);
inline LevelRules withGuess(const LevelRules& rules, const TileMap& map, const GameHints& hints = {}) {
    return withGuess(rules, rules.solid ? SolidGuess() : guessSolids(map, rules), hints);
}

/// Adds a selector to a list, unless the list has it or is full.
void addOnce(Selectors& list, Selector selector);

} // namespace carom
