#include "spatial/quadtree.h"

#include <utility>

namespace carom {
namespace {

constexpr std::size_t cellCapacity = 4;
constexpr int maxDepth = 20;

/// Whether `box` is strictly inside `cell`. Being strict means that boxes in sibling cells cannot even touch.
bool holds(const Box& cell, const Box& box) {
    return !isEmpty(box) && cell.min.x < box.min.x && box.max.x < cell.max.x && cell.min.y < box.min.y &&
           box.max.y < cell.max.y;
}

} // namespace

Quadtree::Quadtree(std::vector<Box> boxes) : boxes_(std::move(boxes)), homes_(boxes_.size()) {
    Box all = emptyBox;
    for (const Box& box : boxes_)
        all = merged(all, box);
    cells_.push_back({isEmpty(all) ? Box{} : grown(all, longerSide(all) / 64)});
    for (Index item = 0; item < boxes_.size(); ++item)
        insert(item, 0);
}

void Quadtree::move(Index index, const Box& box) {
    std::erase(cells_[homes_[index]].items, index);
    boxes_[index] = box;
    insert(index, 0);
}

void Quadtree::insert(Index item, Index cell) {
    if (const Index first = cells_[cell].firstChild)
        for (Index child = first; child < first + 4; ++child)
            if (holds(cells_[child].box, boxes_[item]))
                return insert(item, child);
    Cell& home = cells_[cell];
    home.items.push_back(item);
    homes_[item] = cell;
    if (home.firstChild == 0 && home.items.size() > cellCapacity && home.depth < maxDepth)
        divide(cell);
}

void Quadtree::divide(Index cell) {
    const Box box = cells_[cell].box;
    const int depth = cells_[cell].depth + 1;
    cells_[cell].firstChild = static_cast<Index>(cells_.size());
    for (const Vec2 corner : {box.min, Vec2{box.max.x, box.min.y}, Vec2{box.min.x, box.max.y}, box.max})
        cells_.push_back({boxAround(corner, centreOf(box)), depth});
    for (const Index item : std::exchange(cells_[cell].items, {}))
        insert(item, cell);
}

bool Quadtree::search(Index cell, const Box& area, const BoxVisitor& visit) const {
    for (const Index item : cells_[cell].items)
        if (overlaps(area, boxes_[item]) && !visit(item))
            return false;
    if (const Index first = cells_[cell].firstChild)
        for (Index child = first; child < first + 4; ++child)
            if (overlaps(area, cells_[child].box) && !search(child, area, visit))
                return false;
    return true;
}

void Quadtree::forEachIn(const Box& area, const BoxVisitor& visit) const {
    search(0, area, visit);
}

/// Calls `visit(near, firstOwn)` for each cell. `near` lists first the items of its ancestors that reach into
/// the cell and then, from the index `firstOwn` on, the cell's own items.
template <class Visit>
bool Quadtree::forEachGroup(Index cell, const std::vector<Index>& fromAbove, Visit& visit) const {
    const Cell& here = cells_[cell];
    std::vector<Index> near;
    for (const Index item : fromAbove)
        if (overlaps(boxes_[item], here.box))
            near.push_back(item);
    const std::size_t firstOwn = near.size();
    near.insert(near.end(), here.items.begin(), here.items.end());
    if (!visit(near, firstOwn))
        return false;
    if (const Index first = here.firstChild)
        for (Index child = first; child < first + 4; ++child)
            if (!forEachGroup(child, near, visit))
                return false;
    return true;
}

void Quadtree::forEachPair(const PairVisitor& visit) const {
    auto compare = [&](const std::vector<Index>& near, std::size_t firstOwn) {
        for (std::size_t i = firstOwn; i < near.size(); ++i)
            for (std::size_t j = 0; j < i; ++j)
                if (overlaps(boxes_[near[i]], boxes_[near[j]]) &&
                    !visit(std::min(near[i], near[j]), std::max(near[i], near[j])))
                    return false;
        return true;
    };
    forEachGroup(0, {}, compare);
}

std::uint64_t Quadtree::pairsCompared() const {
    std::uint64_t total = 0;
    auto count = [&](const std::vector<Index>& near, std::size_t firstOwn) {
        for (std::size_t i = firstOwn; i < near.size(); ++i)
            total += i;
        return true;
    };
    forEachGroup(0, {}, count);
    return total;
}

std::vector<Box> Quadtree::leaves() const {
    std::vector<Box> boxes;
    for (const Cell& cell : cells_)
        if (cell.firstChild == 0)
            boxes.push_back(cell.box);
    return boxes;
}

} // namespace carom
