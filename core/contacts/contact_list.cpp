#include "contacts/contact_list.h"

#include <algorithm>
#include <cassert>
#include <numeric>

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

void ContactList::cut() {
    std::size_t room = maxListed_;
    for (std::size_t& count : counts_) {
        count = std::min(count, room);
        room -= count;
    }
    std::array<std::size_t, 3> kept{};
    std::erase_if(contacts_.pairs, [&](const Contact& contact) {
        const std::size_t rank = rankOf(contact.relation);
        const bool goes = ++kept[rank] > counts_[rank];
        if (goes)
            markTruncated(contact.relation);
        return goes;
    });
    sorted_ = static_cast<std::size_t>(
        std::is_sorted_until(contacts_.pairs.begin(), contacts_.pairs.end(), comesBefore) -
        contacts_.pairs.begin());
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

void ContactList::erase(const std::vector<bool>& marked) {
    std::erase_if(contacts_.pairs, [&](const Contact& contact) {
        const bool goes = marked[contact.a] || marked[contact.b];
        if (goes)
            --counts_[rankOf(contact.relation)];
        return goes;
    });
    sorted_ = contacts_.pairs.size();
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
