#pragma once

#include "spatial/box_run.h"

#include <carom/spatial_index.h>

#include <bit>

namespace carom {

/// A packed tree of bounding boxes. The boxes are sorted along a space-filling curve, and each run of
/// eight gets a parent, level upon level. A move widens or narrows the parents; after many moves the
/// tree is sorted anew.
class BoxTree final : public SpatialIndex {
public:
    BoxTree() = default;
    explicit BoxTree(std::span<const Box> boxes);

    void move(Index index, const Box& box) override;
    void forEachIn(const Box& area, const BoxVisitor& visit) const override { search(area, visit); }
    void forEachPair(const PairVisitor& visit) const override;

    /// Gives box i the index `indices[i]` of `count`, or drops it if that is out of range. The other indices
    /// are new: their boxes are empty, and take a place after all others at their first move.
    void renumber(std::span<const Index> indices, std::size_t count);

    /// forEachIn() without the cost of a std::function. Returns false if `visit` stopped it.
    template <class Visit>
    bool search(const Box& area, const Visit& visit) const {
        return levels_.empty() || isEmpty(area) || searchRun(levels_.size() - 1, 0, area, visit);
    }

    std::size_t bytes() const { return items_.size() * (sizeof(Box) * 8 / 7 + 2 * sizeof(Index)); }

private:
    static constexpr std::size_t fanOut = BoxRun::size;
    /// The box in a place whose own was dropped, and the place of a new box.
    static constexpr Index vacant = std::numeric_limits<Index>::max();

    static std::size_t runsFor(std::size_t count) {
        return std::max<std::size_t>((count + fanOut - 1) / fanOut, 1);
    }

    void findPlaces();
    void addPlaceFor(Index index);
    void put(std::size_t place, const Box& box);

    template <class Visit>
    bool searchRun(std::size_t level, std::size_t parent, const Box& area, const Visit& visit) const {
        for (unsigned meeting = levels_[level][parent].meeting(area); meeting != 0; meeting &= meeting - 1) {
            const std::size_t i = parent * fanOut + static_cast<std::size_t>(std::countr_zero(meeting));
            if (!(level == 0 ? visit(items_[i]) : searchRun(level - 1, i, area, visit)))
                return false;
        }
        return true;
    }

    bool pairRuns(std::size_t level, std::size_t first, std::size_t second, const PairVisitor& visit) const;

    std::vector<std::vector<BoxRun>> levels_; ///< The sorted boxes first; the last level is one run.
    std::vector<Index> items_;                ///< Which box is in each place of level 0.
    std::vector<Index> places_;               ///< The inverse, made at the first move.
    std::size_t movesSinceSort_ = 0;
};

} // namespace carom
