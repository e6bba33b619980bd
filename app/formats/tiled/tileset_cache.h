#pragma once

// What a map refers to: tilesets and templates, each read once.

#include "formats/tiled/images.h"
#include "formats/tiled/shared_file.h"
#include "formats/tiled/tiled.h"
#include "geometry/affine.h"

namespace carom::tiled {

/// An object with its template's values filled in.
struct Object {
    const Node* node = nullptr;
    const Node* base = nullptr; ///< Its template's object, or else `node`.
    std::string id;
    std::string name;
    /// The transform from the object's own coordinates to its layer: its rotation, then its position.
    Affine place;
    double rotation = 0; ///< Degrees clockwise.
    /// The element that gives the kind of shape, such as "ellipse"; empty for a rectangle or a tile.
    std::string marker;
    Vec2 size;
    std::uint32_t gid = 0;
    const Node* gidOwner = nullptr;  ///< The map or template whose tilesets the gid refers to.
    std::optional<Geometry> outline; ///< Absent for text and for tiles.
    Affine stretch; ///< For an ellipse, whose `outline` is the unit circle, the transform to its true shape.
    bool crossesItself = false;
    /// How far the outline may be off along the layer's x and y, because the file rounds numbers.
    Vec2 rounding;
};

/// How far a point can be off along x and y after `map`, if it was off by `rounding` before.
Vec2 roundingAfter(const Affine& map, Vec2 rounding);

struct Tile {
    std::string label; ///< Such as "ground:17".
    Vec2 size;
    std::vector<Object> shapes;
    const Node* tileset = nullptr;
    std::uint32_t id = 0;
    std::vector<const Node*> nodes{}; ///< The tileset's elements that describe this tile. There may be none.
};

class TilesetCache {
public:
    Object objectOf(const Node& node, const Node& map);
    /// The tile for `gid` in the tilesets of `owner`, a map or a template. Null for an empty cell, and for a
    /// tile that is built into Tiled. If no tileset has the gid, the Error points at `user`.
    const Tile* tileOf(std::uint32_t gid, const Node& owner, const Node& user);
    /// Reads all of a map's tilesets, so that a missing one is refused even if no tile of it is placed.
    void readTilesets(const Node& owner) { tilesetsOf(owner); }

    MapFiles filesOf(const Node& map) const;
    /// The tilesets and templates, as they were read.
    std::map<std::filesystem::path, std::string>& bytes() { return bytes_; }
    /// Warnings about the mistakes that were tolerated in the map and in the files that it uses.
    std::vector<std::string> warningsOf(const Node& map) const;

private:
    struct Tileset {
        const Node* node = nullptr; ///< Null for one that is built into Tiled.
        std::shared_ptr<const TileEntries> entries{};
        std::map<std::uint32_t, Tile> tiles{}; ///< The tiles that have been placed so far, by id.
        std::uint32_t count = 0;               ///< The number of tiles in the set; 0 if not known.
    };

    const Node& external(const Node& referrer, const std::string& source, std::string_view kind);
    const std::map<std::uint32_t, Tileset*>& tilesetsOf(const Node& owner);
    Tileset& tilesetOf(const Node& reference);
    Tile readTile(const Node& tile, const Node& tileset);
    Tile readBareTile(std::uint32_t id, const Tileset& set);

    std::map<std::filesystem::path, std::shared_ptr<const SharedFile>> files_;
    std::map<std::filesystem::path, std::string> bytes_;
    ImageSizes imageSizes_;
    std::map<const Node*, Tileset> tilesets_;
    /// For each map or template, its tilesets by first gid.
    std::map<const Node*, std::map<std::uint32_t, Tileset*>> owners_;
    std::vector<std::filesystem::path> measuredImages_; ///< The image files that gave a tile its size.
    /// The warning for the first tile that is past the end of its tileset.
    std::optional<std::string> lostTile_;
    /// The warning for the first tile whose shapes are given more than once.
    std::optional<std::string> repeatedTile_;
};

} // namespace carom::tiled
