#pragma once

#include "level/level.h"

#include <set>

namespace carom {

/// What a scene can have and a map cannot.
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

/// The ids that new shapes have in the map's file, by those that they have in the scene.
using SavedIds = std::map<std::string, std::string>;

/// How a level differs from its files.
struct MapChanges {
    /// Both in the frame of the layer, or of the tile's image.
    struct Reshaping {
        Geometry before;
        std::optional<Geometry> after; ///< Absent for a shape that was deleted.
    };

    /// A new object, with all that its original has in the file.
    struct Copy {
        Index part = 0;
        Shape shape;
        std::optional<Affine> motion; ///< For a tile object: see motionOfCopy().
        Labels labels;                ///< Its own, which may differ from its original's.
    };
    struct Addition {
        Shape shape;
        Labels labels;
    };

    std::map<Index, Reshaping> shapes{}; ///< By source.
    MovedObjects moved{};
    // The new names, layers and labels, by entity.
    std::map<Index, std::string> names{};
    std::map<Index, std::string> layers{};
    std::map<Index, Labels> labels{};
    std::vector<Addition> added{};
    std::vector<Copy> copies{};
    std::set<Loss> losses{};
};

/// Of the colliders' outlines and places alone.
MapChanges changesIn(const Level& level);
/// Of everything. `level` is made from `scene`.
MapChanges changesIn(const Level& level, const Scene& scene);

} // namespace carom
