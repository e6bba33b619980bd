#pragma once

#include "geometry/basics.h"

namespace carom {

/// Where the members of a list go when some are removed and others inserted. Those that stay keep their
/// order.
class Renumbering {
public:
    /// The new index of a member that is removed.
    static constexpr Index gone = std::numeric_limits<Index>::max();

    /// `count` is the list's size before the change. `removed` has indices from before it, and `inserted`
    /// from after it, both in rising order.
    Renumbering(std::size_t count, std::span<const Index> removed, std::span<const Index> inserted);

    const std::vector<Index>& removed() const { return removed_; }
    const std::vector<Index>& inserted() const { return inserted_; }
    std::size_t countAfter() const { return countBefore_ - removed_.size() + inserted_.size(); }
    /// Whether every member that stays keeps its index.
    bool shiftsNone() const {
        return std::ranges::all_of(stretches_, [](const Stretch& one) { return one.from == one.to; });
    }

    Index operator()(Index before) const;
    /// The new index of every member, for many look-ups.
    std::vector<Index> table() const;

    /// Moves each member that stays to its new place, once at most. The caller then assigns the inserted
    /// ones.
    template <class Value>
    void shift(std::vector<Value>& list) const {
        assert(list.size() == countBefore_);
        list.resize(std::max(countBefore_, countAfter()));
        Value* const values = list.data();
        for (const Stretch& one : stretches_)
            if (one.to < one.from)
                std::move(values + one.from, values + one.from + one.count, values + one.to);
        for (std::size_t left = stretches_.size(); left > 0; --left)
            if (const Stretch& one = stretches_[left - 1]; one.to > one.from)
                std::move_backward(values + one.from, values + one.from + one.count,
                                   values + one.to + one.count);
        list.resize(countAfter());
    }

    /// Renumbers a set of indices, or the keys of a map. The entries of removed members are dropped.
    template <class Container>
    void rekey(Container& container) const {
        Container kept;
        while (!container.empty()) {
            auto node = container.extract(container.begin());
            Index* key = nullptr;
            if constexpr (std::is_same_v<typename Container::value_type, Index>)
                key = &node.value();
            else
                key = &node.key();
            *key = (*this)(*key);
            if (*key != gone)
                kept.insert(kept.end(), std::move(node));
        }
        container = std::move(kept);
    }

private:
    /// Consecutive members that stay in the list, and all shift by the same amount.
    struct Stretch {
        Index from = 0;
        Index to = 0;
        Index count = 0;
    };

    std::size_t countBefore_;
    std::vector<Index> removed_;
    std::vector<Index> inserted_;
    std::vector<Stretch> stretches_;
};

/// The capacity for a list of `count` that edits may add to. Without room to spare, the first addition would
/// move the whole list. The room takes no memory until it is used.
constexpr std::size_t withRoomToGrow(std::size_t count) {
    return count + count / 8;
}

} // namespace carom
