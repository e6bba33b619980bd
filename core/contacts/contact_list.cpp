#include "contacts/contact_list.h"

#include <algorithm>
#include <cassert>
#include <numeric>
#include <utility>

namespace carom {
namespace {

bool comesBefore(const Contact& p, const Contact& q) {
    return p.a != q.a ? p.a < q.a : p.b < q.b;
}

} // namespace

std::size_t ContactList::rankOf(Relation relation) {
    return relation == Relation::Overlapping ? 0 : relation == Relation::Apart ? 1 : 2;
}

void ContactList::add(const Contact& contact) {
    const std::size_t rank = rankOf(contact.relation);
    if (std::accumulate(counts_.data(), counts_.data() + rank + 1, std::size_t{0}) >= maxListed_) {
        markTruncated(contact.relation);
        open_ = open_ && rank > 0;
        return passOver();
    }
    ++counts_[rank];
    contacts_.pairs.push_back(contact);
    // Making room takes a pass over the list, so it is done for many at once.
    if (contacts_.pairs.size() > maxListed_ && contacts_.pairs.size() - maxListed_ > maxListed_ / 4)
        cut();
}

void ContactList::markTruncated(Relation relation) {
    contacts_.truncated = true;
    contacts_.missesFindings = contacts_.missesFindings || relation != Relation::Touching;
}

void ContactList::passOver() {
    if (++passedOver_ <= maxPassedOver_)
        return;
    open_ = false;
    contacts_.truncated = contacts_.missesFindings = true;
}

void ContactList::expect(std::size_t count) {
    if (contacts_.pairs.empty())
        contacts_.pairs.reserve(std::min(count, maxListed_));
}

/// Drops the last pairs of each rank that has too many.
void ContactList::cut() {
    std::vector<Contact>& pairs = contacts_.pairs;
    std::array<std::size_t, 3> excess{};
    std::size_t room = maxListed_;
    for (std::size_t rank = 0; rank < counts_.size(); ++rank) {
        const std::size_t kept = std::min(counts_[rank], room);
        excess[rank] = std::exchange(counts_[rank], kept) - kept;
        room -= kept;
    }
    // From the back, and no further than needed: a drag in a large map cuts a few touches at each step.
    auto read = pairs.end();
    auto write = pairs.end();
    while (excess != std::array<std::size_t, 3>{}) {
        --read;
        if (std::size_t& left = excess[rankOf(read->relation)]; left > 0) {
            --left;
            markTruncated(read->relation);
        } else {
            *--write = *read;
        }
    }
    sorted_ = std::min(sorted_, static_cast<std::size_t>(read - pairs.begin()));
    pairs.erase(read, write);
}

void ContactList::settle() {
    std::vector<Contact>& pairs = contacts_.pairs;
    if (pairs.size() > maxListed_)
        cut();
    const auto fresh = pairs.begin() + static_cast<std::ptrdiff_t>(sorted_);
    if (!std::is_sorted(fresh, pairs.end(), comesBefore))
        std::sort(fresh, pairs.end(), comesBefore);
    std::inplace_merge(pairs.begin(), fresh, pairs.end(), comesBefore);
    sorted_ = pairs.size();
    passedOver_ = 0;
}

void ContactList::replace(std::span<const Index> places, std::span<const Contact> added) {
    std::vector<Contact>& pairs = contacts_.pairs;
    assert(sorted_ == pairs.size());
    for (const Index place : places)
        --counts_[rankOf(pairs[place].relation)];
    std::vector<Index> newPlaces;
    auto next = pairs.begin();
    std::size_t takenOut = 0; // How many of the pairs before `next` are being removed.
    for (const Contact& contact : added) {
        next = std::lower_bound(next, pairs.end(), contact, comesBefore);
        const auto earlier = static_cast<std::size_t>(next - pairs.begin());
        while (takenOut < places.size() && places[takenOut] < earlier)
            ++takenOut;
        newPlaces.push_back(static_cast<Index>(earlier - takenOut + newPlaces.size()));
        ++counts_[rankOf(contact.relation)];
    }
    Renumbering(pairs.size(), places, newPlaces).shift(pairs);
    for (std::size_t i = 0; i < added.size(); ++i)
        pairs[newPlaces[i]] = added[i];
    if (pairs.size() > maxListed_)
        cut();
    sorted_ = pairs.size();
}

void ContactList::renumber(const Renumbering& shapes) {
    if (shapes.shiftsNone())
        return;
    const std::vector<Index> indices = shapes.table();
    for (Contact& contact : contacts_.pairs) {
        contact.a = indices[contact.a];
        contact.b = indices[contact.b];
    }
}

void ContactList::takeCapsOf(const ContactList& model) {
    maxListed_ = model.maxListed_;
    maxPassedOver_ = model.maxPassedOver_;
}

const Contact* ContactList::find(Index a, Index b) const {
    assert(sorted_ == contacts_.pairs.size());
    const std::vector<Contact>& pairs = contacts_.pairs;
    const auto found = std::lower_bound(pairs.begin(), pairs.end(), Contact{a, b, {}, {}}, comesBefore);
    return found != pairs.end() && found->a == a && found->b == b ? &*found : nullptr;
}

void ContactList::setSeparation(const Contact& listed, const Separation& separation) {
    contacts_.pairs[static_cast<std::size_t>(&listed - contacts_.pairs.data())].separation = separation;
}

void ContactList::clear() {
    contacts_.pairs.clear();
    contacts_.truncated = contacts_.missesFindings = false;
    counts_ = {};
    sorted_ = 0;
    open_ = true;
}

} // namespace carom
