#pragma once

// Art: the pictures that are drawn under the colliders, such as a map's tiles and image layers.

#include "level/tile_map.h"

#include <QImage>
#include <QPainter>

#include <functional>
#include <memory>

class QImageReader;

namespace carom {

/// A tile's picture, as one entity of the map (a tile in a layer's cells, or a tile object) shows it.
struct Sprite {
    QImage image{};     ///< Tinted and premultiplied. Null if the picture is missing.
    double opacity = 1; ///< The tile object's own opacity, from 0 to 1.
    /// For a tile in a cell: mipmaps of that cell, each half the size of the one before, down to one pixel.
    std::vector<QImage> reductions{};
};

struct ArtLayer {
    /// From 0 to 1, multiplied by that of the groups around the layer. 0 if it is hidden.
    double opacity = 1;
    QImage image{};                ///< Null unless this is an image layer.
    std::array<bool, 2> repeats{}; ///< Whether `image` repeats along x and along y.
    std::vector<Index> objects{};  ///< The entities of the layer's tile objects, from back to front.
    bool fitsCells = true;         ///< Whether each tile exactly fills its cell, pixel for pixel.
    /// The bounds of the layer's tile images, in pixels from the bottom-left corner of a tile's cell.
    Box reach = emptyBox;
    std::size_t placements = 0; ///< The number of cells that hold a tile.
    QPainter::CompositionMode blend = QPainter::CompositionMode_SourceOver;
};

/// What a map looks like. `layers` and `sprites` have the indices of the map's layers and entities.
struct MapArt {
    std::shared_ptr<const TileMap> map;
    std::vector<ArtLayer> layers{};
    std::vector<Sprite> sprites{};
    /// Whether cells are drawn from right to left, and from bottom to top.
    std::array<bool, 2> drawsBackwards{};
    QColor background{};
};

/// Throws an Error if an image of this size would have more than limits::imagePixels.
void requireDrawableSize(Vec2 size);

/// A cache of images by their paths. It keeps to the limits on pixels, and collects notes for the user on the
/// images that cannot be drawn.
class ImageStore {
public:
    /// Returns a file's image, premultiplied. One that cannot be read is null, and gets a note.
    const QImage& load(const std::filesystem::path& path);
    /// Returns the image that `draw` makes of a file that is not itself an image, and caches it under `path`.
    /// `draw` may load other images. If it throws an Error, the image is null and gets a note.
    const QImage& load(const std::filesystem::path& path, const std::function<QImage()>& draw);
    /// Decodes the bytes of an image file, without caching. On failure the image is null, and gets a note
    /// that begins with `name`.
    QImage decode(const QByteArray& bytes, const std::string& name);
    void noteNotDrawn(const std::string& name, const std::string& cause);
    /// Returns the cached image, or a null one if `path` has not been loaded.
    QImage find(const std::filesystem::path& path) const;
    /// Counts an image of this size against limits::artPixels. Returns false, with a note, once the total is
    /// past that.
    bool hasRoomFor(QSize size);
    /// Returns the notes that were made since the last call.
    std::vector<std::string> takeNotes();

private:
    QImage read(QImageReader& reader);

    std::map<std::filesystem::path, QImage> images_;
    std::vector<std::string> notes_;
    double pixels_ = 0;
};

} // namespace carom
