#include "tools/anchors.h"

#include "document/queries.h"
#include "editing/transform.h"
#include "strings/strings.h"
#include "tools/drags.h"
#include "tools/snapper.h"

namespace carom {

Anchor anchorOn(const Workbench& bench, Index shape, const Pointer& pointer) {
    const Shape shown = bench.document.shownShape(shape);
    const Vec2 plain = roundedTo(pointer.at, bench.camera.precision());
    if (pointer.holds(Qt::ControlModifier))
        return {plain, shape};
    const Vec2 centre = centreOfMass(shown);
    const Skeleton skeleton = skeletonOf(shown.geometry);
    std::vector<Vec2> points = skeleton.points;
    if (std::holds_alternative<Rect>(shown.geometry))
        forEachEdge(skeleton.points, true, [&](Vec2 from, Vec2 to) { points.push_back((from + to) / 2); });
    points.push_back(centre);
    const Vec2 nearest = std::ranges::min(points, {}, [&](Vec2 point) { return length(point - pointer.at); });
    // A small round shape is taken by its centre wherever it is touched.
    const double reach = skeleton.points.size() == 1
                             ? std::min(skeleton.radius + bench.reach(), 4 * bench.reach())
                             : 1.8 * bench.reach();
    return length(nearest - pointer.at) <= reach ? Anchor{nearest, shape, true} : Anchor{plain, shape};
}

Anchor anchorAt(const Workbench& bench, const Pointer& pointer, std::optional<Index> besides) {
    std::vector<Index> shapes = shapesAt(bench.shown(), pointer.at, bench.reach());
    std::erase(shapes, besides);
    return shapes.empty() ? Anchor{Snapper(bench).snapPoint(pointer)} : anchorOn(bench, shapes[0], pointer);
}

std::vector<Vec2> mountsOf(const Workbench& bench, std::optional<Index> besides) {
    std::vector<Vec2> mounts;
    for (Index index = 0; index < bench.shown().joined().size(); ++index) {
        const std::optional<Index> b = bench.shown().joined()[index].b;
        if (index != besides && !(b && bench.shown().look(*b).isFree()))
            if (const std::optional<Joint> joint = bench.shown().seenJoint(bench.document.scene(), index))
                mounts.push_back(*joint->to);
    }
    return mounts;
}

Anchor linedUp(Anchor anchor, const Workbench& bench, const Pointer& pointer, Vec2 other,
               std::span<const Vec2> mounts) {
    if (anchor.isSnapped || pointer.holds(Qt::ControlModifier))
        return anchor;
    if (pointer.holds(Qt::ShiftModifier))
        return {withAngleStep(other, pointer.at, angleStep), anchor.shape};
    const auto lineUpWith = [&](Vec2 guide) {
        anchor.point.x = std::abs(pointer.at.x - guide.x) <= 1.5 * bench.reach() ? guide.x : anchor.point.x;
        anchor.point.y = std::abs(pointer.at.y - guide.y) <= 1.5 * bench.reach() ? guide.y : anchor.point.y;
    };
    std::ranges::for_each(mounts, lineUpWith);
    lineUpWith(other);
    return anchor;
}

void paintAnchor(WorldPainter& out, const Workbench& bench, const Anchor& anchor) {
    out.style(penOf(withAlpha(out.theme.selection, 0.8), 2));
    if (anchor.shape && *anchor.shape < bench.shown().size())
        out.shape(bench.shown().geometry(*anchor.shape));
    out.style(penOf(anchor.isSnapped ? out.theme.guide : out.theme.selection, 1.5));
    out.circle(anchor.point, out.camera.pixels(anchor.isSnapped ? 6 : 3));
}

void paintLength(WorldPainter& out, const Workbench& bench, Vec2 from, Vec2 to) {
    out.label((from + to) / 2 + Vec2{out.camera.pixels(14), 0},
              amountText(length(to - from), Dimension::Length, bench.document.axes()), out.theme.selection,
              {1, 0}, WorldPainter::Rank::Major);
}

} // namespace carom
