#pragma once

#include "spatial/box_tree.h"

#include <optional>

namespace carom {

/// A shortcut for small searches of a large BoxTree that never changes. It finds the same boxes, in the same
/// order.
class FeatureGrid {
public:
    static constexpr std::size_t mostFound = 96;
    using Found = std::array<Index, mostFound>;

    FeatureGrid() = default;
    /// It stays empty where a grid does not suit the boxes.
    FeatureGrid(const BoxTree& tree, std::span<const Box> boxes);

    /// Returns how many boxes meet `area`, or nothing if the tree must be asked.
    std::optional<std::size_t> find(const Box& area, Found& found) const;
    std::size_t bytes() const { return entries_.size() * sizeof(Entry) + starts_.size() * sizeof(Index); }

private:
    struct Entry {
        Box box;
        std::uint64_t key = 0; ///< Its place in the tree's order, and below that its index.
    };
    /// The first and last column and row.
    std::array<std::size_t, 4> cellsOf(const Box& box) const;

    Vec2 corner_;
    double perLength_ = 0;
    std::size_t columns_ = 0;
    std::size_t rows_ = 0;
    std::vector<Index> starts_; ///< By cell, row after row, and one more.
    std::vector<Entry> entries_;
};

} // namespace carom
