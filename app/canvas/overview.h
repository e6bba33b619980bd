#pragma once

#include "drawing/renderer.h"

namespace carom {

/// One picture of all the still shapes of a large map. When zoomed far out, it is drawn in their place, which
/// is far faster.
class Overview {
public:
    /// Marks an area of the world to be drawn again or, for nullopt, everything.
    void invalidate(std::optional<Box> area);
    /// Returns whether the picture can stand in for the shapes at this `zoom`, in device pixels per unit of
    /// length. If so, it brings the picture up to date.
    bool prepare(const RenderInput& input, const Theme& theme, double zoom);
    void paint(WorldPainter& out) const;

private:
    QImage image_;
    Camera camera_;
    std::optional<Box> stale_; ///< The area to draw again, or nullopt for everything.
};

} // namespace carom
