// Draws the forces on free shapes, and the line along which one is aimed.

#include "drawing/overlays.h"
#include "lessons/foresight.h"
#include "strings/strings.h"

namespace carom {
namespace {

QColor colorOf(Force::Kind kind, const Theme& theme) {
    return std::array{theme.nearMiss, theme.touch, theme.overlap, theme.mover, theme.mover, theme.stray}
        [static_cast<std::size_t>(kind)];
}

/// A force that stays the same through a run, so that the arrows keep their scale: the greatest weight or,
/// without gravity, what the stiffest spring would give if it had all the energy.
double steadyForceOf(std::span<const Force> forces, const Simulation& run, const Scene& scene) {
    double steady = 0;
    for (const Force& force : forces)
        steady = std::max(steady, force.kind == Force::Kind::Weight ? length(force.force) : 0);
    double stiffness = 0;
    for (const Joint& joint : scene.settings.joints)
        stiffness = std::max(stiffness, joint.stiffness);
    return steady > 0 ? steady : std::sqrt(2 * stiffness * run.totals().energy());
}

void paintForces(WorldPainter& out, const RenderInput& input, const Simulation& run, const Scene& scene,
                 const ShapeMatch& match) {
    std::vector<Force> forces = forcesIn(run, scene);
    const auto isSelected = [&](const Force& force) {
        return std::ranges::binary_search(input.selection, match(force.shape).value_or(noIndex));
    };
    const bool onlySelected = std::ranges::any_of(forces, isSelected);
    std::erase_if(forces, [&](const Force& force) {
        return match(force.shape) >= input.shown.size() || !match(force.shape) ||
               !isFeatured(input, *match(force.shape)) || (onlySelected && !isSelected(force));
    });
    // The steady force is 64 pixels long, unless another would then be over twice that.
    double reference = steadyForceOf(forces, run, scene);
    for (const Force& force : forces)
        reference = std::max(reference, length(force.force) / 2);
    std::map<Index, Vec2> sums;
    for (const Force& force : forces) {
        sums[*match(force.shape)] += force.force;
        if (length(force.force) <= 1e-6 * reference)
            continue;
        // The normal force starts at the centre, as in a textbook, or it would run into the weight.
        const Vec2 from =
            force.kind == Force::Kind::Normal ? input.shown.body(*match(force.shape))->position : force.point;
        const Vec2 tip = from + force.force * (out.camera.pixels(64) / reference);
        const QColor color = colorOf(force.kind, out.theme);
        out.arrow(from, tip + unit(force.force) * out.camera.pixels(1.5), withAlpha(out.theme.world, 0.8), 4);
        out.arrow(from, tip, color, 2.2);
        out.label(tip,
                  displayName(force.kind) + " " +
                      amountText(length(force.force), Dimension::Force, axesOf(input.settings()), 3),
                  color, sideToward(force.force));
    }
    for (const auto& [shape, sum] : sums) {
        const Body body = *input.shown.body(shape);
        const double acceleration = length(sum) <= 1e-4 * reference ? 0 : length(sum) / body.mass;
        out.label(body.position,
                  "a = " + amountText(acceleration, Dimension::Acceleration, axesOf(input.settings()), 3),
                  out.theme.ink, {1, 0});
    }
}

/// The one selected free shape or, with none selected, the only one that moves.
std::optional<Index> aimedShapeOf(const RenderInput& input) {
    std::vector<Index> moving;
    for (const MovingShape& one : input.shown.freeShapes())
        if (input.shown.isSeen(one) &&
            (input.selection.empty()
                 ? one.pose.motion.velocity != Vec2{} || input.shown.freeShapes().size() == 1
                 : std::ranges::binary_search(input.selection, one.pose.shape)))
            moving.push_back(one.pose.shape);
    return moving.size() == 1 ? std::optional(moving[0]) : std::nullopt;
}

void paintAim(WorldPainter& out, const RenderInput& input, const Simulation& run, const Scene& scene) {
    constexpr double seconds = 8;
    const std::optional<Index> shown = aimedShapeOf(input);
    const auto own = shown ? std::ranges::find(scene.shapes, input.scene.shapes[*shown].id, &Shape::id)
                           : scene.shapes.end();
    if (own == scene.shapes.end())
        return;
    const Aim aim = aimOf(run, static_cast<Index>(own - scene.shapes.begin()), seconds);
    const QColor color = withAlpha(out.theme.ink, 0.7);
    out.style(penOf(color, 1.2, Qt::DashLine));
    out.path(aim.path);
    if (!aim.hit)
        return;
    const Event& hit = *aim.hit;
    out.shape(posed(*own, {hit.position, hit.angle}));
    // The ways after the hit, in proportion to the speeds.
    const double scale =
        out.camera.pixels(80) /
        std::max({length(hit.impact.before), length(hit.impact.after), length(hit.impact.otherAfter)});
    out.arrow(hit.position, hit.position + hit.impact.after * scale, color, 1.2);
    if (hit.kind == EventKind::Ball)
        out.arrow(hit.otherPosition, hit.otherPosition + hit.impact.otherAfter * scale, color, 1.2);
}

} // namespace

void paintForesight(WorldPainter& out, const RenderInput& input) {
    const bool aims = input.options.showAim && !input.playing && !input.options.centreFrame;
    if ((!input.options.showForces && !aims) ||
        !isForeseeable(input.shown.size(), input.shown.freeShapes().size()))
        return;
    const auto paint = [&](const Simulation& run, const Scene& scene, const ShapeMatch& match) {
        if (aims)
            paintAim(out, input, run, scene);
        if (input.options.showForces)
            paintForces(out, input, run, scene, match);
    };
    try {
        if (!input.shown.isInRun())
            paint(Simulation(input.scene), input.scene, {});
        else if (input.frame && input.frame->run)
            paint(*input.frame->run, *input.frame->scene, *input.match);
    } catch (const Error&) {
        // The scene's joints cannot be met. It has no run then, and Play says why.
    }
}

} // namespace carom
