#include "geometry/hierarchy.h"

#include "geometry/outline.h"

namespace carom {

Hierarchy::Hierarchy(std::span<const Box> boxes) {
    assert(!boxes.empty());
    std::vector<Node> leaves;
    leaves.reserve(boxes.size());
    for (const Box& box : boxes)
        leaves.push_back({box, 0, static_cast<Index>(leaves.size())});
    nodes_.reserve(2 * boxes.size());
    build(leaves);
}

void Hierarchy::build(std::span<Node> leaves) {
    if (leaves.size() == 1)
        return nodes_.push_back(leaves[0]);
    const std::size_t self = nodes_.size();
    Box all = emptyBox;
    Box centres = emptyBox;
    for (const Node& leaf : leaves) {
        all = merged(all, leaf.box);
        centres = merged(centres, boxAround(centreOf(leaf.box), 0));
    }
    nodes_.push_back({all});
    const int axis = sizeOf(centres).x >= sizeOf(centres).y ? 0 : 1;
    const std::size_t half = leaves.size() / 2;
    std::nth_element(leaves.begin(), leaves.begin() + static_cast<std::ptrdiff_t>(half), leaves.end(),
                     [axis](const Node& p, const Node& q) {
                         return std::pair(along(centreOf(p.box), axis), p.part) <
                                std::pair(along(centreOf(q.box), axis), q.part);
                     });
    build(leaves.first(half));
    nodes_[self].secondChild = static_cast<Index>(nodes_.size() - self);
    build(leaves.subspan(half));
}

Hierarchy edgeHierarchy(std::span<const Vec2> points, bool closed) {
    std::vector<Box> boxes;
    boxes.reserve(points.size());
    forEachEdge(points, closed, [&](Vec2 from, Vec2 to) { boxes.push_back(boxAround(from, to)); });
    return Hierarchy(boxes);
}

} // namespace carom
