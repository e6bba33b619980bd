#pragma once

// Pictures that are drawn under the colliders.

#include "level/tile_map.h"

#include <QImage>

#include <memory>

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
};

/// What a map looks like. The lists go with the map's layers and entities.
struct MapArt {
    std::shared_ptr<const TileMap> map;
    std::vector<ArtLayer> layers{};
    std::vector<Sprite> sprites{};
    std::array<bool, 2> drawsBackwards{}; ///< By axis: the order in which cells are drawn.
    QColor background{};
};

/// Reads each image once, within the limits.
class ImageStore {
public:
    /// Premultiplied. An image that cannot be had is null, and gets a note.
    const QImage& load(const std::filesystem::path& path);
    /// Null unless it has been loaded.
    QImage find(const std::filesystem::path& path) const;
    /// Counts pixels that are made from the images. Returns false, with a note, once they are too many.
    bool hasRoomFor(QSize size);
    /// Those since it was last asked.
    std::vector<std::string> takeNotes();

private:
    std::map<std::filesystem::path, QImage> images_;
    std::vector<std::string> notes_;
    double pixels_ = 0;
};

} // namespace carom
