// The figures of what a game loop sees: a stepped bounce, and a free shape that leaves through a side.
#include "drawing/overlays.h"
#include "explaining/explanation.h"
#include "geometry/shapes.h"
#include "lessons/hit.h"
#include "scene/sides.h"
#include "strings/strings.h"

namespace carom {

void paintSteppedBounce(WorldPainter& out, const SteppedBounce& bounce, const Axes& axes, bool playing) {
    const QPen exact = ringOf(BounceMode::Exact, out.theme);
    const QPen precise = ringOf(BounceMode::Contact, out.theme);
    const QPen rough = ringOf(BounceMode::Clamp, out.theme);
    // Outlines that belong to no bounce mode are thin and in ink, so that they are not mistaken for a mode's.
    const QPen plain = penOf(out.theme.ink, 0.8, Qt::DashDotLine);
    const Vec2 foot = bounce.overshoot + bounce.normal * bounce.depth();
    const Vec2 alongWall =
        foot == bounce.contact ? perpendicular(bounce.normal) : unit(foot - bounce.contact);
    out.figure = out.camera.toScreen(grown(boxAround(std::array{bounce.from, bounce.overshoot, bounce.exact}),
                                           bounce.radius + out.camera.pixels(24)));
    out.style(penOf(out.theme.ink, 1.2), withAlpha(out.theme.stray, 0.25));
    out.outline(std::array{bounce.contact, bounce.overshoot, foot});
    out.arrow(bounce.from, bounce.overshoot, out.theme.ink, 1.5);
    const auto ball = [&](Vec2 centre, const QPen& pen, const QString& text, Vec2 way) {
        out.style(pen);
        out.circle(centre, bounce.radius);
        out.dot(centre, pen.color());
        out.label(centre + unit(way) * bounce.radius, text, pen.color(), sideToward(way), mustShow);
    };
    const auto length = [&](double value) { return amountText(value, Dimension::Length, axes, 3); };
    ball(bounce.overshoot, plain, Ui::tr("overshoot"), -bounce.normal);
    if (playing)
        return;
    out.reserve(out.camera.toScreen(grown(boxAround(bounce.contact, bounce.overshoot), -out.camera.pixels(4)))
                    .normalized());
    ball(bounce.contact, bounce.isAtSide ? precise : plain,
         bounce.isAtSide ? Ui::tr("precise: the contact point") : Ui::tr("the contact point"),
         -alongWall - bounce.normal * 0.7);
    ball(bounce.rough, rough, bounce.isAtSide ? Ui::tr("rough") : Ui::tr("rough and precise"), alongWall);
    ball(bounce.exact, exact, Ui::tr("exact"), bounce.normal);
    ball(bounce.from, plain, Ui::tr("a frame earlier"), -bounce.step());
    // The triangle's own letters go beside its sides, if those are long enough to carry them.
    if (std::min(bounce.slip(), bounce.depth()) > out.camera.pixels(24)) {
        out.label((bounce.overshoot + foot) / 2, "d", out.theme.ink, sideToward(alongWall), mustShow);
        out.label((bounce.contact + foot) / 2, "s", rough.color(), sideToward(bounce.normal), mustShow);
        const Vec2 inCorner =
            unit(bounce.normal - unit(bounce.step())) * (bounce.radius + out.camera.pixels(10));
        out.painter.setPen(out.theme.ink);
        out.painter.drawText(QRectF(out.camera.toScreen(bounce.overshoot + inCorner), QSizeF()),
                             Qt::AlignCenter | Qt::TextDontClip, "θ");
    }
    paintCard(
        out,
        {{Ui::tr("Overshoot: d = %1").arg(length(bounce.depth())), out.theme.ink},
         {Ui::tr("Exact: goes back too, then flies on"), out.theme.ink, exact},
         {bounce.isAtSide ? Ui::tr("Precise: goes back to the touch, and waits")
                          : Ui::tr("Precise: does as Rough does"),
          out.theme.ink, bounce.isAtSide ? precise : rough},
         {Ui::tr("Rough: slips by s = d · tan θ = %1").arg(length(bounce.slip())), out.theme.ink, rough}},
        {-1, 1});
}

void paintPassage(WorldPainter& out, const RenderInput& input, const ExplainedEvent& explained) {
    const Event& event = explained.event;
    const Scene& scene = *input.frame->scene;
    const PassageTest test = passageTestOf(explained, *input.frame, axesOf(input.settings()));
    const Passage passage = passageOf(event, scene);
    const double radius = massOf(scene.shapes[event.ball]).reach;
    const Box world = scene.settings.world.box();
    const Vec2 onSide = passage.point - inward(event.side) * distanceInside(world, event.side, passage.point);
    const Vec2 alongSide = perpendicular(inward(event.side)) * (radius + out.camera.pixels(40));
    out.style(penOf(out.theme.overlap, 2.5));
    out.line(onSide - alongSide, onSide + alongSide);
    out.style(penOf(out.theme.overlap, 1.5, Qt::DashLine));
    out.shape(passage.outline);
    if (length(test.overshoot) > out.camera.pixels(2)) {
        out.style(penOf(out.theme.faintInk, 1, Qt::DotLine));
        out.shape(translated(passage.outline, test.overshoot));
    }
    out.dot(passage.point + test.overshoot, out.theme.overlap, 4);
    out.label(onSide, Ui::tr("a loop sees %1:  %2").arg(test.code, test.numbers), out.theme.overlap,
              inward(event.side), mustShow);
    if (passage.goesOnAt) {
        out.style(penOf(out.theme.touch, 1.5, Qt::DashLine));
        const Geometry there = translated(passage.outline, *passage.goesOnAt - event.position);
        out.shape(there);
        out.reserve(out.camera.toScreen(bounds(there)));
        out.label({passage.goesOnAt->x, bounds(there).min.y}, Ui::tr("goes on from here"), out.theme.touch,
                  {0, -1}, mustShow);
    }
}

} // namespace carom
