#pragma once

#include "level/game.h"

#include <QImage>

namespace carom {

/// A map of a game, and a place in it.
struct GamePlace {
    Index map = 0;
    std::optional<Box> area{};
};

/// Shows the picture of a game's maps and doors, with the map `open` marked. Returns the map or the door that
/// the user clicks.
std::optional<GamePlace> chooseInChart(const Game& game, std::optional<Index> open);

/// Lets the user write a kind of door, beginning with `kind`. If an `object` of the map `file` is given, the
/// user can pick its fields.
std::optional<DoorKind> askForDoorKind(const Game& game, const std::filesystem::path& file,
                                       const MapObject* object, const DoorKind& kind);

/// Lets the user draw a polygon over a tile's `picture`, which may be null, and say which of the `owners` it
/// is for. `size` is the tile's, in pixels. The result has no points if the tile is to be solid all over.
std::optional<RuleShape> askForTileShape(const QImage& picture, Vec2 size, const Selectors& owners,
                                         const std::vector<Vec2>& points);

} // namespace carom
