#pragma once

#include "geometry/basics.h"
#include "machine/prefetch.h"

#include <array>
#include <optional>

namespace carom {

/// Eight bounding boxes, stored side by side as a structure of arrays, so that all can be tested at once
/// without mispredicted branches.
struct alignas(64) BoxRun {
    static constexpr unsigned size = 8;

    /// Makes eight empty boxes.
    BoxRun() {
        for (Sides* sides : {&left, &top, &right, &bottom})
            sides->fill(none);
    }

    Box at(std::size_t place) const {
        return merged(emptyBox, {{left[place], top[place]}, {right[place], bottom[place]}});
    }
    void set(std::size_t place, const Box& box) {
        const Box kept = isEmpty(box) ? Box{{none, none}, {none, none}} : box;
        left[place] = kept.min.x;
        top[place] = kept.min.y;
        right[place] = kept.max.x;
        bottom[place] = kept.max.y;
    }
    Box around() const;
    void prefetchSides() const {
        for (const Sides* sides : {&left, &top, &right, &bottom})
            prefetch(*sides);
    }

    /// A mask with bit i set if box i overlaps or touches `area`. `area` must not be empty.
    unsigned meeting(const Box& area) const;
    /// A mask with bit 8 * i + j set if box i of this run overlaps or touches box j of `other`.
    std::uint64_t meeting(const BoxRun& other) const;

    using Sides = std::array<double, size>;
    /// The value of each side of an empty box. Every comparison with NaN is false, so the box meets nothing.
    static constexpr double none = std::numeric_limits<double>::quiet_NaN();

    Sides left;
    Sides top;
    Sides right;
    Sides bottom;
};

/// Room for the result of a small search.
using FewPlaces = std::array<Index, 80>;

/// BoxTree::collect(), which is here so that the test of a run is inlined. Run k of a level holds the
/// children of box k of the next level, and the last level is one run. `items` are by place in level 0.
/// `area` must not be empty.
std::optional<std::size_t> descend(std::span<const std::vector<BoxRun>> levels, const Index* items,
                                   const Box& area, FewPlaces& found);

} // namespace carom
