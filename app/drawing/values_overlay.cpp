// Writes a problem's givens and results on the canvas: speeds and angles. Masses go with the names.

#include "drawing/overlays.h"
#include "editing/transform.h"
#include "geometry/shapes.h"
#include "strings/strings.h"

namespace carom {
namespace {

constexpr std::size_t maxFeatured = 8;
constexpr double arcRadiusPixels = 46;

void paintSpeed(WorldPainter& out, const RenderInput& input, Index shape, const Axes& axes) {
    const Body body = axes.relative(*input.shown.body(shape));
    if (length(body.velocity) * input.options.arrowSeconds <= out.camera.pixels(0.5))
        return;
    QString text = amountText(length(body.velocity), Dimension::Speed, axes, 3);
    if (const double degrees = degreesOf(body.velocity); std::abs(std::remainder(degrees, 90.0)) >= 0.05)
        text = Ui::tr("%1 at %2").arg(text, amountText(degrees, Dimension::Turn, axes, 3));
    const VelocityArrow arrow = VelocityArrow::of(body, out.camera, input.options.arrowSeconds);
    out.label(input.options.showVelocities && out.sees(arrow.tip) ? arrow.tip : arrow.from, text,
              out.theme.ink, sideToward(body.velocity));
}

/// Points from the view's edge to a shape that has flown out of the world, and says where it is.
void paintPointer(WorldPainter& out, const RenderInput& input, Index shape, const Axes& axes) {
    const Vec2 at = input.shown.body(shape)->position;
    const Box view = grown(out.camera.visible(), -out.camera.pixels(24));
    if (contains(input.settings().world.box(), {at, at}) || isEmpty(view))
        return;
    const Vec2 tip{std::clamp(at.x, view.min.x, view.max.x), std::clamp(at.y, view.min.y, view.max.y)};
    const Vec2 way = unit(at - tip);
    const Vec2 tail = tip - way * out.camera.pixels(22);
    out.arrow(tail, tip, colorOf(input.shown.look(shape), out.theme), 3);
    const QString place = std::abs(way.y) >= std::abs(way.x)
                              ? "y = " + amountText(at.y, Dimension::Y, axes, 3)
                              : "x = " + amountText(at.x, Dimension::X, axes, 3);
    out.label(tail, Ui::tr("%1: %2").arg(labelOf(input.scene.shapes[shape]), place), out.theme.ink,
              {-std::round(way.x), -std::round(way.y)});
}

/// Marks the angle of an obstacle's longest face that looks upward, at its foot, if that is a slope.
void paintSlope(WorldPainter& out, const Geometry& geometry, Vec2 down) {
    const Skeleton skeleton = skeletonOf(geometry);
    const bool isLine = std::holds_alternative<Polyline>(geometry) || skeleton.points.size() == 2;
    Segment longest;
    forEachEdge(skeleton.points, !isLine, [&](Vec2 from, Vec2 to) {
        const Vec2 above = (from + to) / 2 - down * out.camera.pixels(1);
        if (length(to - from) > length(longest.to - longest.from) &&
            (isLine || separation(geometry, Point{above}).distance > 0))
            longest = dot(to - from, down) < 0 ? Segment{from, to} : Segment{to, from};
    });
    const Vec2 uphill = longest.to - longest.from;
    const Vec2 level = uphill - down * dot(uphill, down);
    if (const double degrees = std::abs(degreesBetween(level, uphill));
        length(uphill) < out.camera.pixels(2 * arcRadiusPixels) || degrees < 0.5 || degrees > 85)
        return;
    const double radius = std::min(length(uphill) / 2, out.camera.pixels(1.6 * arcRadiusPixels));
    out.style(penOf(out.theme.faintInk, 1, Qt::DashLine));
    out.line(longest.from, longest.from + unit(level) * (1.3 * radius));
    paintAngle(out, longest.from, unit(level), unit(uphill), radius, WorldPainter::Rank::Usual);
}

/// Marks the angle from straight down of each rod or string that hangs from something fixed.
void paintPendulums(WorldPainter& out, const RenderInput& input, Vec2 down) {
    for (Index index = 0; index < input.shown.joined().size(); ++index) {
        const std::optional<Joint> joint = input.shown.seenJoint(input.scene, index);
        const auto [a, b] = input.shown.joined()[index];
        const bool isFreeB = b && input.shown.look(*b).isFree();
        if (!joint || (joint->type != Joint::Type::Rod && joint->type != Joint::Type::String) ||
            isSlack(*joint) || isFreeB == input.shown.look(a).isFree())
            continue;
        const auto [pivot, bob] =
            isFreeB ? std::pair(*joint->from, *joint->to) : std::pair(*joint->to, *joint->from);
        if (std::abs(degreesBetween(down, bob - pivot)) < 0.5)
            continue;
        const double radius = std::min(length(bob - pivot) / 2, out.camera.pixels(arcRadiusPixels));
        out.style(penOf(out.theme.faintInk, 1, Qt::DashLine));
        out.line(pivot, pivot + down * (1.4 * radius));
        paintAngle(out, pivot, down, unit(bob - pivot), radius, WorldPainter::Rank::Usual);
    }
}

} // namespace

bool isFeatured(const RenderInput& input, Index shape) {
    return input.shown.look(shape).isFree() && input.shown.isSeen(shape) &&
           (input.shown.freeShapes().size() <= maxFeatured ||
            (input.selection.size() <= maxFeatured && std::ranges::binary_search(input.selection, shape)));
}

void paintAngle(WorldPainter& out, Vec2 apex, Vec2 from, Vec2 to, double radius, WorldPainter::Rank rank) {
    const double degrees = degreesBetween(from, to);
    const DrivePath arc{apex, apex + from * radius, {}, degrees};
    std::array<Vec2, 25> points;
    for (std::size_t point = 0; point < points.size(); ++point)
        points[point] = arc.at(static_cast<double>(point) / (points.size() - 1));
    out.style(penOf(out.theme.faintInk, 1.2));
    out.guide(points);
    // A label without a side may lie on its own shape, as in the corner of a ramp.
    out.label(arc.at(0.5) + unit(arc.at(0.5) - apex) * out.camera.pixels(32),
              amountText(std::abs(degrees), Dimension::Angle, {}, 3), out.theme.ink, {}, rank);
}

void paintValues(WorldPainter& out, const RenderInput& input) {
    const Axes axes = input.axes();
    for (const MovingShape& one : input.shown.freeShapes())
        if (isFeatured(input, one.pose.shape))
            (out.sees(one.pose.motion.position) ? paintSpeed : paintPointer)(out, input, one.pose.shape,
                                                                             axes);
    if (input.settings().simulation.gravity == Vec2{})
        return;
    const Vec2 down = downOf(input.settings());
    if (const std::vector<Index> still = input.shown.stillShapesIn(out.camera.visible(), maxFeatured + 1);
        still.size() <= maxFeatured)
        for (const Index shape : still)
            if (const Geometry geometry = input.shown.geometry(shape);
                countVertices(geometry) <= maxFeatured && !input.shown.look(shape).sensor)
                paintSlope(out, geometry, down);
    if (input.shown.joined().size() <= maxFeatured)
        paintPendulums(out, input, down);
}

} // namespace carom
