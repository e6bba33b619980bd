#pragma once

#include "contacts/pair_finder.h"

#include <map>
#include <set>

namespace carom {

/// The worst that is true of one shape.
struct ShapeStatus {
    Relation relation = Relation::Apart;
    Placement placement = Placement::Inside;
    bool operator==(const ShapeStatus&) const = default;
};

/// A scene's contacts, kept up to date as shapes move. Adding or removing shapes takes a new one.
class LiveContacts {
public:
    using Move = PairFinder::Move;

    LiveContacts(const Scene& scene, const ContactOptions& options);

    /// Returns a box around the shapes whose relation has changed.
    Box apply(std::span<const Move> moves, Effort effort = Effort::Full);
    /// Measures in full the pairs that hurried moves left approximate. Returns false if there were none.
    bool refine();

    const Contacts& contacts() const { return list_.contacts(); }
    /// Null if the pair is not listed.
    const Contact* listed(Index a, Index b) const { return list_.find(a, b); }
    /// A search of its own, for when contacts() is too full to hold all that the filter wants.
    Contacts find(const PairFilter& filter) const;
    /// Right even when the list of contacts is truncated.
    ShapeStatus status(Index index) const { return {relations_[index], placements_[index]}; }
    const Geometry& geometry(Index index) const { return finder_.geometry(index); }

    /// The shapes that are not inside the world.
    const std::set<Index>& strays() const { return strays_; }
    /// The polygons that cross themselves, each with one place where it does.
    const std::map<Index, Vec2>& selfCrossings() const { return selfCrossings_; }

    /// Visits at least the present shapes whose bounds meet `area`.
    void forEachIn(const Box& area, const SpatialIndex::BoxVisitor& visit) const {
        finder_.forEachIn(area, visit);
    }
    bool layersMeet(Index a, Index b) const { return finder_.layersMeet(a, b); }
    double toleranceOf(Index a, Index b, const Separation& found) const {
        return finder_.toleranceOf(a, b, found);
    }
    Contact measure(Index a, Index b) const { return finder_.measure(a, b); }

private:
    void inspect(Index index);
    void findAll(Effort effort);
    void findAround(std::span<const Move> moves, const std::set<Index>& formerNeighbours, Effort effort);
    PairFilter noting(Effort effort);
    void findRelations();

    Box world_;
    PairFinder finder_;
    ContactList list_;
    std::vector<Placement> placements_;
    std::vector<Relation> relations_;
    /// Whether each shape touches another, in a listed pair or not. Kept up only while the list is truncated.
    std::vector<bool> touches_;
    std::set<std::pair<Index, Index>> hurried_; ///< The pairs for refine().
    std::set<Index> strays_;
    std::map<Index, Vec2> selfCrossings_;
};

} // namespace carom
