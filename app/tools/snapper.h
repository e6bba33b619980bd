#pragma once

#include "editing/snapping.h"
#include "tools/tool.h"

namespace carom {

/// Snaps as the options and the Ctrl key say, and remembers the guides to draw.
class Snapper {
public:
    /// `moving` is in rising order; those shapes are no targets.
    explicit Snapper(const Workbench& bench, std::vector<Index> moving = {})
        : bench_(bench), moving_(std::move(moving)) {}

    Vec2 snapPoint(const Pointer& pointer);
    /// Corrects the offset by which `box` is being moved.
    Vec2 snapOffset(const Box& box, Vec2 offset, const Pointer& pointer);
    /// Ctrl turns all snapping off or, if none is chosen, turns on the grid and shapes.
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
