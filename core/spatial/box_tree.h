#pragma once

#include "spatial/box_run.h"

#include <carom/spatial_index.h>

#include <bit>

namespace carom {

/// A packed bounding volume hierarchy. The boxes are sorted along a space-filling curve, and each run of
/// eight gets a parent box, level upon level. Moving a box refits its ancestors. After more moves than there
/// are boxes, the tree is rebuilt.
class BoxTree final : public SpatialIndex {
public:
    BoxTree() = default;
    explicit BoxTree(std::span<const Box> boxes);

    void move(Index index, const Box& box) override;
    void forEachIn(const Box& area, const BoxVisitor& visit) const override { search(area, visit); }
    void forEachPair(const PairVisitor& visit) const override;

    /// Changes the number of boxes to `count`. Box i gets the index `indices[i]`, or is dropped if that is
    /// not below `count`. Indices that no box gets are new: their boxes are empty, and are appended to the
    /// leaves at their first move().
    void renumber(std::span<const Index> indices, std::size_t count);

    /// forEachIn() without the cost of a std::function. Returns false if `visit` stopped it.
    template <class Visit>
    bool search(const Box& area, const Visit& visit) const {
        return levels_.empty() || isEmpty(area) || searchRun(levels_.size() - 1, 0, area, visit);
    }

    /// Lists what search() would visit, in the same order, and returns how many. It goes down one level at a
    /// time, so the loads from memory overlap. Returns nothing if the search is too large for `found`.
    std::optional<std::size_t> collect(const Box& area, FewPlaces& found) const;

    std::size_t bytes() const { return items_.size() * (sizeof(Box) * 8 / 7 + 2 * sizeof(Index)); }

private:
    static constexpr std::size_t fanOut = BoxRun::size;
    /// In `items_`, marks a leaf whose box was dropped. In `places_`, marks a new box that has no leaf yet.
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
    std::vector<Index> places_; ///< Each box's place in level 0. Built at the first move() or renumber().
    std::size_t movesSinceSort_ = 0;
};

} // namespace carom
