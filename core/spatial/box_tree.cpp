#include "spatial/box_tree.h"

#include "machine/prefetch.h"
#include "spatial/curve_order.h"

namespace carom {

BoxTree::BoxTree(std::span<const Box> boxes) : items_(curveOrder(boxes)) {
    std::vector<BoxRun>& leaves = levels_.emplace_back();
    leaves.reserve(runsFor(boxes.size()));
    for (std::size_t place = 0; place < items_.size(); ++place) {
        prefetch(boxes[items_[std::min(place + 24, items_.size() - 1)]]);
        (place % fanOut == 0 ? leaves.emplace_back() : leaves.back())
            .set(place % fanOut, boxes[items_[place]]);
    }
    leaves.resize(runsFor(boxes.size()));
    while (levels_.back().size() > 1) {
        std::vector<BoxRun> parents(runsFor(levels_.back().size()));
        for (std::size_t run = 0; run < levels_.back().size(); ++run)
            parents[run / fanOut].set(run % fanOut, levels_.back()[run].around());
        levels_.push_back(std::move(parents));
    }
}

void BoxTree::findPlaces() {
    // Only renumber() makes places vacant, and it leaves `places_` complete.
    if (!places_.empty() || (!items_.empty() && items_[0] == vacant))
        return;
    places_.resize(items_.size());
    for (Index place = 0; place < items_.size(); ++place)
        places_[items_[place]] = place;
}

std::optional<std::size_t> BoxTree::collect(const Box& area, FewPlaces& found) const {
    if (levels_.empty() || isEmpty(area))
        return 0;
    return descend(levels_, items_.data(), area, found);
}

void BoxTree::move(Index index, const Box& box) {
    findPlaces();
    if (places_[index] == vacant)
        addPlaceFor(index);
    put(places_[index], box);
    if (++movesSinceSort_ <= places_.size())
        return;
    std::vector<Box> boxes(places_.size(), emptyBox);
    for (std::size_t place = 0; place < items_.size(); ++place)
        if (items_[place] != vacant)
            boxes[items_[place]] = levels_[0][place / fanOut].at(place % fanOut);
    *this = BoxTree(boxes);
}

void BoxTree::renumber(std::span<const Index> indices, std::size_t count) {
    findPlaces();
    assert(indices.size() == places_.size());
    std::vector<Index> places(count, vacant);
    for (std::size_t index = 0; index < indices.size(); ++index)
        if (indices[index] < count) {
            places[indices[index]] = places_[index];
        } else if (places_[index] != vacant) {
            put(places_[index], emptyBox);
            items_[places_[index]] = vacant;
        }
    places_ = std::move(places);
    for (Index& item : items_)
        item = item == vacant ? vacant : indices[item];
}

void BoxTree::addPlaceFor(Index index) {
    places_[index] = static_cast<Index>(items_.size());
    items_.push_back(index);
    if (levels_.empty())
        levels_.emplace_back();
    levels_[0].resize(runsFor(items_.size()));
    for (std::size_t level = 1; levels_[level - 1].size() > 1; ++level) {
        if (level == levels_.size()) {
            levels_.emplace_back(1);
            levels_[level][0].set(0, levels_[level - 1][0].around());
        }
        levels_[level].resize(runsFor(levels_[level - 1].size()));
    }
}

/// Sets a box, and fits its parents to it.
void BoxTree::put(std::size_t place, const Box& box) {
    levels_[0][place / fanOut].set(place % fanOut, box);
    for (std::size_t level = 1; level < levels_.size(); ++level) {
        place /= fanOut;
        const Box fitted = levels_[level - 1][place].around();
        BoxRun& parents = levels_[level][place / fanOut];
        if (fitted == parents.at(place % fanOut))
            break;
        parents.set(place % fanOut, fitted);
    }
}

bool BoxTree::pairRuns(std::size_t level, std::size_t first, std::size_t second,
                       const PairVisitor& visit) const {
    constexpr std::uint64_t withLater = 0x0080c0e0f0f8fcfe;
    constexpr std::uint64_t withItself = 0x8040201008040201;
    std::uint64_t meeting = levels_[level][first].meeting(levels_[level][second]);
    // Within one run, a parent also pairs with itself, and a box does not.
    if (first == second)
        meeting &= level > 0 ? withLater | withItself : withLater;
    for (; meeting != 0; meeting &= meeting - 1) {
        const auto bit = static_cast<std::size_t>(std::countr_zero(meeting));
        const std::size_t i = first * fanOut + bit / fanOut;
        const std::size_t j = second * fanOut + bit % fanOut;
        if (!(level > 0 ? pairRuns(level - 1, i, j, visit)
                        : visit(std::min(items_[i], items_[j]), std::max(items_[i], items_[j]))))
            return false;
    }
    return true;
}

void BoxTree::forEachPair(const PairVisitor& visit) const {
    if (!levels_.empty())
        pairRuns(levels_.size() - 1, 0, 0, visit);
}

} // namespace carom
