#pragma once

// How a game writes its doors, for rules that do not say.

#include "level/game.h"

namespace carom {

struct DoorTally {
    std::size_t doors = 0;
    std::size_t leading = 0; ///< Those that lead to a map.
};

/// Counts the doors of some kinds. An object that an `earlier` kind takes for a door is left out.
DoorTally tallyOf(std::span<const DoorKind> kinds, const Game::Maps& maps, const MapNames& names,
                  std::span<const DoorKind> earlier = {});

/// The kinds of door that at least two of the game's objects fit. It looks for properties and names in which
/// a word names a map, and for the landing beside that word or in other properties.
std::vector<DoorKind> guessDoors(const Game::Maps& maps, const MapNames& names);

/// Every kind of door that one object of the map `file` could be, the likeliest first.
std::vector<DoorKind> doorKindsFor(const MapObject& object, const std::filesystem::path& file,
                                   const Game& game);

/// The fields that a user has picked in one door.
struct DoorPicks {
    Capture map;
    LandingForm form = LandingForm::None;
    std::array<Capture, 2> landing; ///< An object's name is in the first.
};

/// The kind of door that reads the picked fields. Where the map's name is only a part of its field, the
/// pattern comes from the last of the `suggested` kinds that reads that field.
DoorKind doorKindOf(const MapObject& object, const DoorPicks& picks, std::span<const DoorKind> suggested);

} // namespace carom
