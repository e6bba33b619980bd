#include "lessons/hit.h"

#include "scene/sides.h"
#include "simulation/events.h"

namespace carom {
namespace {

const Ball& ballAt(const Scene& scene, Index shape) {
    return std::get<Ball>(scene.shapes[shape].geometry);
}

} // namespace

Vec2 Hit::momentum(Vec2 HitBody::*when) const {
    return a.momentum(when) + b.momentum(when);
}

double Hit::slipBefore() const {
    return split(a.before - b.before).y + a.rim(&HitBody::spinBefore) + b.rim(&HitBody::spinBefore);
}

double Hit::slipAfter() const {
    return split(a.after - b.after).y + a.rim(&HitBody::spinAfter) + b.rim(&HitBody::spinAfter);
}

bool Hit::involvesSpin() const {
    return frictionImpulse != 0 || a.spinBefore != 0 || b.spinBefore != 0;
}

double Hit::kineticEnergy(Vec2 HitBody::*when) const {
    const auto spin = when == &HitBody::before ? &HitBody::spinBefore : &HitBody::spinAfter;
    const auto energyOf = [&](const HitBody& body) {
        return body.mass * (dot(body.*when, body.*when) + body.inertia * square(body.rim(spin))) / 2;
    };
    return energyOf(a) + (b.isFree() ? energyOf(b) : 0);
}

double Hit::energyAbsorbed() const {
    // An impulse does work at the mean of the speeds before and after it. With the normal impulse J and
    // friction's impulse Jt:
    //   absorbed = J (closing speed - parting speed) / 2 - Jt (slip before + slip after) / 2
    // An elastic hit loses nothing, and rounding alone should not say otherwise.
    const double noise = 1e-14 * (length(a.before) + length(b.before) + std::abs(slipBefore()));
    const auto workOf = [&](double push, double speeds) {
        return std::abs(speeds) <= noise ? 0 : push * speeds / 2;
    };
    return workOf(impulse, closingSpeed() - partingSpeed()) -
           workOf(frictionImpulse, slipBefore() + slipAfter());
}

double Hit::workDone() const {
    return b.isFree() ? 0 : dot(b.before, tangent() * frictionImpulse - normal * impulse);
}

bool Hit::isAlone() const {
    const Vec2 onA = tangent() * frictionImpulse - normal * impulse;
    const double noise = 1e-9 * (length(a.before) + length(b.before) + length(a.after));
    return length(a.after - a.before - onA / a.mass) <= noise &&
           length(b.after - b.before + onA / b.mass) <= noise;
}

Hit hitOf(const Event& event, const Scene& scene) {
    const Ball& ball = ballAt(scene, event.ball);
    const Impact& impact = event.impact;
    const Vec2 normal = Vec2{} - event.normal;
    const Vec2 point = event.position + normal * ball.radius;
    Hit hit{{event.position, ball.radius, ball.mass, impact.before, impact.after, ball.inertia,
             impact.spinBefore, impact.spinAfter},
            {point, 0, infinity, impact.otherBefore, impact.otherAfter},
            normal,
            point,
            impact.impulse,
            impact.frictionImpulse};
    if (event.kind == EventKind::Ball) {
        const Ball& other = ballAt(scene, event.other);
        hit.b = {point + normal * other.radius,
                 other.radius,
                 other.mass,
                 impact.otherBefore,
                 impact.otherAfter,
                 other.inertia,
                 impact.otherSpinBefore,
                 impact.otherSpinAfter};
    }
    return hit;
}

bool isStruck(const Event& event) {
    const double own = -dot(event.impact.before, event.normal);
    const double others = dot(event.impact.otherBefore, event.normal);
    return others - own > 1e-9 * (others + own); // Rounding does not decide a tie.
}

Event withStrikerFirst(const Event& event, const Scene&) {
    return event.kind == EventKind::Ball && isStruck(event) ? seenFromOther(event) : event;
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
