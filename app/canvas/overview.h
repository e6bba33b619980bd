#pragma once

#include "drawing/renderer.h"

namespace carom {

/// One picture of all the shapes of a large map. From afar it is drawn in their place, which is far faster.
class Overview {
public:
    /// `area` is in the world; without one, everything.
    void invalidate(std::optional<Box> area);
    /// Brings it up to date if it serves at this many of the device's pixels a unit, and returns whether it
    /// does.
    bool prepare(const RenderInput& input, const Theme& theme, double zoom);
    void paint(WorldPainter& out) const;

private:
    QImage image_;
    Camera camera_;
    std::optional<Box> stale_;
};

} // namespace carom
