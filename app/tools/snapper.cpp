#include "tools/snapper.h"

#include "editing/transform.h"

namespace carom {

bool Snapper::snapsToContact(const Pointer& pointer) const {
    return bench_.options().snapToContact && !pointer.holds(Qt::ControlModifier);
}

/// The boxes to snap to: the world and the shapes in view. In a crowded view, only the shapes close to `box`
/// count.
std::vector<Box> Snapper::targetsNear(const Box& box) const {
    constexpr std::size_t crowd = 150;
    const ShownScene& shown = bench_.shown();
    assert(isRising(moving_));
    const bool crowded =
        shown.freeShapes().size() + shown.stillShapesIn(bench_.camera.visible(), crowd).size() >= crowd;
    std::vector<Box> targets{bench_.document.settings().world.box()};
    const Box area = crowded ? grown(box, bench_.camera.pixels(12)) : bench_.camera.visible();
    // With this many shapes, some side is always in reach, and snapping would only make the drag jitter.
    if (shown.stillShapesIn(area, 10 * crowd).size() >= 10 * crowd)
        return targets;
    for (const Index shape : shown.seenIn(area)) {
        if (std::binary_search(moving_.begin(), moving_.end(), shape) ||
            (shown.look(shape).moves && shown.isFlying()))
            continue;
        const Geometry geometry = shown.geometry(shape);
        targets.push_back(bounds(geometry));
        for (const Vec2 vertex : verticesOf(geometry))
            if (overlaps(boxAround(vertex, bench_.camera.pixels(40)), box))
                targets.push_back({vertex, vertex});
    }
    return targets;
}

Vec2 Snapper::snapOffset(const Box& box, Vec2 offset, const Pointer& pointer) {
    const Options& options = bench_.options();
    const bool noneChosen = !options.snapToGrid && !options.snapToShapes && !options.snapToContact;
    const bool toggled = pointer.holds(Qt::ControlModifier);
    const bool toShapes = toggled ? noneChosen : options.snapToShapes;
    const bool toGrid = toggled ? noneChosen : options.snapToGrid;

    offset = roundedTo(offset, bench_.camera.precision());
    const Box moved = shifted(box, offset);
    const Snap found = snap(moved, toShapes ? targetsNear(moved) : std::vector<Box>{},
                            toGrid ? bench_.camera.gridStep(options.gridSize) : 0, bench_.camera.pixels(5),
                            bench_.document.axes().origin);
    guides_ = found.guides;
    return offset + found.offset;
}

Vec2 Snapper::snapPoint(const Pointer& pointer) {
    const Vec2 point = snapOffset({}, pointer.at, pointer);
    return {guides_[0] ? guides_[0]->min.x : point.x, guides_[1] ? guides_[1]->min.y : point.y};
}

void Snapper::paint(WorldPainter& out) const {
    out.style(penOf(out.theme.guide));
    for (const std::optional<Box>& guide : guides_)
        if (guide)
            out.line(guide->min, guide->max);
}

} // namespace carom
