#pragma once

// A picture of a game: its maps side by side, with an arrow for each door.

#include "level/game.h"

namespace carom {

struct GameChart {
    /// What a door is like, seen with the doors of the map that it leads to.
    enum class Way {
        Both,    ///< A door back is beside its landing.
        Crossed, ///< There is a door back, but far from its landing.
        One,     ///< No door leads back.
        Broken   ///< Lint has a finding on it.
    };
    struct Arrow {
        Index map = 0; ///< The map that has the door.
        Box door;      ///< In that map.
        Vec2 from;
        std::optional<Vec2> to; ///< Empty if it leads to no map.
        Way way = Way::Both;
    };

    /// For each map, the transform from its world to the chart. Large maps are shrunk more than small ones.
    std::vector<Affine> places;
    std::vector<Box> frames; ///< Each map's world in the chart.
    std::vector<Arrow> arrows;
};

/// Lays each map beside the door that leads to it, as near as there is room. `isBroken` judges a door.
GameChart chartOf(const Game& game, const std::function<bool(const Door&)>& isBroken);

} // namespace carom
