#pragma once

#include "level/level.h"

#include <set>

namespace carom {

/// The kinds of data that a scene can hold and a map cannot, which saving as a map loses.
enum class Loss {
    Balls,
    Colours,
    Physics, ///< A shape's restitution, friction, kick, hits, pocket or motion.
    HiddenOrLocked,
    Order,
    TileNames,
    CopiedTiles,
    World,
    Simulation,
    Layers,
    Notes,
    Images,
    View
};

/// Maps each new shape's id in the scene to the id that it got in the map's file.
using SavedIds = std::map<std::string, std::string>;

/// How a level differs from its files.
struct MapChanges {
    /// A shape's old and new outline, both in the coordinates of its layer or of its tile's image.
    struct Reshaping {
        Geometry before;
        std::optional<Geometry> after; ///< Absent for a shape that was deleted.
    };

    /// A new object that is a copy of `part`, and keeps all else that the original has in the file.
    struct Copy {
        Index part = 0;
        Shape shape;
        std::optional<Affine> motion; ///< For a tile object: see motionOfCopy().
        Labels labels;                ///< The copy's own labels, which may differ from its original's.
    };
    struct Addition {
        Shape shape;
        Labels labels;
    };

    std::map<Index, Reshaping> shapes{}; ///< By index in TileMap::sources.
    MovedObjects moved{};
    // The new names, layers and labels, by entity.
    std::map<Index, std::string> names{};
    std::map<Index, std::string> layers{};
    std::map<Index, Labels> labels{};
    std::vector<Addition> added{};
    std::vector<Copy> copies{};
    std::set<Loss> losses{};
};

/// The changes to the colliders' outlines and positions only.
MapChanges changesIn(const Level& level);
/// All changes, including names, layers, labels, new objects and what would be lost. `level` must be made
/// from `scene`.
MapChanges changesIn(const Level& level, const Scene& scene);

} // namespace carom
