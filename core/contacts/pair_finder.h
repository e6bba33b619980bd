#pragma once

#include "contacts/contact_list.h"
#include "findings/finding.h"
#include "geometry/convex_parts.h"
#include "machine/prefetch.h"
#include "scene/joint.h"
#include "scene/layer_rules.h"
#include "tuning.h"

#include <unordered_map>

namespace carom {

/// Which pairs a search keeps. `measures` is asked before a pair is measured, and `lists` after that but
/// before the cap applies. An empty function keeps all.
struct PairFilter {
    std::function<bool(Index, Index)> measures{};
    std::function<bool(const Contact&)> lists{};
    Effort effort = Effort::Full;
};

/// The broad and the narrow phase: keeps a scene's shapes in a spatial index, and finds and measures the
/// pairs that are near each other. A shape that is "absent" keeps its index but is in no pair.
class PairFinder {
public:
    struct Move {
        Index index = 0;
        /// If empty, the shape is absent until a later move gives it a geometry.
        std::optional<Geometry> geometry;
        /// Pairs with this shape count as touching up to this depth, if it exceeds the tolerance.
        double slack = 0;
        bool ignoresOtherBalls = false; ///< Two shapes that both have this flag never form a pair.
    };

    /// Indexes the scene's shapes. Those for which `takesPart` returns false are absent.
    PairFinder(const Scene& scene, const ContactOptions& options,
               const std::function<bool(const Shape&)>& takesPart = {});

    /// An empty list, capped at ContactOptions::maxContacts. A search into it gives up on a crowded scene
    /// soon enough for an editor.
    ContactList makeList() const;
    void findAll(ContactList& list, const PairFilter& filter = {}) const;
    Contacts find(const PairFilter& filter) const;
    /// Adds to `list` the contacts that involve at least one of `shapes`.
    void findAround(std::span<const Index> shapes, ContactList& list, const PairFilter& filter) const;
    /// Visits, once each, the pairs that involve one of `shapes` and whose fat boxes (see fatBoxOf())
    /// overlap.
    void forEachCandidate(std::span<const Index> shapes, const SpatialIndex::PairVisitor& visit) const;
    /// For each shape, whether it is one of `shapes`.
    std::vector<bool> marksOf(std::span<const Index> shapes) const;
    Contact measure(Index a, Index b, Effort effort = Effort::Full) const;
    /// The distance within which shapes `a` and `b`, with the separation `found`, count as touching: the
    /// scene's tolerance, plus what their Shape::rounding could explain.
    double toleranceOf(Index a, Index b, const Separation& found) const;
    /// The distance within which a shape counts as touching the world's border: the scene's tolerance, plus
    /// the shape's rounding.
    double toleranceOf(Index index) const {
        return tolerance_ + std::max(rounding(index).x, rounding(index).y);
    }
    /// The rules that one shape breaks; none while it is absent.
    std::vector<Finding> findingsOf(Index index) const;
    /// The closest relation of one shape to any other.
    Relation relationOf(Index index) const;

    void apply(std::span<const Move> moves);
    /// Updates the finder after an edit that removed and inserted shapes, and resulted in `scene`. The edit
    /// must not have changed the world, the tolerance, which layers collide or the pinned pairs. `inserted`
    /// has a Move for each new shape, in rising order of index.
    void restructure(const Scene& scene, const Renumbering& renumbering, std::span<const Move> inserted,
                     std::size_t maxContacts);
    /// Whether so many shapes changed that a new index is cheaper than updating the old one.
    bool areMany(std::size_t count) const { return count > items_.size() / tuning::movesToRebuild; }
    /// Rebuilds the spatial index. This changes only the order in which searches visit the shapes.
    void makeIndex();

    Index size() const { return static_cast<Index>(items_.size()); }
    bool isPresent(Index index) const { return items_[index].present; }
    const Geometry& geometry(Index index) const { return items_[index].geometry; }
    void prefetchShape(Index index) const {
        // An item can reach into three lines of the cache.
        const auto* bytes = reinterpret_cast<const char*>(&items_[index]);
        prefetch(bytes[0]);
        prefetch(bytes[sizeof(Item) / 2]);
        prefetch(bytes[sizeof(Item) - 1]);
    }
    Vec2 rounding(Index index) const { return roundings_.empty() ? Vec2{} : roundings_[index]; }
    bool layersMeet(Index a, Index b) const { return rules_.meet(items_[a].layer, items_[b].layer); }
    const PinnedPairs& pinned() const { return pinned_; }
    bool mayPair(Index a, Index b) const {
        return !(items_[a].ignoresOtherBalls && items_[b].ignoresOtherBalls) && layersMeet(a, b) &&
               !pinned_.has(a, b);
    }
    /// Whether two shapes are equal in all that decides their contacts, so that each has the same relation to
    /// any third shape.
    bool areTwins(Index a, Index b) const {
        return items_[a] == items_[b] && rounding(a) == rounding(b) && !pinned_.has(a) && !pinned_.has(b);
    }

    /// A shape's bounds, grown so that the fat boxes of any two shapes that could form a contact overlap.
    /// Empty for an absent shape.
    Box fatBoxOf(Index index) const;
    /// Visits the present shapes whose fat box meets `area`.
    void forEachIn(const Box& area, const SpatialIndex::BoxVisitor& visit) const {
        index_->forEachIn(area, visit);
    }

private:
    struct Item {
        Geometry geometry;
        float slack = 0;
        // `layer`, `present` and `ignoresOtherBalls` share 32 bits, which makes an Item a twelfth smaller.
        LayerRules::Number layer : 30 = 0;
        bool present : 1 = true;
        bool ignoresOtherBalls : 1 = false;
        bool operator==(const Item&) const = default;
    };

    Item itemOf(const Shape& shape) const;
    void keepRounding(const Scene& scene, Index index);
    void moveItem(const Move& move);
    void keepParts(Index index);
    Separation separationOf(Index a, Index b, Effort effort) const;
    void offer(Index a, Index b, ContactList& list, const PairFilter& filter) const;
    template <class Search>
    void addFrom(const Search& search, ContactList& list, const PairFilter& filter) const;

    Box world_;
    double tolerance_;
    ContactOptions options_;
    LayerRules rules_;
    PinnedPairs pinned_;
    std::vector<Item> items_;
    std::vector<Vec2> roundings_; ///< Each Shape::rounding; empty if all are zero.
    /// The cached convex decompositions of the shapes that have many vertices.
    std::unordered_map<Index, ConvexParts> parts_;
    std::unique_ptr<SpatialIndex> index_;
};

} // namespace carom
