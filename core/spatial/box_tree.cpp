#include "spatial/box_tree.h"

#include "machine/prefetch.h"
#include "spatial/curve_order.h"

namespace carom {

BoxTree::BoxTree(std::span<const Box> boxes) : items_(curveOrder(boxes)) {
    const auto runsFor = [](std::size_t count) {
        return std::max<std::size_t>((count + fanOut - 1) / fanOut, 1);
    };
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

void BoxTree::move(Index index, const Box& box) {
    if (places_.empty()) {
        places_.resize(items_.size());
        for (Index place = 0; place < items_.size(); ++place)
            places_[items_[place]] = place;
    }
    std::size_t place = places_[index];
    levels_[0][place / fanOut].set(place % fanOut, box);
    if (++movesSinceSort_ > items_.size()) {
        std::vector<Box> boxes(items_.size());
        for (std::size_t i = 0; i < items_.size(); ++i)
            boxes[items_[i]] = levels_[0][i / fanOut].at(i % fanOut);
        *this = BoxTree(boxes);
        return;
    }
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
