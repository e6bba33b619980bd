#pragma once

// Pictures that are drawn under the colliders.

#include "level/tile_map.h"

#include <QImage>
#include <QPainter>

#include <functional>
#include <memory>

class QImageReader;

namespace carom {

/// A tile's picture, as one entity shows it.
struct Sprite {
    QImage image{};     ///< Tinted and premultiplied. Null if it is missing.
    double opacity = 1; ///< Its object's own.
    /// For a tile in a cell: how that cell looks, then at half the size, and so on down to one pixel.
    std::vector<QImage> reductions{};
};

struct ArtLayer {
    double opacity = 1;            ///< With its groups'. 0 if it is hidden.
    QImage image{};                ///< Of an image layer.
    std::array<bool, 2> repeats{}; ///< By axis.
    std::vector<Index> objects{};  ///< The entities of its tile objects, from back to front.
    bool fitsCells = true;         ///< Each of its tiles fills exactly its cell, pixel for pixel.
    Box reach = emptyBox;          ///< Around its tiles' images, from the bottom-left corner of their cells.
    std::size_t placements = 0;    ///< Of tiles in its cells.
    QPainter::CompositionMode blend = QPainter::CompositionMode_SourceOver;
};

/// What a map looks like. The lists go with the map's layers and entities.
struct MapArt {
    std::shared_ptr<const TileMap> map;
    std::vector<ArtLayer> layers{};
    std::vector<Sprite> sprites{};
    std::array<bool, 2> drawsBackwards{}; ///< By axis: the order in which cells are drawn.
    QColor background{};
};

/// Throws an Error if one image of this size is past the limit.
void requireDrawableSize(Vec2 size);

/// Reads each image once, within the limits.
class ImageStore {
public:
    /// Premultiplied. An image that cannot be had is null, and gets a note.
    const QImage& load(const std::filesystem::path& path);
    /// The same for a file that is no image, but can be drawn. `draw` may throw an Error, and may load
    /// others.
    const QImage& load(const std::filesystem::path& path, const std::function<QImage()>& draw);
    /// The same for the bytes of an image file, which are not remembered. A note begins with `name`.
    QImage decode(const QByteArray& bytes, const std::string& name);
    void noteNotDrawn(const std::string& name, const std::string& cause);
    /// Null unless it has been loaded.
    QImage find(const std::filesystem::path& path) const;
    /// Counts pixels that are made from the images. Returns false, with a note, once they are too many.
    bool hasRoomFor(QSize size);
    /// Those since it was last asked.
    std::vector<std::string> takeNotes();

private:
    QImage read(QImageReader& reader);

    std::map<std::filesystem::path, QImage> images_;
    std::vector<std::string> notes_;
    double pixels_ = 0;
};

} // namespace carom
