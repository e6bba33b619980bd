#include "scene/renumbering.h"

#include <numeric>

namespace carom {

Renumbering::Renumbering(std::size_t count, std::span<const Index> removed, std::span<const Index> inserted)
    : countBefore_(count), removed_(removed.begin(), removed.end()),
      inserted_(inserted.begin(), inserted.end()) {
    assert(isRising(removed) && isRising(inserted));
    for (Index from = 0, to = 0; from < count;) {
        const Index untilRemoved = (removed.empty() ? static_cast<Index>(count) : removed[0]) - from;
        const Index untilInserted = inserted.empty() ? untilRemoved : inserted[0] - to;
        if (untilRemoved == 0) {
            removed = removed.subspan(1);
            ++from;
        } else if (untilInserted == 0) {
            inserted = inserted.subspan(1);
            ++to;
        } else {
            stretches_.push_back({from, to, std::min(untilRemoved, untilInserted)});
            from += stretches_.back().count;
            to += stretches_.back().count;
        }
    }
}

Index Renumbering::operator()(Index before) const {
    const auto found = std::partition_point(stretches_.begin(), stretches_.end(), [&](const Stretch& one) {
        return one.from + one.count <= before;
    });
    return found != stretches_.end() && found->from <= before ? found->to + (before - found->from) : gone;
}

std::vector<Index> Renumbering::table() const {
    std::vector<Index> indices(countBefore_, gone);
    for (const Stretch& one : stretches_)
        std::iota(indices.data() + one.from, indices.data() + one.from + one.count, one.to);
    return indices;
}

} // namespace carom
