#pragma once

#include "contacts/pair_finder.h"

#include <set>

namespace carom {

/// A scene's contacts, kept up to date as shapes move, come and go. They equal those that a new search would
/// find, except in which pairs a truncated list happens to hold.
class LiveContacts {
public:
    using Move = PairFinder::Move;

    LiveContacts(const Scene& scene, const ContactOptions& options);

    /// Returns a box around the shapes whose relation has changed.
    Box apply(std::span<const Move> moves, Effort effort = Effort::Full);
    /// The same after shapes came, went or changed places: see PairFinder::restructure().
    Box restructure(const Scene& scene, const Renumbering& renumbering, std::span<const Move> inserted,
                    std::size_t maxContacts);
    /// Measures in full the pairs that hurried moves left approximate. Returns false if there were none.
    bool refine();

    const Contacts& contacts() const { return list_.contacts(); }
    /// Of the listed pairs.
    std::size_t count(Relation relation) const { return list_.count(relation); }
    /// Null if the pair is not listed.
    const Contact* listed(Index a, Index b) const { return list_.find(a, b); }
    /// For questions about the shapes as they are now, and for searches of one's own.
    const PairFinder& finder() const { return finder_; }
    const Geometry& geometry(Index index) const { return finder_.geometry(index); }
    /// The closest relation of a shape to any other. It is right even when the list of contacts is truncated.
    Relation relationOf(Index index) const { return tallies_[index].closest(); }
    /// Before geometry() and relationOf() are asked of many shapes.
    void prefetchShape(Index index) const {
        finder_.prefetchShape(index);
        prefetch(tallies_[index]);
    }
    /// The rules that shapes break, by shape.
    const std::multimap<Index, Finding>& findings() const { return findings_; }

private:
    /// How many others a shape overlaps and touches, in listed pairs or not. While the list misses findings,
    /// only closest() is right.
    struct Tally {
        std::uint32_t overlaps = 0;
        std::uint32_t touches = 0;

        Relation closest() const {
            static_assert(Relation::Touching == Relation{1} && Relation::Overlapping == Relation{2});
            // Without a branch, which the drawing of a large scene would often guess wrong.
            return Relation{2 * static_cast<int>(overlaps > 0) +
                            (static_cast<int>(overlaps == 0) & static_cast<int>(touches > 0))};
        }
        void add(Relation relation, int count);
    };

    struct Pair {
        Index a = 0;
        Index b = 0;
        Relation relation = Relation::Apart;
    };

    /// The pairs of shapes that are about to change.
    struct FormerPairs {
        std::vector<Pair> all;     ///< With the touches that are not listed.
        std::vector<Index> places; ///< Of those in the list, in rising order.
    };

    void applyRulesTo(Index index);
    PairFilter noting(Effort effort);
    void findAll(Effort effort);
    Box findAllAgain(Effort effort);
    std::optional<FormerPairs> formerPairsOf(std::span<const Index> shapes) const;
    std::optional<Box> replacePairs(const FormerPairs& former, std::span<const Index> shapes, Effort effort);

    PairFinder finder_;
    ContactList list_;

    std::vector<Tally> tallies_;
    std::size_t touchCount_ = 0;                ///< Of the pairs that touch, listed or not.
    std::set<std::pair<Index, Index>> hurried_; ///< The pairs for refine().
    std::multimap<Index, Finding> findings_;
};

} // namespace carom
