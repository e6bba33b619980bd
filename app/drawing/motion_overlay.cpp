// Draws a free shape's spin, an obstacle's drive, and the hits that a breakable obstacle has left.
#include "drawing/overlays.h"
#include "strings/strings.h"

namespace carom {
namespace {

constexpr std::size_t maxDrives = 40;
constexpr double arcPixels = 12; ///< The gap between a shape and the arc round it.

Shape atPathStart(const Scene& scene, const ShownScene& shown, Index shape) {
    const Pose* pose = shown.poseOf(shape);
    return pose ? restartedShape(scene.shapes[shape], *pose) : scene.shapes[shape];
}

void paintPivot(WorldPainter& out, Vec2 pivot, const QColor& color) {
    const double arm = out.camera.pixels(11); // Long enough to show from under a vertex's handle.
    out.style(penOf(color, 1.3), out.theme.world);
    out.circle(pivot, out.camera.pixels(4));
    out.line(pivot - Vec2{arm, 0}, pivot + Vec2{arm, 0});
    out.line(pivot - Vec2{0, arm}, pivot + Vec2{0, arm});
}

void paintDrive(WorldPainter& out, const RenderInput& input, Index index, const QColor& color) {
    const Shape shape = atPathStart(input.scene, input.shown, index);
    const Drive drive = trimmed(*shape.drive);
    const DrivePath forward = shownPathOf(input.scene, input.shown, index, out.camera);
    for (const double way : {1.0, -1.0}) {
        const std::string& key = way > 0 ? drive.key : drive.reverseKey;
        if (way < 0 && key.empty())
            continue;
        const DrivePath path{forward.pivot, forward.from, forward.offset * way, forward.degrees * way};
        if (returns(drive)) {
            out.style(penOf(withAlpha(color, 0.6), 1, Qt::DashLine));
            out.shape(posed(shape, {path.offset, path.degrees}));
        }
        if (turns(drive))
            paintSpinArc(out, path, color);
        else if (length(path.offset) > out.camera.pixels(2))
            out.arrow(path.from, path.at(1), color, 1.3);
        if (!key.empty())
            out.label(path.at(0.5), keyCapOf(key), color);
    }
    if (turns(drive))
        paintPivot(out, forward.pivot, color);
}

} // namespace

SpinArc SpinArc::of(const Body& body, const Camera& camera, double seconds) {
    const DrivePath path{body.position,
                         body.position - Vec2{0, body.reach + camera.pixels(arcPixels / 2)},
                         {},
                         body.spin * seconds};
    // The handle stands off the arc, clear of the corners of the shape's selection frame.
    const double reach = std::max(body.reach, camera.pixels(arcPixels)) * 1.42 + camera.pixels(arcPixels);
    return {path, body.position + unit(path.at(1) - body.position) * reach};
}

DrivePath shownPathOf(const Scene& scene, const ShownScene& shown, Index shape, const Camera& camera) {
    return pathOf(atPathStart(scene, shown, shape), driveSeconds, camera.pixels(arcPixels));
}

void paintSpinArc(WorldPainter& out, const DrivePath& arc, const QColor& color, double width) {
    const double shown = std::copysign(std::min(std::abs(arc.degrees), 330.0), arc.degrees);
    const double pixels = std::abs(shown) * radiansPerDegree * length(arc.from - arc.pivot) * out.camera.zoom;
    if (pixels < 4)
        return;
    const auto before = [&](double share) { return arc.at(1 - share * shown / arc.degrees); };
    const double head = std::min(9 / pixels, 1.0);
    const int pieces = static_cast<int>(std::abs(shown) / 5) + 1;
    std::vector<Vec2> points;
    for (int piece = 0; piece <= pieces; ++piece)
        points.push_back(before(head + (1 - head) * piece / pieces));
    out.style(penOf(color, width));
    out.path(points);
    out.arrow(points[0], arc.at(1), color, width);
}

void paintDrives(WorldPainter& out, const RenderInput& input) {
    if (input.playing)
        return;
    std::vector<Index> driven;
    for (const Index shape : input.shown.specialShapes())
        if (bodyTypeOf(input.scene.shapes[shape]) == BodyType::Driven && input.shown.isSeen(shape))
            driven.push_back(shape);
    const bool showsAll = input.options.showVelocities && driven.size() <= maxDrives;
    for (const Index shape : driven)
        if (input.selection.size() <= maxDrives && std::ranges::binary_search(input.selection, shape))
            paintDrive(out, input, shape, out.theme.selection);
        else if (showsAll)
            paintDrive(out, input, shape, out.theme.faintInk);
}

void paintHitsLeft(WorldPainter& out, const RenderInput& input) {
    out.painter.setPen(out.theme.ink);
    const double height = out.painter.fontMetrics().ascent();
    for (const Index shape : input.shown.specialShapes()) {
        const Pose* pose = input.shown.poseOf(shape);
        const std::int64_t left = input.scene.shapes[shape].hits.value_or(0) - (pose ? pose->hits : 0);
        if (left < 2 || !input.shown.isSeen(shape))
            continue;
        const Box box = bounds(input.shown.geometry(shape));
        if (const QRectF room = out.camera.toScreen(box);
            out.sees(centreOf(box)) && std::min(room.width(), room.height()) >= height)
            out.painter.drawText(room, Qt::AlignCenter | Qt::TextDontClip, QString::number(left));
    }
}

} // namespace carom
