#pragma once

#include "contacts/pair_finder.h"

#include <set>

namespace carom {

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
    /// For questions about the shapes as they are now, and for searches of one's own.
    const PairFinder& finder() const { return finder_; }
    const Geometry& geometry(Index index) const { return finder_.geometry(index); }
    /// The closest relation of a shape to any other. It is right even when the list of contacts is truncated.
    Relation relationOf(Index index) const { return relations_[index]; }
    /// The rules that shapes break, by shape.
    const std::multimap<Index, Finding>& findings() const { return findings_; }

private:
    void applyRulesTo(Index index);
    void findAll(Effort effort);
    void findAround(std::span<const Move> moves, const std::set<Index>& formerNeighbours, Effort effort);
    PairFilter noting(Effort effort);
    void findRelations();

    PairFinder finder_;
    ContactList list_;

    std::vector<Relation> relations_;
    /// Whether each shape touches another, in a listed pair or not. Kept up only while the list is truncated.
    std::vector<bool> touches_;
    std::set<std::pair<Index, Index>> hurried_; ///< The pairs for refine().
    std::multimap<Index, Finding> findings_;
};

} // namespace carom
