#pragma once

#include "geometry/basics.h"

#include <array>

namespace carom {

/// Eight boxes, laid out to be tested all at once, without branches that would be guessed wrong.
struct alignas(64) BoxRun {
    static constexpr unsigned size = 8;

    /// All empty.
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

    /// One bit for each box that meets `area`, which is not empty.
    unsigned meeting(const Box& area) const;
    /// Bit 8 i + j is set if box i of this run meets box j of the other.
    std::uint64_t meeting(const BoxRun& other) const;

    using Sides = std::array<double, size>;
    /// The sides of an empty box: no comparison with them holds.
    static constexpr double none = std::numeric_limits<double>::quiet_NaN();

    Sides left;
    Sides top;
    Sides right;
    Sides bottom;
};

} // namespace carom
