#pragma once

#include "formats/tiled/tileset_cache.h"
#include "level/tile_map.h"

namespace carom::tiled {

/// A Tiled map as it was read: its format-independent `model`, and the element of the files that each part of
/// the model came from. It cannot be copied, since it is full of pointers into itself.
struct Map {
    struct EntityOrigin {
        std::optional<Object> object{}; ///< Absent for a cell.
        const Tile* tile = nullptr;
    };

    Map() = default;
    Map(const Map&) = delete;
    Map& operator=(const Map&) = delete;

    Node root;
    TilesetCache tilesets;
    /// The contents of the map, its tilesets, its templates and its project.
    std::map<std::filesystem::path, std::string> bytes;
    TileMap model;
    // Each of these three lists is parallel to the list of the same name in `model`.
    std::vector<std::vector<const Node*>> layers; ///< Each layer's node, followed by the groups around it.
    std::vector<Object> sources;
    std::vector<EntityOrigin> entities;
};

inline std::shared_ptr<const TileMap> modelOf(const std::shared_ptr<const Map>& map) {
    return {map, &map->model};
}

} // namespace carom::tiled
