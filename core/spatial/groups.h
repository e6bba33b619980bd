#pragma once

#include "spatial/box_tree.h"

namespace carom {

/// The groups that boxes form if each two that overlap and are `isAlike` belong together. The groups are in
/// the order of their lowest members, with which they begin.
template <class IsAlike>
std::vector<std::vector<Index>> touchingGroups(std::span<const Box> boxes, const IsAlike& isAlike) {
    const BoxTree tree(boxes);
    std::vector<std::vector<Index>> groups;
    std::vector<bool> isTaken(boxes.size());
    for (Index first = 0; first < boxes.size(); ++first) {
        if (isTaken[first])
            continue;
        isTaken[first] = true;
        std::vector<Index>& group = groups.emplace_back(1, first);
        for (std::size_t next = 0; next < group.size(); ++next)
            tree.search(boxes[group[next]], [&](Index other) {
                if (!isTaken[other] && isAlike(group[next], other)) {
                    isTaken[other] = true;
                    group.push_back(other);
                }
                return true;
            });
    }
    return groups;
}

} // namespace carom
