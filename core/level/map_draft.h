#pragma once

// All that the editor can change of a map, under names that outlast a save in Tiled. Edits are carried over
// to a map that has changed on disk, or through a crash, by merging three of these.

#include "level/map_changes.h"
#include "level/map_scene.h"

namespace carom {

/// An object of the map, or a ball.
struct DraftObject {
    Shape shape;               ///< For a tile object, the first of its shapes. The id is the one in the file.
    bool isInFile = true;      ///< Otherwise the id means nothing to the file.
    Labels labels{};           ///< Its own.
    Labels wholeLabels{};      ///< With its template's, for a map that no longer has it.
    std::vector<Vec2> frame{}; ///< The corners of a tile object's picture.
    std::string original{};    ///< The id of the object that it is a copy of.
};

struct MapDraft {
    Settings settings{};
    std::vector<DraftObject> objects{};
    std::vector<Shape> cells{}; ///< Those that have a colour, or anything else that a map cannot hold.
    /// In the frames of their tiles' pictures, by the keys that tileShapeKeys() gives.
    std::map<std::string, Geometry> tileShapes{};
};

/// By source, such as "ground:17/2"; empty for one that is no tile's.
std::vector<std::string> tileShapeKeys(const TileMap& map);
std::vector<Vec2> frameOf(const TileMap& map, Index part, const MovedObjects& moved = {});

/// As its files have it.
MapDraft draftOf(const TileMap& map);
/// With every edit. `level` is made from `scene`, and `ids` are from the last save.
MapDraft draftOf(const Level& level, const Scene& scene, const SavedIds& ids);

/// Three edits, to be made in turn, that turn the scene of a map that was just opened into what a draft says.
std::array<Edit, 3> editsToward(const MapDraft& draft, const MapScene& map, const Scene& scene,
                                std::span<const Site> sites, LevelState& state);

} // namespace carom
