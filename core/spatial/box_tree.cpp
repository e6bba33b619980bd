#include "spatial/box_tree.h"

#include "spatial/curve_order.h"

namespace carom {

BoxTree::BoxTree(const std::vector<Box>& boxes) : items_(curveOrder(boxes)), places_(boxes.size()) {
    levels_.emplace_back().reserve(boxes.size() + fanOut);
    for (const Index item : items_) {
        places_[item] = static_cast<Index>(levels_[0].size());
        levels_[0].push_back(boxes[item]);
    }
    for (;;) {
        const std::size_t runs = std::max<std::size_t>((levels_.back().size() + fanOut - 1) / fanOut, 1);
        levels_.back().resize(runs * fanOut, emptyBox);
        if (runs == 1)
            return;
        std::vector<Box> parents(runs);
        for (std::size_t parent = 0; parent < parents.size(); ++parent)
            parents[parent] = boxOfRun(levels_.size() - 1, parent);
        levels_.push_back(std::move(parents));
    }
}

Box BoxTree::boxOfRun(std::size_t level, std::size_t parent) const {
    Box all = emptyBox;
    for (std::size_t i = parent * fanOut; i < (parent + 1) * fanOut; ++i)
        all = merged(all, levels_[level][i]);
    return all;
}

void BoxTree::move(Index index, const Box& box) {
    std::size_t place = places_[index];
    levels_[0][place] = box;
    if (++movesSinceSort_ > items_.size()) {
        std::vector<Box> boxes(items_.size());
        for (std::size_t i = 0; i < items_.size(); ++i)
            boxes[items_[i]] = levels_[0][i];
        *this = BoxTree(boxes);
        return;
    }
    for (std::size_t level = 1; level < levels_.size(); ++level) {
        place /= fanOut;
        const Box fitted = boxOfRun(level - 1, place);
        if (fitted == levels_[level][place])
            break;
        levels_[level][place] = fitted;
    }
}

bool BoxTree::pairRuns(std::size_t level, std::size_t first, std::size_t second,
                       const PairVisitor& visit) const {
    const Box* own = &levels_[level][first * fanOut];
    const Box* other = &levels_[level][second * fanOut];
    unsigned near = first == second ? (1U << fanOut) - 1 : meetingMask(own, levels_[level + 1][second]);
    for (; near != 0; near &= near - 1) {
        const auto place = static_cast<unsigned>(std::countr_zero(near));
        unsigned meeting = meetingMask(other, own[place]);
        // Within one run, a parent also pairs with itself, and a box does not.
        if (first == second)
            meeting &= ~0U << (place + (level == 0 ? 1 : 0));
        for (; meeting != 0; meeting &= meeting - 1) {
            const std::size_t i = first * fanOut + place;
            const std::size_t j = second * fanOut + static_cast<std::size_t>(std::countr_zero(meeting));
            if (!(level > 0 ? pairRuns(level - 1, i, j, visit)
                            : visit(std::min(items_[i], items_[j]), std::max(items_[i], items_[j]))))
                return false;
        }
    }
    return true;
}

void BoxTree::forEachPair(const PairVisitor& visit) const {
    if (!levels_.empty())
        pairRuns(levels_.size() - 1, 0, 0, visit);
}

} // namespace carom
