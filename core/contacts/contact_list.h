#pragma once

#include "scene/renumbering.h"

#include <carom/contacts.h>

namespace carom {

/// Collects contacts up to a cap. When it is full, touches are dropped first, then gaps, and overlaps last.
class ContactList {
public:
    /// A search gives up once it has passed over `maxPassedOver` pairs, which bounds the time that a crowd
    /// takes.
    ContactList(std::size_t maxListed, std::size_t maxPassedOver)
        : maxListed_(maxListed), maxPassedOver_(maxPassedOver) {}

    void add(const Contact& contact);
    /// Counts a pair that is not listed: a filter turned it down, or there is no room.
    void passOver();
    /// False once the search should stop.
    bool isOpen() const { return open_; }
    void expect(std::size_t count);
    /// After a search: cuts the list to its cap, and puts it in order.
    void settle();

    /// In a settled list: takes out the pairs at `places`, which are in rising order, and puts in the sorted
    /// pairs of `added`.
    void replace(std::span<const Index> places, std::span<const Contact> added);
    /// No listed pair may have a shape that is removed.
    void renumber(const Renumbering& shapes);
    /// They apply from the next change on.
    void takeCapsOf(const ContactList& model);
    void clear();

    /// In a settled list; null if the pair is not in it.
    const Contact* find(Index a, Index b) const;
    /// `listed` is a result of find().
    void setSeparation(const Contact& listed, const Separation& separation);

    const Contacts& contacts() const { return contacts_; }
    std::size_t count(Relation relation) const { return counts_[rankOf(relation)]; }
    /// Whether so many touches would fit beside the listed overlaps and gaps.
    bool hasRoomForTouches(std::size_t touches) const {
        return count(Relation::Overlapping) + count(Relation::Apart) + touches <= maxListed_;
    }
    Contacts take() && { return std::move(contacts_); }

private:
    /// 0 for overlaps, 1 for gaps and 2 for touches.
    static std::size_t rankOf(Relation relation);
    void markTruncated(Relation relation);
    void cut();

    std::size_t maxListed_;
    std::size_t maxPassedOver_;
    Contacts contacts_;
    std::array<std::size_t, 3> counts_{}; ///< Of the listed pairs, by rank.
    std::size_t sorted_ = 0;              ///< How many pairs at the front are known to be sorted.
    std::size_t passedOver_ = 0;
    bool open_ = true;
};

} // namespace carom
