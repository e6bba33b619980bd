#pragma once

// Where Tiled puts a tile's image, and with that its shapes.

#include "formats/tiled/tileset_cache.h"

namespace carom::tiled {

/// The transform from a tile's image to coordinates relative to the bottom-left corner of a cell of the size
/// `cell`. It applies the flips in `gid`.
Affine placedInCell(const Tile& tile, std::uint32_t gid, Vec2 cell);
/// The size of a tile object's box. A width or height that the object does not give is the tile's.
inline Vec2 boxSizeOf(const Object& object, const Tile& tile) {
    return {object.size.x != 0 ? object.size.x : tile.size.x,
            object.size.y != 0 ? object.size.y : tile.size.y};
}
/// The transform from a tile's image to the coordinates of the layer of an object that shows the tile.
Affine placedAsObject(const Tile& tile, const Object& object);

} // namespace carom::tiled
