// Draws what a run leaves behind (trails, impact marks and the other bounce modes' ghosts), and the legend.
#include "drawing/overlays.h"
#include "strings/strings.h"

#include <QLocale>

namespace carom {
namespace {

constexpr std::size_t maxMarkedBalls = 120;

/// How recent a point of a trail is: from 1 for the present to 0 for the trail's old end.
double freshness(const PathPoint& point, const RenderInput& input) {
    return 1 - (input.frame->time - point.time) / input.options.trailSeconds;
}

void paintTrailLine(WorldPainter& out, const RenderInput& input, const Trail& trail, const QColor& color) {
    // The trail fades in a few stretches of one shade each, since a path for each stretch is far cheaper than
    // a line for each point.
    constexpr double shades = 4;
    const bool bold = input.options.trail == TrailStyle::Bold;
    const auto shadeOf = [&](const PathPoint& point) {
        return std::ceil(shades * freshness(point, input)) / shades;
    };
    std::vector<Vec2> stretch;
    for (std::size_t i = 0; i < trail.points.size(); ++i) {
        const PathPoint& point = trail.points[i];
        if (!point.afterJump)
            stretch.push_back(point.position);
        if (i + 1 < trail.points.size() && !point.afterJump && shadeOf(trail.points[i + 1]) == shadeOf(point))
            continue;
        out.style({withAlpha(color, 0.8 * std::clamp(shadeOf(point), bold ? 0.4 : 0.2, 1.0)),
                   bold ? 3.0 : 1.0, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin});
        if (stretch.size() > 1)
            out.path(stretch);
        stretch.clear();
        if (!point.afterJump)
            stretch.push_back(point.position);
    }
}

/// Draws a trail as about twenty copies of the shape, at equal steps of time.
void paintStrobe(WorldPainter& out, const RenderInput& input, const Trail& trail, const QColor& color) {
    const double fps = input.frame->fps;
    const auto every = std::max<std::int64_t>(std::llround(fps * input.options.trailSeconds / 20), 1);
    const Shape& drawn = input.frame->scene->shapes[trail.ball];
    const Vec2 pivot = pivotOf(drawn);
    const Motion start = motionOf(drawn);
    for (const PathPoint& point : trail.points)
        if (point.isFrame && frameAt(point.time, fps) % every == 0) {
            const double strength = std::clamp(freshness(point, input), 0.25, 1.0);
            out.style(penOf(withAlpha(color, 0.7 * strength)), withAlpha(color, 0.14 * strength));
            out.shape(posed(drawn.geometry, pivot, start, {point.position, point.angle}));
        }
}

void paintTrail(WorldPainter& out, const RenderInput& input, const Trail& trail, const QColor& color,
                bool withDots) {
    if (input.options.showTrails && input.options.trail == TrailStyle::Strobe)
        paintStrobe(out, input, trail, color);
    else if (input.options.showTrails || input.options.compare)
        paintTrailLine(out, input, trail, color);
    std::vector<QPointF> dots;
    for (const PathPoint& point : trail.points)
        if (withDots && point.isFrame && out.sees(point.position))
            dots.push_back(out.camera.toScreen(point.position));
    out.markers(dots, 5, [&](QPainter& painter, QPointF at) {
        painter.setPen(penOf(out.theme.world));
        painter.setBrush(color);
        painter.drawEllipse(at, 3.5, 3.5);
    });
}

void paintGhost(WorldPainter& out, const RenderInput& input, const ModeResult& ghost) {
    constexpr std::size_t maxGhosts = 1000;
    const QPen pen = ringOf(ghost.mode, out.theme);
    // The exact run has no steps of its own to mark.
    for (const Trail& trail : ghost.trails)
        paintTrail(out, input, trail, pen.color(), input.options.showDots && ghost.mode != BounceMode::Exact);
    out.style(pen, withAlpha(pen.color(), 0.12));
    std::size_t count = 0;
    for (const Pose& pose : ghost.poses)
        if (pose.isFree && ++count <= maxGhosts)
            out.shape(posed(input.frame->scene->shapes[pose.shape], pose.motion));
}

void paintMarks(WorldPainter& out, const Frame& frame) {
    for (const ImpactMark& mark : frame.marks) {
        const QColor color = withAlpha(
            out.theme.overlap, std::clamp(1 - (frame.time - mark.time) / Frame::markSeconds, 0.0, 1.0));
        const Vec2 reach = mark.normal * out.camera.pixels(20);
        out.style(penOf(color, 2));
        out.line(mark.point - perpendicular(reach) * 0.35, mark.point + perpendicular(reach) * 0.35);
        out.arrow(mark.point, mark.point + reach, color, 1);
    }
}

QString errorText(const ModeResult& result, const Axes& axes) {
    const QString name = displayName(result.mode);
    if (!result.error)
        return result.mode == BounceMode::Exact ? Ui::tr("%1: the true path").arg(name) : name;
    const auto [distance, lag] = *result.error;
    const QString amount = amountText(std::abs(lag), Dimension::Time, axes, 2);
    return Ui::tr("%1: %2, %3")
        .arg(name,
             distance == 0 ? Ui::tr("on the path")
                           : Ui::tr("%1 off the path").arg(amountText(distance, Dimension::Length, axes, 3)),
             lag == 0  ? Ui::tr("on time")
             : lag > 0 ? Ui::tr("%1 late").arg(amount)
                       : Ui::tr("%1 early").arg(amount));
}

/// The speed of the axes. Beside the bodies' own speeds, it may be only rounding error.
QString speedText(const Axes& axes, std::span<const Body> bodies) {
    const double scale = bodies.empty() ? 0 : length(bodies[0].velocity);
    return figureText(length(axes.velocity), scale, 3) + " " + unitText(Dimension::Speed, axes);
}

/// A point for each hit on a brick, and for each shape that a pocket keeps.
std::int64_t scoreOf(const RenderInput& input) {
    std::int64_t score = 0;
    for (const MovingShape& obstacle : input.shown.movedObstacles())
        score += obstacle.pose.hits;
    for (const auto& [sensor, count] : input.frame ? input.frame->sensors : SensorCounts())
        score += input.frame->scene->shapes[sensor].pocket == Pocket::Remove
                     ? static_cast<std::int64_t>(count.entered)
                     : 0;
    return score;
}

void addGas(std::vector<CardRow>& rows, const RenderInput& input, const Theme& theme) {
    const std::optional<WallLoad> load =
        input.frame && input.shown.isInRun() ? input.frame->wallLoad : std::nullopt;
    std::vector<Body> balls;
    for (const MovingShape& one : input.shown.freeShapes())
        if (!one.pose.gone && std::holds_alternative<Ball>(one.drawn))
            balls.push_back(one.body());
    const GasState gas = gasStateOf(balls, load.value_or(WallLoad{}));
    const auto text = [&](double value, Dimension dimension) {
        return amountText(value, dimension, axesOf(input.settings()), 3);
    };
    rows.push_back({Ui::tr("Temperature kT: %1").arg(text(gas.temperature, Dimension::Energy)), theme.ink});
    rows.push_back(
        {Ui::tr("Pressure: %1").arg(load ? text(gas.pressure, Dimension::Stiffness) : "–"), theme.ink});
    rows.push_back({Ui::tr("Area: %1").arg(text(gas.area, Dimension::Area)), theme.ink});
}

} // namespace

QColor colorOf(BounceMode mode, const Theme& theme) {
    return std::array{theme.faintInk, theme.touch, theme.overlap}[static_cast<std::size_t>(mode)];
}

QPen ringOf(BounceMode mode, const Theme& theme) {
    const std::array patterns{Qt::SolidLine, Qt::DashLine, Qt::DotLine};
    return penOf(colorOf(mode, theme), 2, patterns[static_cast<std::size_t>(mode)]);
}

void paintRun(WorldPainter& out, const RenderInput& input, bool withGhosts) {
    const Frame& frame = *input.frame;
    for (const ModeResult& ghost : frame.ghosts)
        if (withGhosts)
            paintGhost(out, input, ghost);
    for (const Trail& trail : frame.own.trails)
        if (const std::optional<Index> ball = input.shownIndex(trail.ball);
            ball && input.shown.look(*ball).visible)
            paintTrail(out, input, trail, colorOf(input.shown.look(*ball), out.theme),
                       input.options.showDots);
    if (input.options.showImpacts && countFree(frame.own.poses) <= maxMarkedBalls)
        paintMarks(out, frame);
}

void paintLegend(WorldPainter& out, const RenderInput& input, bool withGhosts) {
    const Frame* frame = input.frame;
    std::vector<CardRow> rows;
    if (frame && frame->beforeLastEdit && input.isLive)
        rows.push_back({Ui::tr("The scene as it was, before your later edits"), out.theme.stray});
    if (input.options.centreFrame)
        rows.push_back({Ui::tr("Seen from the centre of mass, which moves at %1")
                            .arg(speedText(input.axes(), input.shown.bodies())),
                        out.theme.ink});
    if ((input.options.showForces || input.options.showAim) &&
        !isForeseeable(input.shown.size(), input.shown.freeShapes().size()))
        rows.push_back({Ui::tr("Too many shapes for forces or an aiming line."), out.theme.faintInk});
    if (input.options.showScore)
        rows.push_back({Ui::tr("Score: %1").arg(scoreOf(input)), out.theme.ink});
    if (input.options.showGas)
        addGas(rows, input, out.theme);
    if (input.options.showCounter)
        rows.push_back(
            {Ui::tr("Hits: %1").arg(QLocale(QLocale::English).toString(qulonglong{frame ? frame->hits : 0})),
             out.theme.ink});
    if (frame && withGhosts && !frame->ghosts.empty()) {
        const Axes axes = input.axes();
        const QColor own = input.shown.freeShapes().empty()
                               ? out.theme.ball
                               : colorOf(input.shown.look(input.shown.freeShapes()[0].pose.shape), out.theme);
        std::array<CardRow, namesOf<BounceMode>.size()> modes;
        modes[static_cast<std::size_t>(frame->own.mode)] = {errorText(frame->own, axes), out.theme.ink,
                                                            penOf(own), own};
        for (const ModeResult& ghost : frame->ghosts)
            modes[static_cast<std::size_t>(ghost.mode)] = {errorText(ghost, axes), out.theme.ink,
                                                           ringOf(ghost.mode, out.theme)};
        rows.insert(rows.end(), modes.begin(), modes.end());
        if (input.settings().simulation.gravity != Vec2{})
            rows.push_back({Ui::tr("Stepping gravity adds to both errors."), out.theme.faintInk});
    }
    if (frame && input.options.compare && needsBodyEngine(*frame->scene))
        rows.push_back({Ui::tr("Nothing to compare: bodies and joints run only in the exact mode."),
                        out.theme.faintInk});
    if (!rows.empty())
        paintCard(out, rows, {1, -1});
}

} // namespace carom
