#pragma once

#include "editing/snapping.h"
#include "tools/tool.h"

namespace carom {

/// Snaps as the options and the Ctrl key say, and remembers the guides to draw.
class Snapper {
public:
    /// `moving` lists the shapes that are being dragged, in rising order. Nothing snaps to those.
    explicit Snapper(const Workbench& bench, std::vector<Index> moving = {})
        : bench_(bench), moving_(std::move(moving)) {}

    Vec2 snapPoint(const Pointer& pointer);
    /// Returns `offset`, adjusted so that `box` snaps when it is moved by that.
    Vec2 snapOffset(const Box& box, Vec2 offset, const Pointer& pointer);
    /// Whether a dragged shape should snap into contact with others. Ctrl turns all snapping off or, if no
    /// kind is chosen, turns on snapping to the grid and to shapes.
    bool snapsToContact(const Pointer& pointer) const;

    void dropGuide(int axis) { guides_[static_cast<std::size_t>(axis)].reset(); }
    void paint(WorldPainter& out) const;

private:
    std::vector<Box> targetsNear(const Box& box) const;

    const Workbench& bench_;
    std::vector<Index> moving_;
    std::array<std::optional<Box>, 2> guides_;
};

} // namespace carom
