// Draws velocity arrows, the centre of mass and the emitter.
#include "drawing/overlays.h"
#include "lessons/statistics.h"
#include "strings/strings.h"

namespace carom {
namespace {

constexpr std::size_t maxArrows = 120;
constexpr std::size_t fewArrows = 12;
constexpr double handlePixels = 12;

} // namespace

VelocityArrow VelocityArrow::of(const Body& body, const Camera& camera, double seconds) {
    const Vec2 way = unit(body.velocity);
    const Vec2 from = body.position + way * body.reach;
    const Vec2 tip = from + body.velocity * seconds;
    return {from, tip, tip + way * camera.pixels(handlePixels)};
}

Vec2 VelocityArrow::velocityFor(const Body& body, Vec2 handle, const Camera& camera, double seconds) {
    const double travel = length(handle - body.position) - body.reach - camera.pixels(handlePixels);
    return unit(handle - body.position) * (std::max(travel, 0.0) / seconds);
}

bool showsArrows(const RenderInput& input) {
    return input.options.showVelocities && input.shown.freeShapes().size() <= maxArrows;
}

void paintVelocities(WorldPainter& out, const RenderInput& input, const Event* explained) {
    // In a large scene, arrows appear once the view is close enough to tell them apart.
    std::vector<Index> inView;
    for (const MovingShape& one : input.shown.freeShapes()) {
        if (input.shown.isSeen(one) && out.sees(one.pose.motion.position))
            inView.push_back(one.pose.shape);
        if (inView.size() > maxArrows)
            return;
    }
    if (explained && isHit(explained->kind))
        std::erase_if(inView, [&](Index shape) {
            return shape == input.shownIndex(explained->ball) ||
                   (isBetweenFree(*explained) && shape == input.shownIndex(explained->other));
        });
    const Axes axes = input.axes();
    const double seconds = input.options.arrowSeconds;
    for (const Index shape : inView) {
        const Body body = axes.relative(*input.shown.body(shape));
        const QColor color = colorOf(input.shown.look(shape), out.theme);
        if (const VelocityArrow arrow = VelocityArrow::of(body, out.camera, seconds);
            length(body.velocity) * seconds > out.camera.pixels(1)) {
            // A body need not reach as far as the arrow's start, so a line ties the arrow to its centre.
            if (input.scene.shapes[shape].body) {
                out.style(penOf(out.theme.faintInk, 1, Qt::DotLine));
                out.line(body.position, arrow.from);
            }
            out.arrow(arrow.from, arrow.tip, color, inView.size() <= fewArrows ? 2 : 1.3);
        }
        if (inView.size() <= fewArrows || std::ranges::binary_search(input.selection, shape))
            paintSpinArc(out, SpinArc::of(body, out.camera, seconds).path, color);
    }
}

void paintCentreOfMass(WorldPainter& out, const RenderInput& input, bool withArrow) {
    const std::optional<Body> all = centreOfMass(input.shown.bodies());
    if (!all || !out.sees(all->position))
        return;
    if (withArrow)
        out.arrow(all->position, all->position + all->velocity * input.options.arrowSeconds,
                  out.theme.faintInk);
    out.centreOfMass(all->position, 6);
    // In a run, the centre of mass passes between the shapes, which a label would cover.
    if (!input.shown.isInRun())
        out.label(all->position + Vec2{0, out.camera.pixels(4)}, Ui::tr("centre of mass"), out.theme.faintInk,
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
