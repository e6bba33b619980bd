// Where a joint's end snaps to, and how that is shown.
#pragma once

#include "tools/tool.h"

namespace carom {

/// A place for a joint's end: on a shape, or else in the world.
struct Anchor {
    Vec2 point;
    std::optional<Index> shape{};
    bool isSnapped = false; ///< It is the shape's centre or one of its corners.
};

/// The point of a shape that the pointer means: its centre, a corner or the middle of a side, if one is near.
Anchor anchorOn(const Workbench& bench, Index shape, const Pointer& pointer);
/// The anchor under the pointer, on any shape but `besides`.
Anchor anchorAt(const Workbench& bench, const Pointer& pointer, std::optional<Index> besides = {});
/// Where the joints other than `besides` are mounted: in the world, or on an obstacle.
std::vector<Vec2> mountsOf(const Workbench& bench, std::optional<Index> besides = {});
/// Lines up an anchor that has snapped to no shape's point: with the joint's `other` end, and with the
/// `mounts` of other joints, so that two strings get the same length.
Anchor linedUp(Anchor anchor, const Workbench& bench, const Pointer& pointer, Vec2 other,
               std::span<const Vec2> mounts);
void paintAnchor(WorldPainter& out, const Workbench& bench, const Anchor& anchor);
void paintLength(WorldPainter& out, const Workbench& bench, Vec2 from, Vec2 to);

} // namespace carom
