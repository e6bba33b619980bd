#pragma once

// Which of a level's contacts are worth a look, and what causes them.

#include <carom/contacts.h>

#include <limits>
#include <span>

namespace carom {

struct FindingFilter {
    std::vector<std::string> layers{}; ///< If not empty, only shapes on these layers count.
    std::vector<std::string> excludedLayers{};
    bool sameLayer = false; ///< Only pairs within one layer count.
    /// Overlaps that are shallower than `minDepth` or deeper than `maxDepth` do not count. Both are lengths.
    double minDepth = 0;
    double maxDepth = std::numeric_limits<double>::infinity();

    bool operator==(const FindingFilter&) const = default;
    bool passes(const Shape& shape) const;
    bool passes(const Shape& a, const Shape& b) const;
    bool passesDepth(double depth) const { return depth >= minDepth && depth <= maxDepth; }
    bool passes(const Scene& scene, const Contact& contact) const;
};

/// Overlaps or gaps that come with each placement of one tile.
struct TileGroup {
    std::string_view tile;
    Relation relation = Relation::Apart;
    std::vector<std::size_t> contacts{}; ///< Indices into the list given to groupByTile().
};

/// Groups overlaps and gaps by the tile to blame and by relation, the largest group first. Of two tiles, the
/// one with more findings per shape in the scene is blamed. Touches, and pairs without a tile, are in no
/// group.
std::vector<TileGroup> groupByTile(const Scene& scene, std::span<const Contact> contacts);

} // namespace carom
