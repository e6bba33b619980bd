#pragma once

#include "geometry/basics.h"
#include "machine/prefetch.h"
#include "spatial/paged.h"

#include <array>
#include <bit>

namespace carom {

/// An R-tree: each node has five to sixteen children, and all leaves are equally deep. So a change touches
/// one path from a leaf to the root, and the tree is never rebuilt.
///
/// It keeps boxes as floats that are rounded outward. A search may therefore visit an item that it just
/// misses, and never skips one that it meets.
class DynamicTree {
public:
    bool isEmpty() const { return root_ == none; }

    void insert(Index item, const Box& box);
    void remove(Index item);
    /// Updates an item that has moved by `step` and now has the bounds `box`. If it has left its stored box,
    /// the new one is enlarged to cover several more such steps.
    void move(Index item, const Box& box, Vec2 step) {
        const Sides& kept = homes_[item].sides;
        const Box own = shifted(box, -origin_);
        if (std::max(std::max(kept[0] - own.min.x, kept[1] - own.min.y),
                     std::max(own.max.x - kept[2], own.max.y - kept[3])) > 0)
            relocate(item, box, step);
    }

    /// Updates an item that has moved by `step` and may also have shrunk. Unlike move(), it tightens a stored
    /// box that has become far too large.
    void resize(Index item, const Box& box, Vec2 step) {
        const Sides& kept = homes_[item].sides;
        // Enlarging a box for its next steps at most doubles its longer side.
        if (std::max(kept[2] - kept[0], kept[3] - kept[1]) > 2.5 * longerSide(box))
            relocate(item, box, {});
        else
            move(item, box, step);
    }

    /// Calls `visit(item)` for the items that `box` meets as it is swept by `move * limit`, roughly the
    /// earliest first. The visitor may lower `limit`. `foresee(item)` is called a little before the visit, so
    /// that the caller can prefetch the item's data.
    template <class Foresee, class Visit>
    void forEachAlong(const Box& box, Vec2 move, const double& limit, const Foresee& foresee,
                      const Visit& visit) const;

    /// Calls `visit(item)` for the items that meet `box`, until the visitor returns false. Returns false if
    /// the visitor stopped the search.
    template <class Visit>
    bool forEachIn(const Box& box, const Visit& visit) const;

private:
    static constexpr Index none = std::numeric_limits<Index>::max();
    static constexpr unsigned fanOut = 16;
    static constexpr unsigned fewestChildren = 5;
    /// Even with only five children a node, this depth holds far more items than a ShapeSet allows.
    static constexpr std::size_t mostLevels = 12;

    /// One value for each child of a node. A child's position in its node is called its lane.
    using Lanes = std::array<float, fanOut>;
    /// The left, top, right and bottom side, measured from `origin_`.
    using Sides = std::array<float, 4>;

    struct Child {
        Sides sides;
        Index index; ///< The index of a node or, in a leaf, of an item.
    };

    struct alignas(64) Node {
        std::array<Lanes, 4> sides; ///< A lane without a child has an empty box.
        std::array<Index, fanOut> children;
        Index parent;  ///< In a node on the free list, the next free node.
        unsigned lane; ///< This node's position among its parent's children.
        unsigned count;
        unsigned height; ///< 0 for a leaf.

        void prefetchAll() const {
            for (const Lanes& side : sides)
                prefetch(side);
            prefetch(children);
            prefetch(height);
        }
        Child at(unsigned place) const;
        void setSides(unsigned place, const Sides& box);
        Sides around() const;
        unsigned bestLaneFor(const Sides& box) const;
    };

    /// The leaf and lane that hold an item. Its stored box is repeated here, so that a small move reads
    /// nothing else.
    struct Home {
        Sides sides;
        Index leaf;
        unsigned lane;
    };

    /// A moving box, prepared for the slab test. For each axis it has the side of a child's box that is
    /// reached first (near) and the one that is left last (far), its own leading (front) and trailing (back)
    /// coordinate, and 1 / move, rounded down for entering and up for leaving.
    struct Probe {
        std::array<unsigned, 2> nearSide;
        std::array<unsigned, 2> farSide;
        std::array<float, 2> front;
        std::array<float, 2> back;
        std::array<float, 2> nearRate;
        std::array<float, 2> farRate;
    };

    Probe probeOf(const Box& box, Vec2 move) const;
    /// A mask with one bit for each child that the probe meets by the time `limit`. Sets `times` to the times
    /// of entry, as fractions of the move.
    static unsigned meeting(const Node& node, const Probe& probe, float limit, Lanes& times);
    static unsigned meetingByAvx2(const Node& node, const Probe& probe, float limit, Lanes& times);

    Sides sidesOf(const Box& box) const;
    Index makeNode(unsigned height);
    void freeNode(Index node);
    void put(Index node, unsigned lane, const Child& child);
    void detach(Index node, unsigned lane);
    void refit(Index node);
    void insertUnder(Index node, unsigned height, const Child& child);
    void attach(Index node, const Child& child);
    void split(Index node, const Child& extra);
    void mendIfSparse(Index node);
    void relocate(Index item, const Box& box, Vec2 step);

    Paged<Node> nodes_;
    Paged<Home> homes_;
    Index root_ = none;
    Index firstFree_ = none;
    Index nodeCount_ = 0;
    /// The centre of the first item. Boxes are stored relative to it, so that floats are precise enough for a
    /// level far from (0, 0).
    Vec2 origin_;
};

inline DynamicTree::Probe DynamicTree::probeOf(const Box& box, Vec2 move) const {
    // A float's relative rounding error is at most 6e-8. This relative slack covers both the rounding of a
    // coordinate and the four roundings in computing a time.
    constexpr double slack = 5e-7;
    // Stands for a speed of zero, whose inverse could give NaN.
    constexpr double slowest = 1e-30;
    Probe probe;
    for (const unsigned axis : {0U, 1U}) {
        const auto on = [axis](Vec2 v) { return along(v, static_cast<int>(axis)); };
        const double low = on(box.min - origin_);
        const double high = on(box.max - origin_);
        const double margin = slack * std::max(std::abs(low), std::abs(high)) + 100 * slowest;
        const bool rises = on(move) >= 0;
        const double rate = (rises ? 1 : -1) / std::max(std::abs(on(move)), slowest);
        const std::array ends{static_cast<float>(low - margin), static_cast<float>(high + margin)};
        probe.nearSide[axis] = axis + (rises ? 0 : 2);
        probe.farSide[axis] = axis + (rises ? 2 : 0);
        probe.front[axis] = ends[rises ? 1 : 0];
        probe.back[axis] = ends[rises ? 0 : 1];
        probe.nearRate[axis] = static_cast<float>(rate * (1 - slack));
        probe.farRate[axis] = static_cast<float>(rate * (1 + slack));
    }
    return probe;
}

template <class Visit>
bool DynamicTree::forEachIn(const Box& box, const Visit& visit) const {
    if (isEmpty())
        return true;
    const Probe probe = probeOf(box, {});
    std::array<const Node*, fanOut * mostLevels> stack;
    std::size_t size = 0;
    for (stack[size++] = &nodes_[root_]; size > 0;) {
        const Node& node = *stack[--size];
        Lanes times;
        for (unsigned met = meeting(node, probe, 0, times); met != 0; met &= met - 1) {
            const Index child = node.children[static_cast<unsigned>(std::countr_zero(met))];
            if (node.height > 0)
                (stack[size++] = &nodes_[child])->prefetchAll();
            else if (!visit(child))
                return false;
        }
    }
    return true;
}

template <class Foresee, class Visit>
void DynamicTree::forEachAlong(const Box& box, Vec2 move, const double& limit, const Foresee& foresee,
                               const Visit& visit) const {
    if (isEmpty())
        return;
    struct Waiting {
        Index index;
        float time;
    };
    constexpr Index itemBit = Index{1} << 31U;
    const Probe probe = probeOf(box, move);
    std::array<Waiting, fanOut * mostLevels> stack;
    std::size_t size = 0;
    for (stack[size++] = {root_, 0}; size > 0;) {
        const Waiting next = stack[--size];
        if (next.time > limit)
            continue;
        if ((next.index & itemBit) != 0) {
            visit(next.index & ~itemBit);
            continue;
        }
        const Node& node = nodes_[next.index];
        const Index kind = node.height == 0 ? itemBit : 0;
        const std::size_t first = size;
        Lanes times;
        for (unsigned met = meeting(node, probe, static_cast<float>(limit), times); met != 0;
             met &= met - 1) {
            const auto lane = static_cast<unsigned>(std::countr_zero(met));
            std::size_t place = size++;
            for (; place > first && stack[place - 1].time < times[lane]; --place)
                stack[place] = stack[place - 1];
            stack[place] = {node.children[lane] | kind, times[lane]};
            if (kind == 0)
                nodes_[node.children[lane]].prefetchAll();
            else
                foresee(node.children[lane]);
        }
    }
}

} // namespace carom
