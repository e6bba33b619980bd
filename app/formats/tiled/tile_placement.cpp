#include "formats/tiled/tile_placement.h"

#include "text/text.h"

namespace carom::tiled {
namespace {

/// The transform from a tile's image to a box of `size` at the origin: a scaling, then the flips in `gid`
/// about the box's centre. It also sets `scale`, and swaps the sides of `size` for a diagonal flip.
Affine intoBox(const Tile& tile, std::uint32_t gid, Vec2& size, Vec2& scale) {
    scale = {size.x / tile.size.x, size.y / tile.size.y};
    if (equalIgnoringCase(tile.tileset->get("fillmode"), "preserve-aspect-fit"))
        scale.x = scale.y = std::min(scale.x, scale.y);
    Affine map = Affine::shift(tile.size * -0.5).then(Affine::scale(scale));
    if ((gid & 0x20000000U) != 0) {
        map = map.then({{0, 1}, {1, 0}});
        std::swap(size.x, size.y);
    }
    return map
        .then(Affine::scale({(gid & 0x80000000U) != 0 ? -1.0 : 1.0, (gid & 0x40000000U) != 0 ? -1.0 : 1.0}))
        .then(Affine::shift(size / 2));
}

/// Puts the point `anchor` of the tile's box, from (0, 0) to (1, 1), on the origin. A diagonal flip then
/// keeps the box's bottom-left corner where it is.
Affine placedTile(const Tile& tile, std::uint32_t gid, Vec2 size, Vec2 anchor) {
    const Vec2 bottomLeft{-anchor.x * size.x, (1 - anchor.y) * size.y};
    Vec2 scale;
    const Affine map = intoBox(tile, gid, size, scale);
    const Node* offset = tile.tileset->child("tileoffset");
    const Vec2 shift = offset ? Vec2{offset->number("x") * scale.x, offset->number("y") * scale.y} : Vec2{};
    return map.then(Affine::shift(shift + bottomLeft - Vec2{0, size.y}));
}

Vec2 anchorOf(const Node& tileset) {
    constexpr std::array names{"topleft", "top",        "topright", "left",       "center",
                               "right",   "bottomleft", "bottom",   "bottomright"};
    for (std::size_t i = 0; i < names.size(); ++i)
        if (const std::size_t row = i / 3; equalIgnoringCase(tileset.get("objectalignment"), names[i]))
            return Vec2{static_cast<double>(i % 3), static_cast<double>(row)} / 2;
    return {0, 1};
}

} // namespace

Affine placedInCell(const Tile& tile, std::uint32_t gid, Vec2 cell) {
    return placedTile(
        tile, gid, equalIgnoringCase(tile.tileset->get("tilerendersize"), "grid") ? cell : tile.size, {0, 1});
}

Affine placedAsObject(const Tile& tile, const Object& object) {
    return placedTile(tile, object.gid, boxSizeOf(object, tile), anchorOf(*tile.tileset)).then(object.place);
}

} // namespace carom::tiled
