#pragma once

#include "scene/renumbering.h"

#include <carom/contacts.h>

namespace carom {

/// Collects contacts up to a cap. When the list is full, touches are dropped first, then gaps, and overlaps
/// last. The list is "settled" when it is within its cap and sorted by `a`, then `b`.
class ContactList {
public:
    /// `maxListed` is the cap, in pairs. A search gives up once it has passed over `maxPassedOver` pairs,
    /// which bounds the time that a crowded scene takes.
    ContactList(std::size_t maxListed, std::size_t maxPassedOver)
        : maxListed_(maxListed), maxPassedOver_(maxPassedOver) {}

    void add(const Contact& contact);
    /// Counts a pair that is not listed: a filter turned it down, or there is no room.
    void passOver();
    /// False once the search should stop.
    bool isOpen() const { return open_; }
    /// Reserves memory for `count` pairs, if the list is still empty.
    void expect(std::size_t count);
    /// After a search: cuts the list to its cap, and puts it in order.
    void settle();

    /// Removes the pairs at the positions `places`, which are in rising order, and inserts the sorted pairs
    /// of `added`. The list must be settled, and stays so.
    void replace(std::span<const Index> places, std::span<const Contact> added);
    /// Updates the pairs' shape indices after an edit. No listed pair may have a shape that the edit removed.
    void renumber(const Renumbering& shapes);
    /// Copies both limits from `model`. They apply from the next change of the list on.
    void takeCapsOf(const ContactList& model);
    void clear();

    /// The contact of shapes `a` < `b`, or null if it is not listed. The list must be settled.
    const Contact* find(Index a, Index b) const;
    /// Replaces the separation of `listed`, which must be a result of find().
    void setSeparation(const Contact& listed, const Separation& separation);

    const Contacts& contacts() const { return contacts_; }
    std::size_t count(Relation relation) const { return counts_[rankOf(relation)]; }
    /// Whether so many touches would fit beside the listed overlaps and gaps.
    bool hasRoomForTouches(std::size_t touches) const {
        return count(Relation::Overlapping) + count(Relation::Apart) + touches <= maxListed_;
    }
    Contacts take() && { return std::move(contacts_); }

private:
    /// The priority for a place in the list: 0 (the highest) for overlaps, 1 for gaps and 2 for touches.
    static std::size_t rankOf(Relation relation);
    void markTruncated(Relation relation);
    void cut();

    std::size_t maxListed_;
    std::size_t maxPassedOver_;
    Contacts contacts_;
    std::array<std::size_t, 3> counts_{}; ///< The number of listed pairs, indexed by rankOf().
    std::size_t sorted_ = 0;              ///< How many pairs at the front are known to be sorted.
    std::size_t passedOver_ = 0;
    bool open_ = true;
};

} // namespace carom
