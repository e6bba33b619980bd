#pragma once

// Which of a level's contacts are worth a look, and what causes them.

#include <carom/contacts.h>

#include <limits>
#include <span>

namespace carom {

struct FindingFilter {
    std::vector<std::string> layers{}; ///< If not empty, only shapes on these count.
    std::vector<std::string> excludedLayers{};
    bool sameLayer = false; ///< Only pairs within one layer count.
    double minDepth = 0;    ///< These two apply to overlaps.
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
    std::vector<std::size_t> contacts{}; ///< Places in the list that was grouped.
};

/// Between two tiles, the blame goes to the one with more findings for each of its shapes in the scene.
/// Touches, and pairs without a tile, are in no group. The largest group comes first.
std::vector<TileGroup> groupByTile(const Scene& scene, std::span<const Contact> contacts);

} // namespace carom
