#include "canvas/overlays.h"
#include "strings/strings.h"

namespace carom {
namespace {

constexpr double arrowSeconds = 0.2;
constexpr std::size_t maxArrows = 120;
constexpr double stubPixels = 12;
constexpr double longestPixels = 240;

void paintTrail(WorldPainter& out, const Trail& trail, double now, const QColor& color) {
    // In a few stretches, each fainter than the next: one path a stretch is far cheaper than a line a point.
    constexpr double shades = 4;
    const auto shadeOf = [&](const TrailPoint& point) {
        return std::ceil(shades * (1 - (now - point.time) / Frame::trailSeconds)) / shades;
    };
    std::vector<Vec2> stretch;
    for (std::size_t i = 0; i < trail.points.size(); ++i) {
        const TrailPoint& point = trail.points[i];
        if (!point.afterJump)
            stretch.push_back(point.position);
        if (i + 1 < trail.points.size() && !point.afterJump && shadeOf(trail.points[i + 1]) == shadeOf(point))
            continue;
        out.style(penOf(withAlpha(color, 0.8 * std::clamp(shadeOf(point), 0.2, 1.0))));
        if (stretch.size() > 1)
            out.path(stretch);
        stretch.clear();
        if (!point.afterJump)
            stretch.push_back(point.position);
    }
}

QPen ghostPen(BounceMode mode, const Theme& theme) {
    const std::array colors{theme.touch, theme.nearMiss, theme.stray};
    const std::array patterns{Qt::SolidLine, Qt::DashLine, Qt::DotLine};
    return penOf(colors[static_cast<std::size_t>(mode)], 2, patterns[static_cast<std::size_t>(mode)]);
}

void paintGhost(WorldPainter& out, const Frame& frame, const ModeResult& ghost) {
    constexpr std::size_t maxGhosts = 1000;
    const QPen pen = ghostPen(ghost.mode, out.theme);
    for (const Trail& trail : ghost.trails)
        paintTrail(out, trail, frame.time, pen.color());
    out.style(pen, withAlpha(pen.color(), 0.12));
    for (const auto& [shape, motion] :
         std::span(ghost.motions).first(std::min(ghost.motions.size(), maxGhosts)))
        out.shape(withMotion(frame.scene->shapes[shape].geometry, motion));
}

void paintLegend(WorldPainter& out, const Frame& frame) {
    double y = 18;
    const auto row = [&](const ModeResult& result, const QPen& pen, const QBrush& brush) {
        const QString text =
            result.mode == BounceMode::Exact
                ? displayName(result.mode)
                : Ui::tr("%1: off by %2 px").arg(displayName(result.mode), roundedText(result.error, 4));
        out.label(out.camera.toWorld({24, y}), text, out.theme.ink, {1, 0});
        out.style(pen, brush);
        out.painter.drawEllipse(QPointF(16, y), 6.5, 6.5);
        y += 22;
    };
    row(frame.own, penOf(out.theme.ball), out.theme.ball);
    for (const ModeResult& ghost : frame.ghosts)
        row(ghost, ghostPen(ghost.mode, out.theme), out.theme.world);
}

void paintMarks(WorldPainter& out, const Frame& frame) {
    constexpr std::size_t maxMarks = 60;
    for (const ImpactMark& mark : std::span(frame.marks).last(std::min(frame.marks.size(), maxMarks))) {
        const QColor color = withAlpha(
            out.theme.overlap, std::clamp(1 - (frame.time - mark.time) / Frame::markSeconds, 0.0, 1.0));
        const Vec2 reach = mark.normal * out.camera.pixels(20);
        out.style(penOf(color, 2));
        out.line(mark.point - perpendicular(reach) * 0.35, mark.point + perpendicular(reach) * 0.35);
        out.arrow(mark.point, mark.point + reach, color, 1);
    }
}

void paintEarlierObstacles(WorldPainter& out, const RenderInput& input, const Playback& playback) {
    const std::vector<Shape>& shapes = playback.frame()->scene->shapes;
    for (Index shape = 0; shape < shapes.size(); ++shape) {
        const Geometry& then = shapes[shape].geometry;
        const std::optional<Index> now = playback.inDocument(shape);
        if (moves(shapes[shape]) || (now && input.shown.contacts().geometry(*now) == then))
            continue;
        out.style(penOf(out.theme.ink, 1.5, Qt::DashLine), withAlpha(out.theme.ink, 0.08));
        out.shape(then);
    }
    out.label(out.camera.toWorld({out.camera.size.x / 2, 4}), Ui::tr("Before your last edit"), out.theme.ink,
              {0, 1});
}

} // namespace

VelocityArrow VelocityArrow::of(const Ball& ball, const Camera& camera) {
    const Vec2 way = unit(ball.velocity);
    const Vec2 from = ball.centre + way * ball.radius;
    return {from, from + way * (camera.pixels(stubPixels) + std::min(length(ball.velocity) * arrowSeconds,
                                                                     camera.pixels(longestPixels)))};
}

Vec2 VelocityArrow::velocityFor(const Ball& ball, Vec2 tip, const Camera& camera) {
    const double travel = length(tip - ball.centre) - ball.radius - camera.pixels(stubPixels);
    return unit(tip - ball.centre) * (std::max(travel, 0.0) / arrowSeconds);
}

bool showsArrows(const RenderInput& input) {
    return input.options.showVelocities && input.shown.moving().size() <= maxArrows;
}

bool showsEmitter(const Settings& settings) {
    const auto& modes = settings.simulation.edges.modes;
    return std::find(modes.begin(), modes.end(), EdgeMode::Respawn) != modes.end();
}

void paintVelocities(WorldPainter& out, const RenderInput& input) {
    if (!input.options.showVelocities)
        return;
    // In a large scene, arrows appear once the view is close enough to tell them apart.
    std::vector<Index> inView;
    for (const MovingShape& one : input.shown.moving()) {
        if (one.present && input.shown.look(one.shape).visible && out.sees(one.motion.position))
            inView.push_back(one.shape);
        if (inView.size() > maxArrows)
            return;
    }
    for (const Index shape : inView)
        if (const std::optional<Ball> ball = input.shown.ball(shape);
            ball && length(ball->velocity) * arrowSeconds > out.camera.pixels(0.05)) {
            const VelocityArrow arrow = VelocityArrow::of(*ball, out.camera);
            out.arrow(arrow.from, arrow.tip, withAlpha(colorOf(input.shown.look(shape), out.theme), 0.9),
                      1.3);
        }
}

void paintEmitter(WorldPainter& out, const Settings& settings) {
    if (!showsEmitter(settings))
        return;
    const Emitter emitter = emitterOf(settings);
    const Vec2 slow = emitter.position + Vec2{emitter.vx[0], emitter.vy[0]} * (arrowSeconds / 2);
    const Vec2 fast = emitter.position + Vec2{emitter.vx[1], emitter.vy[1]} * (arrowSeconds / 2);
    const std::array<Vec2, 4> range = corners(rectOf(boxAround(slow, fast)));
    out.style(penOf(withAlpha(out.theme.faintInk, 0.6), 1, Qt::DashLine));
    out.outline(range);
    out.arrow(emitter.position, (slow + fast) / 2, out.theme.faintInk);
    out.style(penOf(out.theme.ink, 1.5), out.theme.world);
    out.circle(emitter.position, out.camera.pixels(8));
    out.dot(emitter.position, out.theme.ink, 4);
    out.label(emitter.position + Vec2{out.camera.pixels(7), 0}, Ui::tr("Emitter"), out.theme.faintInk,
              {1, 0});
}

void paintRun(WorldPainter& out, const RenderInput& input, const Playback& playback) {
    const Frame* frame = playback.frame();
    if (!frame)
        return;
    if (frame->beforeLastEdit)
        paintEarlierObstacles(out, input, playback);
    for (const Trail& trail : frame->own.trails)
        if (const std::optional<Index> ball = playback.inDocument(trail.ball);
            ball && input.shown.look(*ball).visible)
            paintTrail(out, trail, frame->time, colorOf(input.shown.look(*ball), out.theme));
    for (const ModeResult& ghost : frame->ghosts)
        paintGhost(out, *frame, ghost);
    if (input.options.showImpacts && frame->own.motions.size() <= maxArrows)
        paintMarks(out, *frame);
    if (!frame->ghosts.empty())
        paintLegend(out, *frame);
}

} // namespace carom
