#pragma once

// What moving platforms do to a body: they carry it, and push it out of their way.

#include "queries/slide.h"

#include <functional>

namespace carom {

/// A solid that has moved since the body's last slide.
struct Platform {
    const FacedShape* shape = nullptr; ///< Where it is now.
    Index slot = 0;
    Vec2 move;
    bool isOneWay = false;
    bool carries = true; ///< If false, it only pushes.

    /// All that it has passed over.
    Box wake() const { return merged(shape->box(), shifted(shape->box(), -move)); }
};

struct Shove {
    Vec2 offset;
    std::vector<SlideStop> pushes{};
    bool crushes = false; ///< Other solids kept the body from getting out of a platform's way.
};

/// Where the platforms take a body. `slide(from, move)` returns how far the body gets among the other solids.
///
/// Seen from a platform that has moved by m, the body began at the offset m, and ends at the offset that it
/// is given. So a sweep between those two shows whether the platform would have passed through it.
Shove shoveBy(std::span<const Platform> platforms, FacedShape body, const SlideRules& rules,
              const std::function<Vec2(Vec2 from, Vec2 move)>& slide);

} // namespace carom
