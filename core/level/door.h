#pragma once

// Doors, and the landings at which they put the player.

#include "findings/site.h"
#include "level/door_kind.h"

#include <memory>

namespace carom {

struct GameMap;

/// An object that has a name, a class or properties.
struct MapObject {
    Traits traits;
    Box area;
    std::string id;
    Index collider = 0; ///< Its first collider in its level.
    bool isSolid = false;
};

struct Door {
    Index object = 0; ///< An index among the objects of its map.
    DoorFields fields;
    std::shared_ptr<const GameMap> target{}; ///< Null if the game has no map of that name.
    std::string hint{};                      ///< Without a target: the suggestion() of a map.
    bool knowsWalls =
        false; ///< Whether the target has walls, by its rules or by a guess that the game bears out.

    /// Where it lands in the target: at a point, a cell, or each object of the name. Empty if it does not
    /// say, or the target cannot be read.
    std::vector<Box> landings() const;
};

/// A place at which doors of one map put the player.
struct Landing {
    Box area;
    std::shared_ptr<const GameMap> from;
    std::vector<Door> doors; ///< At least one.

    /// Whether its doors give it as numbers, so that it is no object.
    bool isNumbered() const { return doors[0].fields.form != LandingForm::Object; }
};

} // namespace carom
