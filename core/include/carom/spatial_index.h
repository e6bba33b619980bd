#pragma once

// Finds the pairs of shapes that are worth testing.

#include <carom/geometry.h>

#include <functional>
#include <memory>
#include <vector>

namespace carom {

enum class SpatialIndexKind {
    Fastest,    ///< Whichever method is fastest in this release.
    Quadtree,   ///< The textbook structure.
    BruteForce, ///< Tests every pair: the reference for the others.
};

/// A broad phase over boxes, each named by its index in the list that it was made from. Boxes include their
/// border. A box whose min exceeds its max overlaps nothing; any other must be finite.
class SpatialIndex {
public:
    /// Visitors return false to stop the search.
    using BoxVisitor = std::function<bool(Index)>;
    using PairVisitor = std::function<bool(Index, Index)>;

    virtual ~SpatialIndex() = default;

    virtual void move(Index index, const Box& box) = 0;
    virtual void forEachIn(const Box& area, const BoxVisitor& visit) const = 0;
    /// Visits each pair of boxes that meet once, the lower index first, in no set order.
    virtual void forEachPair(const PairVisitor& visit) const = 0;

private:
    // Only the library derives from it, so later releases can add functions.
    SpatialIndex() = default;
    SpatialIndex(const SpatialIndex&) = default;
    SpatialIndex& operator=(const SpatialIndex&) = default;
    friend class BoxTree;
    friend class BruteForce;
    friend class Quadtree;
};

std::unique_ptr<SpatialIndex> makeSpatialIndex(const std::vector<Box>& boxes,
                                               SpatialIndexKind kind = SpatialIndexKind::Fastest);

} // namespace carom
