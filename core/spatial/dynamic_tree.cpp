// Insertion, removal and moves in the DynamicTree. The slab test of its searches is in
// dynamic_tree_search.cpp.

#include "spatial/dynamic_tree.h"

namespace carom {
namespace {

using FloatBox = std::array<float, 4>;

constexpr float endlessFloat = std::numeric_limits<float>::infinity();
constexpr FloatBox noSides{endlessFloat, endlessFloat, -endlessFloat, -endlessFloat};

FloatBox joinedSides(const FloatBox& a, const FloatBox& b) {
    return {std::min(a[0], b[0]), std::min(a[1], b[1]), std::max(a[2], b[2]), std::max(a[3], b[3])};
}

bool sidesContain(const FloatBox& outer, const FloatBox& inner) {
    return std::max({outer[0] - inner[0], outer[1] - inner[1], inner[2] - outer[2], inner[3] - outer[3]}) <=
           0;
}

float halfPerimeter(const FloatBox& box) {
    return (box[2] - box[0]) + (box[3] - box[1]);
}

/// The cost of a box: its area, plus a small term for its perimeter, so that boxes without area differ too.
float bulkOf(const FloatBox& box) {
    return (box[2] - box[0]) * (box[3] - box[1]) + halfPerimeter(box) * halfPerimeter(box) / 256;
}

/// Reduces 16 values to one with `pick`, pairwise, in an order that the compiler can vectorise four at a
/// time.
template <class Pick>
float foldedLanes(const std::array<float, 16>& lanes, const Pick& pick) {
    std::array<float, 4> four{};
    for (std::size_t i = 0; i < 4; ++i)
        four[i] = pick(pick(lanes[i], lanes[i + 4]), pick(lanes[i + 8], lanes[i + 12]));
    return pick(pick(four[0], four[2]), pick(four[1], four[3]));
}

float leastLane(const std::array<float, 16>& lanes) {
    return foldedLanes(lanes, [](float a, float b) { return a < b ? a : b; });
}

float greatestLane(const std::array<float, 16>& lanes) {
    return foldedLanes(lanes, [](float a, float b) { return a > b ? a : b; });
}

} // namespace

DynamicTree::Child DynamicTree::Node::at(unsigned place) const {
    return {{sides[0][place], sides[1][place], sides[2][place], sides[3][place]}, children[place]};
}

void DynamicTree::Node::setSides(unsigned place, const Sides& box) {
    for (unsigned side = 0; side < 4; ++side)
        sides[side][place] = box[side];
}

DynamicTree::Sides DynamicTree::Node::around() const {
    return {leastLane(sides[0]), leastLane(sides[1]), greatestLane(sides[2]), greatestLane(sides[3])};
}

/// The lane of the child that grows least by taking in `box`. Among children that need not grow, the smallest
/// wins.
unsigned DynamicTree::Node::bestLaneFor(const Sides& box) const {
    Lanes costs;
    for (unsigned place = 0; place < fanOut; ++place) {
        const Sides own = at(place).sides;
        const float joined = bulkOf(joinedSides(own, box));
        costs[place] = (joined - bulkOf(own)) + joined / 1024;
    }
    std::fill(costs.begin() + count, costs.end(), endlessFloat);
    const float least = leastLane(costs);
    unsigned best = 0;
    for (unsigned place = 0; place < fanOut; ++place)
        best = std::max(best, costs[place] == least ? place : 0);
    return best;
}

DynamicTree::Sides DynamicTree::sidesOf(const Box& box) const {
    constexpr double slack = 1.2e-7; // Twice the rounding of a float.
    constexpr double tiniest = std::numeric_limits<float>::min();
    const auto outward = [](double value, double way) {
        return static_cast<float>(value + way * (slack * std::abs(value) + tiniest));
    };
    const Box own = shifted(box, -origin_);
    return {outward(own.min.x, -1), outward(own.min.y, -1), outward(own.max.x, 1), outward(own.max.y, 1)};
}

Index DynamicTree::makeNode(unsigned height) {
    const Index index = firstFree_ != none ? firstFree_ : nodeCount_++;
    Node& node = nodes_.reach(index);
    if (firstFree_ != none)
        firstFree_ = node.parent;
    node = {{}, {}, none, 0, 0, height};
    for (unsigned lane = 0; lane < fanOut; ++lane)
        node.setSides(lane, noSides);
    return index;
}

void DynamicTree::freeNode(Index node) {
    nodes_[node].parent = firstFree_;
    firstFree_ = node;
}

void DynamicTree::put(Index node, unsigned lane, const Child& child) {
    Node& holder = nodes_[node];
    holder.setSides(lane, child.sides);
    holder.children[lane] = child.index;
    if (holder.height == 0) {
        homes_[child.index] = {child.sides, node, lane};
    } else {
        nodes_[child.index].parent = node;
        nodes_[child.index].lane = lane;
    }
}

void DynamicTree::detach(Index node, unsigned lane) {
    Node& holder = nodes_[node];
    const unsigned last = --holder.count;
    if (lane != last)
        put(node, lane, holder.at(last));
    holder.setSides(last, noSides);
    refit(node);
}

void DynamicTree::refit(Index node) {
    for (const Node* own = &nodes_[node]; own->parent != none;) {
        Node& parent = nodes_[own->parent];
        const Sides around = own->around();
        if (around == parent.at(own->lane).sides)
            return;
        parent.setSides(own->lane, around);
        own = &parent;
    }
}

/// Gives `child` to the best node of this height at or under `node`.
void DynamicTree::insertUnder(Index node, unsigned height, const Child& child) {
    while (nodes_[node].height > height)
        node = nodes_[node].children[nodes_[node].bestLaneFor(child.sides)];
    attach(node, child);
}

void DynamicTree::attach(Index node, const Child& child) {
    if (nodes_[node].count == fanOut)
        return split(node, child);
    put(node, nodes_[node].count++, child);
    for (const Node* own = &nodes_[node]; own->parent != none; own = &nodes_[own->parent]) {
        const Sides sides = nodes_[own->parent].at(own->lane).sides;
        if (sidesContain(sides, child.sides))
            return;
        nodes_[own->parent].setSides(own->lane, joinedSides(sides, child.sides));
    }
}

/// Splits a full node in two to make room for `extra`. It sorts the children along x and along y, and takes
/// the cut with the least sum of squared half perimeters, which favours small, square halves.
void DynamicTree::split(Index node, const Child& extra) {
    constexpr unsigned count = fanOut + 1;
    std::array<Child, count> best{};
    unsigned bestCut = 0;
    float bestCost = endlessFloat;
    for (const unsigned axis : {0U, 1U}) {
        const auto middle = [axis](const Child& child) { return child.sides[axis] + child.sides[axis + 2]; };
        std::array<Child, count> sorted{};
        for (unsigned i = 0; i < count; ++i) {
            const Child child = i < fanOut ? nodes_[node].at(i) : extra;
            unsigned place = i;
            for (; place > 0 && middle(sorted[place - 1]) > middle(child); --place)
                sorted[place] = sorted[place - 1];
            sorted[place] = child;
        }
        std::array<float, count> costFrom{};
        Sides half = noSides;
        for (unsigned cut = count - 1; cut >= fewestChildren; --cut) {
            half = joinedSides(half, sorted[cut].sides);
            costFrom[cut] = halfPerimeter(half) * halfPerimeter(half);
        }
        half = noSides;
        for (unsigned cut = 1; cut + fewestChildren <= count; ++cut) {
            half = joinedSides(half, sorted[cut - 1].sides);
            if (const float cost = halfPerimeter(half) * halfPerimeter(half) + costFrom[cut];
                cut >= fewestChildren && cost < bestCost) {
                best = sorted;
                bestCut = cut;
                bestCost = cost;
            }
        }
    }
    const Index sibling = makeNode(nodes_[node].height);
    nodes_[node].count = 0;
    for (unsigned i = 0; i < count; ++i) {
        const Index holder = i < bestCut ? node : sibling;
        put(holder, nodes_[holder].count++, best[i]);
    }
    for (unsigned lane = bestCut; lane < fanOut; ++lane)
        nodes_[node].setSides(lane, noSides);
    if (node == root_) {
        root_ = makeNode(nodes_[node].height + 1);
        attach(root_, {nodes_[node].around(), node});
    }
    refit(node);
    attach(nodes_[node].parent, {nodes_[sibling].around(), sibling});
}

/// Dissolves a node that has too few children, and gives them to its siblings. A root with one child node is
/// replaced by that child, and an empty root is freed.
void DynamicTree::mendIfSparse(Index node) {
    if (nodes_[node].count >= fewestChildren)
        return;
    const Node sparse = nodes_[node];
    if (node == root_) {
        if (sparse.count > (sparse.height == 0 ? 0 : 1))
            return;
        freeNode(node);
        root_ = sparse.height == 0 ? none : sparse.children[0];
        if (root_ != none)
            nodes_[root_].parent = none;
        return;
    }
    detach(sparse.parent, sparse.lane);
    freeNode(node);
    for (unsigned lane = 0; lane < sparse.count; ++lane)
        insertUnder(sparse.parent, sparse.height, sparse.at(lane));
    mendIfSparse(sparse.parent);
}

void DynamicTree::insert(Index item, const Box& box) {
    homes_.reach(item);
    if (isEmpty()) {
        root_ = makeNode(0);
        origin_ = centreOf(box);
    }
    insertUnder(root_, 0, {sidesOf(box), item});
}

void DynamicTree::remove(Index item) {
    const Home home = homes_[item];
    detach(home.leaf, home.lane);
    mendIfSparse(home.leaf);
}

void DynamicTree::relocate(Index item, const Box& box, Vec2 step) {
    const Home home = homes_[item];
    nodes_[home.leaf].prefetchAll();
    // The stored box is stretched along the step. More room means fewer updates of the tree, but slower
    // searches. A step longer than the item is taken for a teleport, and gets no room.
    constexpr double stepsAhead = 16;
    const double stride = std::max(std::abs(step.x), std::abs(step.y));
    const double steps = stride > longerSide(box) ? 0 : std::min(stepsAhead, longerSide(box) / stride);
    const Sides sides = sidesOf(merged(box, shifted(box, stride > 0 ? step * steps : Vec2{})));
    Index above = home.leaf;
    while (above != root_ && !sidesContain(nodes_[nodes_[above].parent].at(nodes_[above].lane).sides, sides))
        above = nodes_[above].parent;
    if (above == home.leaf) {
        put(home.leaf, home.lane, {sides, item});
        return refit(home.leaf);
    }
    detach(home.leaf, home.lane);
    insertUnder(above, 0, {sides, item});
    mendIfSparse(home.leaf);
}

} // namespace carom
