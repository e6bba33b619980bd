#pragma once

// Where Tiled puts a tile's image, and with that its shapes.

#include "formats/tiled/tileset_cache.h"

namespace carom::tiled {

/// From a tile's image to the bottom-left corner of a cell of this size.
Affine placedInCell(const Tile& tile, std::uint32_t gid, Vec2 cell);
/// A side that the object does not give is the tile's.
inline Vec2 boxSizeOf(const Object& object, const Tile& tile) {
    return {object.size.x != 0 ? object.size.x : tile.size.x,
            object.size.y != 0 ? object.size.y : tile.size.y};
}
/// From a tile's image to the layer of an object that shows it.
Affine placedAsObject(const Tile& tile, const Object& object);

} // namespace carom::tiled
