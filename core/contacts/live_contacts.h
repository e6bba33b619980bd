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

    /// Moves shapes and updates their contacts. Returns a box around the shapes whose relationOf() has
    /// changed.
    Box apply(std::span<const Move> moves, Effort effort = Effort::Full);
    /// Updates the contacts after shapes were inserted, removed or reordered; PairFinder::restructure()
    /// describes the arguments. Returns a box around the shapes whose relationOf() has changed.
    Box restructure(const Scene& scene, const Renumbering& renumbering, std::span<const Move> inserted,
                    std::size_t maxContacts);
    /// Measures again, with Effort::Full, the pairs that moves with Effort::Hurried left approximate. Returns
    /// false if there were none.
    bool refine();

    const Contacts& contacts() const { return list_.contacts(); }
    /// The number of listed pairs with this relation.
    std::size_t count(Relation relation) const { return list_.count(relation); }
    /// The contact of shapes `a` < `b`, or null if it is not listed.
    const Contact* listed(Index a, Index b) const { return list_.find(a, b); }
    /// For questions about the shapes as they are now, and for searches of one's own.
    const PairFinder& finder() const { return finder_; }
    const Geometry& geometry(Index index) const { return finder_.geometry(index); }
    /// The closest relation of a shape to any other. It is right even when the list of contacts is truncated.
    Relation relationOf(Index index) const { return tallies_[index].closest(); }
    /// Starts to load a shape into the CPU's cache. It speeds up a loop over geometry() and relationOf().
    void prefetchShape(Index index) const {
        finder_.prefetchShape(index);
        prefetch(tallies_[index]);
    }
    /// The findings about single shapes, keyed by the shape's index.
    const std::multimap<Index, Finding>& findings() const { return findings_; }

private:
    /// How many other shapes one shape overlaps and touches, whether or not the pairs are listed. While
    /// Contacts::missesFindings is set, the counts are incomplete and only closest() is right.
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
        std::vector<Pair> all;     ///< Includes the touches that are not listed.
        std::vector<Index> places; ///< The positions of the listed ones in the list, in rising order.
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
    std::size_t touchCount_ = 0;                ///< The number of touching pairs, listed or not.
    std::set<std::pair<Index, Index>> hurried_; ///< The approximate pairs that await refine().
    std::multimap<Index, Finding> findings_;
};

} // namespace carom
