#include "lessons/hit.h"

#include "scene/sides.h"

namespace carom {
namespace {

const Ball& ballAt(const Scene& scene, Index shape) {
    return std::get<Ball>(scene.shapes[shape].geometry);
}

} // namespace

Vec2 Hit::momentum(Vec2 HitBody::*when) const {
    return a.momentum(when) + b.momentum(when);
}

double Hit::kineticEnergy(Vec2 HitBody::*when) const {
    return (a.mass * dot(a.*when, a.*when) + (b.isBall() ? b.mass * dot(b.*when, b.*when) : 0)) / 2;
}

bool Hit::isAlone() const {
    const double noise = 1e-9 * (length(a.before) + length(b.before));
    return length(a.after - a.before + normal * (impulse / a.mass)) <= noise &&
           length(b.after - b.before - normal * (impulse / b.mass)) <= noise;
}

Hit hitOf(const Event& event, const Scene& scene) {
    const Ball& ball = ballAt(scene, event.ball);
    const Impact& impact = event.impact;
    const Vec2 normal = Vec2{} - event.normal;
    const Vec2 point = event.position + normal * ball.radius;
    Hit hit{{event.position, ball.radius, ball.mass, impact.before, impact.after},
            {point},
            normal,
            point,
            impact.impulse};
    if (event.kind == EventKind::Ball) {
        const Ball& other = ballAt(scene, event.other);
        hit.b = {point + normal * other.radius, other.radius, other.mass, impact.otherBefore,
                 impact.otherAfter};
    }
    return hit;
}

double energyLost(const Event& event) {
    const Impact& impact = event.impact;
    const double closing = dot(impact.otherBefore - impact.before, event.normal);
    const double parting = dot(impact.after - impact.otherAfter, event.normal);
    // An elastic hit loses nothing, and rounding alone should not say otherwise.
    const double noise = 1e-14 * (length(impact.before) + length(impact.otherBefore));
    return std::abs(closing - parting) <= noise ? 0 : impact.impulse * (closing - parting) / 2;
}

Passage passageOf(const Event& event, const Scene& scene) {
    const Box world = scene.settings.world.box();
    const int axis = axisOf(event.side);
    const bool byCentre = scene.settings.simulation.edges[event.side] == EdgeMode::Periodic;
    const double reach = byCentre ? 0 : ballAt(scene, event.ball).radius;
    const Vec2 point = event.position + inward(event.side) * reach;
    const bool isLow = along(inward(event.side), axis) > 0;
    Passage passage{isLow ? Inequality{along(point, axis), along(world.min, axis)}
                          : Inequality{along(world.max, axis), along(point, axis)},
                    byCentre, point};
    if (event.kind == EventKind::Wrap)
        passage.goesOnAt = event.position + inward(event.side) * (along(sizeOf(world), axis) + 2 * reach);
    else if (event.kind == EventKind::Respawn)
        passage.goesOnAt = emitterOf(scene.settings).position;
    return passage;
}

} // namespace carom
