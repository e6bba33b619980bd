#pragma once

#include "geometry/basics.h"

#include <carom/spatial_index.h>

namespace carom {

/// The textbook quadtree. Each box is stored in the smallest cell that contains all of it. A box that moves
/// outside the root cell is stored in the root.
class Quadtree final : public SpatialIndex {
public:
    explicit Quadtree(std::vector<Box> boxes);

    void move(Index index, const Box& box) override;
    void forEachIn(const Box& area, const BoxVisitor& visit) const override;
    void forEachPair(const PairVisitor& visit) const override;

    /// The cells that are not divided further.
    std::vector<Box> leaves() const;
    /// How many pairs of boxes forEachPair() compares.
    std::uint64_t pairsCompared() const;

private:
    struct Cell {
        Box box;
        int depth = 0;
        Index firstChild = 0; ///< The first of four consecutive cells in `cells_`; 0 for a leaf.
        std::vector<Index> items{};
    };

    void insert(Index item, Index cell);
    void divide(Index cell);
    bool search(Index cell, const Box& area, const BoxVisitor& visit) const;
    template <class Visit>
    bool forEachGroup(Index cell, const std::vector<Index>& fromAbove, Visit& visit) const;

    std::vector<Box> boxes_;
    std::vector<Index> homes_;
    std::vector<Cell> cells_;
};

} // namespace carom
