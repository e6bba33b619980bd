#include "drawing/overlays.h"
#include "lessons/statistics.h"
#include "strings/strings.h"

namespace carom {
namespace {

constexpr std::size_t maxArrows = 120;
constexpr std::size_t fewArrows = 12;
constexpr double handlePixels = 12;

} // namespace

VelocityArrow VelocityArrow::of(const Ball& ball, const Camera& camera, double seconds) {
    const Vec2 way = unit(ball.velocity);
    const Vec2 from = ball.centre + way * ball.radius;
    const Vec2 tip = from + ball.velocity * seconds;
    return {from, tip, tip + way * camera.pixels(handlePixels)};
}

Vec2 VelocityArrow::velocityFor(const Ball& ball, Vec2 handle, const Camera& camera, double seconds) {
    const double travel = length(handle - ball.centre) - ball.radius - camera.pixels(handlePixels);
    return unit(handle - ball.centre) * (std::max(travel, 0.0) / seconds);
}

bool showsArrows(const RenderInput& input) {
    return input.options.showVelocities && input.shown.moving().size() <= maxArrows;
}

void paintVelocities(WorldPainter& out, const RenderInput& input, const Event* explained) {
    // In a large scene, arrows appear once the view is close enough to tell them apart.
    std::vector<Index> inView;
    for (const MovingBall& one : input.shown.moving()) {
        if (one.present && input.shown.look(one.shape).visible && out.sees(one.motion.position))
            inView.push_back(one.shape);
        if (inView.size() > maxArrows)
            return;
    }
    if (explained && isHit(explained->kind))
        std::erase_if(inView, [&](Index shape) {
            return shape == input.shownIndex(explained->ball) ||
                   (explained->kind == EventKind::Ball && shape == input.shownIndex(explained->other));
        });
    const double seconds = input.options.arrowSeconds;
    for (const Index shape : inView) {
        const Ball ball = *input.shown.ball(shape);
        const QColor color = colorOf(input.shown.look(shape), out.theme);
        if (const VelocityArrow arrow = VelocityArrow::of(ball, out.camera, seconds);
            length(ball.velocity) * seconds > out.camera.pixels(1))
            out.arrow(arrow.from, arrow.tip, color, inView.size() <= fewArrows ? 2 : 1.3);
        if (inView.size() <= fewArrows || std::ranges::binary_search(input.selection, shape))
            paintSpinArc(out, SpinArc::of(ball, out.camera, seconds).path, color);
    }
}

void paintCentreOfMass(WorldPainter& out, const RenderInput& input, bool withArrow) {
    const std::optional<Ball> all = centreOfMass(input.shown.balls());
    if (!all || !out.sees(all->centre))
        return;
    if (withArrow)
        out.arrow(all->centre, all->centre + all->velocity * input.options.arrowSeconds, out.theme.faintInk);
    // The usual sign: a disc with two dark quarters.
    const QRectF disc(out.camera.toScreen(all->centre) - QPointF(6, 6), QSizeF(12, 12));
    out.style(penOf(out.theme.ink), out.theme.world);
    out.painter.drawEllipse(disc);
    out.style(Qt::NoPen, out.theme.ink);
    for (const int degrees : {0, 180})
        out.painter.drawPie(disc, 16 * degrees, 16 * 90);
    // In a run it passes between the balls, which a label would cover.
    if (!input.shown.isInRun())
        out.label(all->centre + Vec2{0, out.camera.pixels(4)}, Ui::tr("centre of mass"), out.theme.faintInk,
                  {0, 1}, WorldPainter::Rank::Minor);
}

void paintEmitter(WorldPainter& out, const RenderInput& input) {
    if (!usesEmitter(input.scene, input.shown))
        return;
    const Emitter emitter = emitterOf(input.settings());
    const Vec2 slow = emitter.position + Vec2{emitter.vx[0], emitter.vy[0]} * input.options.arrowSeconds;
    const Vec2 fast = emitter.position + Vec2{emitter.vx[1], emitter.vy[1]} * input.options.arrowSeconds;
    out.style(penOf(withAlpha(out.theme.faintInk, 0.6), 1, Qt::DashLine));
    out.outline(corners(rectOf(boxAround(slow, fast))));
    out.arrow(emitter.position, (slow + fast) / 2, out.theme.faintInk);
    out.style(penOf(out.theme.ink, 1.5), out.theme.world);
    out.circle(emitter.position, out.camera.pixels(8));
    out.dot(emitter.position, out.theme.ink, 4);
    out.label(emitter.position + Vec2{out.camera.pixels(7), 0}, Ui::tr("Emitter"), out.theme.faintInk,
              {1, 0});
}

} // namespace carom
