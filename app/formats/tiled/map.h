#pragma once

#include "formats/tiled/tileset_cache.h"
#include "level/tile_map.h"

namespace carom::tiled {

/// A map as it was read: its model, and where in the files each part of that is from. It is never copied,
/// since it is full of pointers into itself.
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
    std::map<std::filesystem::path, std::string> bytes; ///< Of the map, its tilesets, templates and project.
    TileMap model;
    // These go with the model's lists of the same names.
    std::vector<std::vector<const Node*>> layers; ///< Each with the groups around it after it.
    std::vector<Object> sources;
    std::vector<EntityOrigin> entities;
};

inline std::shared_ptr<const TileMap> modelOf(const std::shared_ptr<const Map>& map) {
    return {map, &map->model};
}

} // namespace carom::tiled
