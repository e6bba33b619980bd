#pragma once

#include "geometry/body.h"
#include "scene/layer_rules.h"
#include "spatial/radix_sort.h"

#include <carom/contacts.h>

#include <set>
#include <unordered_map>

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
    struct Move {
        Index index = 0;
        std::optional<Geometry> geometry; ///< Without one, the shape is absent until it is given one again.
        /// Pairs with this shape count as touching up to this depth, if it exceeds the tolerance.
        double slack = 0;
        bool aloof = false; ///< Two aloof shapes do not pair.
    };

    LiveContacts(const Scene& scene, const ContactOptions& options);

    /// Returns a box around the shapes whose relation has changed.
    Box apply(std::span<const Move> moves);

    const Contacts& contacts() const { return contacts_; }
    Contacts takeContacts() && { return std::move(contacts_); }
    /// Right even when the list of contacts is truncated.
    ShapeStatus status(Index index) const { return {relations_[index], items_[index].placement}; }
    const Geometry& geometry(Index index) const { return items_[index].geometry; }

    /// The shapes that are not inside the world.
    const std::set<Index>& strays() const { return strays_; }

    /// Visits at least the present shapes whose bounds meet `area`.
    void forEachIn(const Box& area, const SpatialIndex::BoxVisitor& visit) const {
        index_->forEachIn(area, visit);
    }
    bool layersMeet(Index a, Index b) const { return rules_.meet(items_[a].layer, items_[b].layer); }
    Contact measure(Index a, Index b) const;

private:
    struct Item {
        Geometry geometry;
        float slack = 0;
        LayerRules::Number layer = 0;
        Placement placement = Placement::Inside;
        bool present = true;
        bool aloof = false;
    };

    /// Then a new index is cheaper than updating and searching the old one.
    bool areMany(std::span<const Move> moves) const { return moves.size() > items_.size() / 24; }
    void makeIndex();
    void place(Index index);
    Box reachOf(Index index) const;
    bool mayPair(Index a, Index b) const { return !(items_[a].aloof && items_[b].aloof) && layersMeet(a, b); }
    void addIfNear(Index a, Index b);
    bool addBatch(std::vector<Keyed>& candidates);
    template <class Search>
    void addFrom(const Search& search);
    void findAll();
    void findAround(std::span<const Move> moves);
    void findRelations();
    Relation searchRelation(Index index) const;

    Box world_;
    double tolerance_;
    ContactOptions options_;
    LayerRules rules_;
    std::vector<Item> items_;
    std::unordered_map<Index, Body> bodies_; ///< Of shapes that are costly to cut into pieces.
    std::unique_ptr<SpatialIndex> index_;
    Contacts contacts_;
    std::set<Index> strays_;
    std::vector<Relation> relations_;
};

} // namespace carom
