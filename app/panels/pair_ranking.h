#pragma once

#include "spatial/radix_sort.h"

#include <carom/contacts.h>

#include <Qt>

#include <span>

namespace carom {

/// Puts some pairs of a list in order, quickly enough to do so for a million after each edit. Pairs that rank
/// alike keep the list's order.
class PairRanking {
public:
    /// `pairs` must outlive the ranking.
    explicit PairRanking(std::span<const Contact> pairs);

    /// Adds a pair to the ranking. It must be an element of `pairs`, later than any that was added before.
    void add(const Contact& pair);
    std::size_t size() const { return ranked_.size(); }

    /// Sorts the deepest overlap first. Touches are harmless and by far the most common, so they come last,
    /// after the gaps.
    void sortByDistance();
    /// Sorts by the name, or else the id, of one shape of each pair: `shape` is Contact::a or Contact::b.
    void sortByLabel(const Scene& scene, Index Contact::*shape);

    /// Fills `rows` with the first `count` pairs or, in descending order, with the last.
    void copyTo(std::vector<Contact>& rows, std::size_t count, Qt::SortOrder order) const;

private:
    std::span<const Contact> pairs_;
    std::vector<Keyed> ranked_; ///< Indices into `pairs_`, with the keys to sort them by.
};

} // namespace carom
