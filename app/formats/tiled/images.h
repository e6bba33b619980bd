#pragma once

// The images that tilesets, tiles and image layers have: a file, another map, or bytes in the element itself.

#include "formats/tiled/node.h"

#include <QByteArray>

#include <map>

namespace carom::tiled {

/// The file that a tileset, a tile or an image layer names. Empty if it names none.
std::string imageOf(const Node& owner);
/// Whether a tileset, a tile or an image layer has an image, either in a file or embedded.
bool hasImage(const Node& owner);
/// The bytes of an image file that the element holds in place of a name.
QByteArray embeddedImageOf(const Node& owner);
/// Whether an image's file name has the extension of a map. Tiled draws such a map, and uses that picture as
/// the image.
bool isNamedLikeMap(const std::filesystem::path& image);

/// Measures images without decoding them, each file once.
class ImageSizes {
public:
    /// The size in pixels of the image of a tileset, a tile or an image layer. Empty if it has no image, or
    /// that cannot be read.
    std::optional<Vec2> sizeOf(const Node& owner);
    /// What Tiled's picture of a map covers: its cells wherever a tile layer's offset moves them, and its
    /// image layers. The corners are whole numbers.
    Box pictureAreaOf(const Node& map);

private:
    std::optional<Vec2> sizeOfMap(const std::filesystem::path& path);

    std::map<std::filesystem::path, std::optional<Vec2>> known_;
    std::size_t depth_ = 0; ///< How deep the map being measured is nested as an image in other maps.
};

} // namespace carom::tiled
