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
    /// `pairs` must outlive it.
    explicit PairRanking(std::span<const Contact> pairs);

    /// `pair` is in the list, after those that were added before it.
    void add(const Contact& pair);
    std::size_t size() const { return ranked_.size(); }

    /// The deepest first. Touches are no fault and by far the most, so they come after the gaps.
    void sortByDistance();
    /// By the name, or else the id, of one of each pair's shapes.
    void sortByLabel(const Scene& scene, Index Contact::*shape);

    /// Fills `rows` with the first `count` pairs or, in descending order, with the last.
    void copyTo(std::vector<Contact>& rows, std::size_t count, Qt::SortOrder order) const;

private:
    std::span<const Contact> pairs_;
    std::vector<Keyed> ranked_; ///< Places in the list, with the keys to sort them by.
};

} // namespace carom
