#pragma once

#include <carom/geometry.h>

#include <limits>

namespace carom {

inline constexpr Index noIndex = std::numeric_limits<Index>::max();

/// Where in a map a collider comes from: one part (a shape of an object or of a tile) and, on a tile layer,
/// the cell in which it is placed.
struct Site {
    /// An index into TileMap::parts, or noIndex for a shape that is not from the map.
    Index part = noIndex;
    Vec2 cell{}; ///< Column and row, on a tile layer.

    bool isInMap() const { return part != noIndex; }
    bool operator==(const Site&) const = default;
};

} // namespace carom
