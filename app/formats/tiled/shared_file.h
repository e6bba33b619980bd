#pragma once

// Tilesets and templates. A game's maps share them, so each is parsed once for all.

#include "formats/tiled/node.h"

#include <map>

namespace carom::tiled {

/// The elements of a tileset that describe its tiles, by the tiles' ids.
struct TileEntries {
    explicit TileEntries(const Node& tileset);

    std::map<double, const Node*> shaped; ///< Those that have collision shapes.
    std::map<double, std::vector<const Node*>> described;
};

/// It cannot be copied, since `tiles` points into `root`.
struct SharedFile {
    SharedFile(std::string text, const std::filesystem::path& path);
    SharedFile(const SharedFile&) = delete;
    SharedFile& operator=(const SharedFile&) = delete;

    std::string bytes;
    Node root;
    TileEntries tiles;
    std::vector<std::filesystem::path> images;
    std::vector<std::string> warnings;
};

/// Parses a file, unless the same bytes were lately parsed for the same path. Throws an Error that names the
/// file.
std::shared_ptr<const SharedFile> sharedFile(const std::string& bytes, const std::filesystem::path& path);

/// The last group of a tile's shapes, which in Tiled replaces any before it. Null if there is none.
const Node* shapesOf(const Node& tile);
/// Adds the images that a node and all within it name.
void addImages(const Node& node, std::vector<std::filesystem::path>& images);

} // namespace carom::tiled
