#pragma once

#include "geometry/basics.h"

namespace carom {

/// The distance between two boxes or, if they overlap, minus the penetration depth. It is a lower bound on
/// the signed distance of any shapes inside them.
inline double gapBetween(const Box& a, const Box& b) {
    const Vec2 gap{std::max(a.min.x - b.max.x, b.min.x - a.max.x),
                   std::max(a.min.y - b.max.y, b.min.y - a.max.y)};
    return gap.x > 0 && gap.y > 0 ? length(gap) : std::max(gap.x, gap.y);
}

/// A bounding volume hierarchy over the parts of one shape: its edges, or its convex pieces.
///
/// A search visits the parts whose boxes have a gapBetween() of at most `reach`, roughly the nearest first.
/// `reach` is passed by reference: the visitor may lower it, or set it to -infinity to end the search. Each
/// search returns the number of box pairs that it compared.
class Hierarchy {
public:
    Hierarchy() = default;
    explicit Hierarchy(std::span<const Box> boxes);

    const Box& box() const { return nodes_[0].box; }

    template <class Visit>
    std::size_t forEachNear(const Box& area, const double& reach, Visit visit) const {
        const Node leaf{area};
        const auto visitOwn = [&](Index own, Index) { visit(own); };
        return searchFrom(nodes_.data(), &leaf, {}, reach, visitOwn);
    }

    /// Calls `visit(ownPart, otherPart)` for each pair of parts within `reach`, with `other` moved by
    /// `offset`.
    template <class Visit>
    std::size_t forEachPair(const Hierarchy& other, Vec2 offset, const double& reach, Visit visit) const {
        return searchFrom(nodes_.data(), other.nodes_.data(), offset, reach, visit);
    }

private:
    /// A node's first child comes right after it.
    struct Node {
        Box box;
        Index secondChild = 0; ///< The second child's distance from this node in `nodes_`; 0 for a leaf.
        Index part = 0;
    };

    void build(std::span<Node> leaves);

    template <class Visit>
    static std::size_t searchFrom(const Node* a, const Node* b, Vec2 offset, const double& reach,
                                  Visit& visit) {
        return 1 + (gapBetween(a->box, shifted(b->box, offset)) <= reach ? descend(a, b, offset, reach, visit)
                                                                         : 0);
    }

    template <class Visit>
    static std::size_t descend(const Node* a, const Node* b, Vec2 offset, const double& reach, Visit& visit) {
        if (a->secondChild == 0 && b->secondChild == 0) {
            visit(a->part, b->part);
            return 0;
        }
        const bool splitsA =
            b->secondChild == 0 || (a->secondChild != 0 && longerSide(a->box) >= longerSide(b->box));
        struct Branch {
            const Node* a;
            const Node* b;
            double gap;
        };
        const auto branch = [&](Index step) {
            const Node* p = splitsA ? a + step : a;
            const Node* q = splitsA ? b : b + step;
            return Branch{p, q, gapBetween(p->box, shifted(q->box, offset))};
        };
        Branch first = branch(1);
        Branch second = branch(splitsA ? a->secondChild : b->secondChild);
        if (second.gap < first.gap)
            std::swap(first, second);
        const std::size_t compared =
            2 + (first.gap <= reach ? descend(first.a, first.b, offset, reach, visit) : 0);
        return compared + (second.gap <= reach ? descend(second.a, second.b, offset, reach, visit) : 0);
    }

    std::vector<Node> nodes_{};
};

/// A hierarchy over the edges that forEachEdge() visits, numbered in that order.
Hierarchy edgeHierarchy(std::span<const Vec2> points, bool closed);

} // namespace carom
