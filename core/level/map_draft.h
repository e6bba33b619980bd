#pragma once

// A draft is a snapshot of all that the editor can change of a map, keyed by names that survive a save in
// Tiled. Edits are carried over to a map that has changed on disk, or through a crash, by a three-way merge
// of drafts.

#include "level/map_changes.h"
#include "level/map_scene.h"

namespace carom {

/// An object of the map, or a ball.
struct DraftObject {
    Shape shape; ///< For a tile object, the first of its shapes. `shape.id` is the object's id in the file.
    bool isInFile = true; ///< If false, the object is unsaved, and its id means nothing to the file.
    Labels labels{};      ///< The object's own class and properties.
    /// Its labels merged with its template's, for use if the map no longer has the original to copy.
    Labels wholeLabels{};
    std::vector<Vec2> frame{}; ///< The corners of a tile object's picture.
    std::string original{};    ///< The id of the object that this one is a copy of, if any.
};

struct MapDraft {
    Settings settings{};
    std::vector<DraftObject> objects{};
    /// The cells' shapes that have a colour, or anything else that a map cannot hold.
    std::vector<Shape> cells{};
    /// Tiles' collision shapes, in the coordinates of the tile's image, by the keys that tileShapeKeys()
    /// gives.
    std::map<std::string, Geometry> tileShapes{};
};

/// A stable key for each of TileMap::sources, such as "ground:17/2" for shape 2 of tile 17 in the tileset
/// "ground". Empty for a source that is not a tile's shape.
std::vector<std::string> tileShapeKeys(const TileMap& map);
/// The world positions of the corners of a tile object's image.
std::vector<Vec2> frameOf(const TileMap& map, Index part, const MovedObjects& moved = {});

/// The draft of a map as its files have it, without edits.
MapDraft draftOf(const TileMap& map);
/// The draft of a map with every edit. `level` must be made from `scene`, and `ids` are from the last save.
MapDraft draftOf(const Level& level, const Scene& scene, const SavedIds& ids);

/// Three edits, to be made in turn, that turn the scene of a map that was just opened into what a draft says.
std::array<Edit, 3> editsToward(const MapDraft& draft, const MapScene& map, const Scene& scene,
                                std::span<const Site> sites, LevelState& state);

} // namespace carom
