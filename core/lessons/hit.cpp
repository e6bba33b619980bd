#include "lessons/hit.h"

#include "geometry/shapes.h"
#include "scene/material.h"
#include "scene/sides.h"
#include "simulation/events.h"

namespace carom {
namespace {

/// The share of a hit's speeds within which an equation counts as holding. It is finer than any figure shown.
constexpr double holdsWithin = 1e-6;

/// The part in a hit of the free shape that `event` names first. `normal` is Hit::normal, and `facing` is 1
/// if it points out of this shape and -1 otherwise.
HitBody hitBodyOf(const Event& event, const Scene& scene, Vec2 normal, double facing) {
    const Shape& shape = scene.shapes[event.ball];
    const Impact& impact = event.impact;
    HitBody body{massOf(shape), event.position,    event.angle,     impact.before,
                 impact.after,  impact.spinBefore, impact.spinAfter};
    body.isRigidBody = bool(shape.body);
    body.turns = body.isRigidBody ? shape.body->turns : body.inertia > 0;
    // A ball's arm is known exactly. A body's is a difference of two positions, and has their rounding error.
    const Vec2 arm = event.point - event.position;
    const double noise = 1e-11 * body.reach + noiseAt(boxAround(event.point, event.position));
    if (event.kind == EventKind::Taut && std::abs(cross(arm, normal)) > noise)
        body.isRigidBody = true;
    body.depth = body.isRigidBody ? dot(arm, normal) : facing * body.reach;
    body.lever = body.isRigidBody && std::abs(cross(arm, normal)) > noise ? cross(arm, normal) : 0;
    return body;
}

/// The speeds that a body's spins before and after give its farthest point, summed.
double rimSpeedsOf(const HitBody& body) {
    return (std::abs(body.omega(When::Before)) + std::abs(body.omega(When::After))) * body.reach;
}

} // namespace

Vec2 Hit::relativeVelocity(When when) const {
    // A spin ω moves the contact point at ω (r × n) along the normal, and at ω (r · n) along the tangent.
    return split(a.velocity(when) - b.velocity(when)) + Vec2{a.lever, a.depth} * a.omega(when) -
           Vec2{b.lever, b.depth} * b.omega(when);
}

bool Hit::involvesSpin() const {
    return frictionImpulse != 0 || a.spinBefore != 0 || b.spinBefore != 0 ||
           (hasRigidBody() && (a.spinAfter != 0 || b.spinAfter != 0));
}

double Hit::effectiveMass() const {
    return 1 / (1 / a.mass + 1 / b.mass + (momentsCancel() ? 0 : a.turningTerm() + b.turningTerm()));
}

double Hit::kick() const {
    return isAlone() ? bumperGain(restitution * closingSpeed(), bumperSpeed) : 0;
}

Vec2 Hit::momentum(When when) const {
    return a.momentum(when) + b.momentum(when);
}

TravelAndSpin Hit::angularMomentum(When when) const {
    return {cross(a.centre - point, a.momentum(when)) + cross(b.centre - point, b.momentum(when)),
            a.inertia * a.omega(when) + b.inertia * b.omega(when)};
}

TravelAndSpin Hit::angularMomentumAbout(Vec2 pivot, When when) const {
    TravelAndSpin about = angularMomentum(when);
    about.travel -= cross(pivot - point, momentum(when));
    return about;
}

TravelAndSpin Hit::kineticEnergy(When when) const {
    return {(dot(a.momentum(when), a.velocity(when)) + dot(b.momentum(when), b.velocity(when))) / 2,
            (a.inertia * square(a.omega(when)) + b.inertia * square(b.omega(when))) / 2};
}

double Hit::energyAbsorbed() const {
    if (sticks)
        return kineticEnergy(When::Before).total() - kineticEnergy(When::After).total() + workDone();
    // An impulse does work at the mean of the speeds before and after it. With the normal impulse J and
    // friction's impulse Jt:
    //   absorbed = J (closing speed - parting speed) / 2 - Jt (slip before + slip after) / 2
    // An elastic hit loses nothing, and rounding alone should not say otherwise. A body's arm adds its own.
    const double noise = 1e-14 * (length(a.before) + length(b.before) + std::abs(slip(When::Before))) +
                         (hasRigidBody() ? 1e-10 * (rimSpeedsOf(a) + rimSpeedsOf(b)) : 0);
    const auto workOf = [&](double push, double speeds) {
        return std::abs(speeds) <= noise ? 0 : push * speeds / 2;
    };
    return workOf(impulse, closingSpeed() - partingSpeed()) -
           workOf(frictionImpulse, slip(When::Before) + slip(When::After));
}

double Hit::workDone() const {
    return b.isFree() ? 0 : dot(b.before, tangent() * frictionImpulse - normal * impulse);
}

bool Hit::isAlone() const {
    const Vec2 onA = tangent() * frictionImpulse - normal * impulse;
    const double speeds =
        length(a.before) + length(b.before) + length(a.after) + rimSpeedsOf(a) + rimSpeedsOf(b);
    // `sign` is 1 for A, and -1 for B, which gets the opposite impulse.
    const auto hasNoOther = [&](const HitBody& body, double sign) {
        const double moment = sign * (frictionImpulse * body.depth - impulse * body.lever);
        const double turn = body.omega(When::After) - body.omega(When::Before);
        return length(body.after - body.before - onA * (sign / body.mass)) <= 1e-9 * speeds &&
               (sticks || !body.isRigidBody || !body.turns ||
                std::abs(turn - moment / body.inertia) * body.reach <= holdsWithin * speeds);
    };
    return hasNoOther(a, 1) && hasNoOther(b, -1);
}

bool Hit::frictionActsAlongNormal() const {
    // A unit of friction's impulse changes that speed by the sum of (r × n) (r · n) / I.
    const auto couplingOf = [](const HitBody& body) {
        return body.turns ? body.lever * body.depth / body.inertia : 0;
    };
    return std::abs(frictionImpulse * (couplingOf(a) + couplingOf(b))) >
           holdsWithin * std::abs(closingSpeed());
}

bool Hit::momentsCancel() const {
    const auto turnOf = [](const HitBody& body) {
        return std::abs(body.lever * (body.omega(When::After) - body.omega(When::Before)));
    };
    return frictionActsAlongNormal() && turnOf(a) + turnOf(b) <= holdsWithin * closingSpeed();
}

bool Hit::followsFormula() const {
    const double parting = restitution * closingSpeed() + kick();
    return isAlone() && (!frictionActsAlongNormal() || momentsCancel()) &&
           std::abs(partingSpeed() - parting) <= holdsWithin * (closingSpeed() + parting);
}

bool Hit::isHeadOn() const {
    const double noise = holdsWithin * closingSpeed();
    const auto isStraight = [&](const HitBody& body) {
        return body.lever == 0 &&
               std::abs(split(body.before).y) + std::abs(split(body.after).y) + rimSpeedsOf(body) <= noise;
    };
    return isStraight(a) && isStraight(b) && isAlone();
}

std::optional<double> Hit::partingAngle() const {
    if (!b.isFree() || sticks || std::min(length(a.after), length(b.after)) <= holdsWithin * closingSpeed())
        return std::nullopt;
    return std::abs(degreesBetween(a.after, b.after));
}

Hit seenMovingAt(Hit hit, Vec2 velocity) {
    for (Vec2* own : {&hit.a.before, &hit.a.after, &hit.b.before, &hit.b.after})
        *own -= velocity;
    return hit;
}

LoopStep loopStepOf(const Event& event, Vec2 velocity, const SimulationSettings& simulation, double fps) {
    const int axis = axisOf(event.side);

    // A stepped mode's events are at its frames. In the exact mode the next frame is the first to see one,
    // and one that is a rounding error before a frame counts as at it.
    const double wait =
        simulation.bounce == BounceMode::Exact
            ? static_cast<double>(frameAt(event.time + 1e-9 / fps, fps) + 1) / fps - event.time
            : 0;
    const double speed = along(velocity, axis);
    const double after = along(event.position, axis) + speed * wait;
    return {after - speed / fps, speed, after};
}

Hit hitOf(const Event& event, const Scene& scene) {
    const SimulationSettings& settings = scene.settings.simulation;
    const Impact& impact = event.impact;
    const Vec2 normal = Vec2{} - event.normal;
    const Material surface =
        hasOtherShape(event.kind) ? materialOf(scene.shapes[event.other]) : materialOfSides(settings);
    return {hitBodyOf(event, scene, normal, 1),
            isBetweenFree(event) ? hitBodyOf(seenFromOther(event), scene, normal, -1)
                                 : HitBody{{infinity}, event.point, 0, impact.otherBefore, impact.otherAfter},
            normal,
            event.point,
            impact.impulse,
            impact.frictionImpulse,
            sticks(event) ? 0
            : event.joint ? scene.settings.joints[*event.joint].restitution
                          : restitutionBetween(materialOf(scene.shapes[event.ball]), surface, settings),
            event.kind == EventKind::Shape && !sticks(event) ? surface.kick : 0,
            sticks(event)};
}

bool isFlatHit(const Event& event, const Scene& scene) {
    if (event.joint)
        return false;
    // A corner that was pressed on the other shape before the hit can be a little off it.
    const double near = 1e-3 * massOf(scene.shapes[event.ball]).reach;
    // Whether the shape has corners in the plane of the contact on both sides of the point.
    const auto spansPoint = [&](const Geometry& geometry, Vec2 outward) {
        const Skeleton skeleton = skeletonOf(geometry);
        Interval span{0, 0};
        for (const Vec2 corner : skeleton.points)
            if (const Vec2 way = corner - event.point; std::abs(dot(way, outward) + skeleton.radius) <= near)
                span = {std::min(span.low, cross(way, outward)), std::max(span.high, cross(way, outward))};
        return span.low < -near && span.high > near;
    };
    if (!spansPoint(posed(scene.shapes[event.ball], {event.position, event.angle}), -event.normal))
        return false;
    if (event.kind == EventKind::Edge)
        return true;
    const Shape& other = scene.shapes[event.other];
    return spansPoint(isFree(other) ? posed(other, {event.otherPosition, event.otherAngle}) : other.geometry,
                      event.normal);
}

bool isStruck(const Event& event) {
    const auto approachOf = [](const Event& seen) {
        const double lever = cross(seen.point - seen.position, seen.normal);
        return -dot(seen.impact.before, seen.normal) - seen.impact.spinBefore * radiansPerDegree * lever;
    };
    const double own = approachOf(event);
    const double others =
        isBetweenFree(event) ? approachOf(seenFromOther(event)) : dot(event.impact.otherBefore, event.normal);
    return others - own > 1e-9 * (others + own); // Rounding does not decide a tie.
}

Event withStrikerFirst(const Event& event) {
    return isBetweenFree(event) && isStruck(event) ? seenFromOther(event) : event;
}

Passage passageOf(const Event& event, const Scene& scene) {
    const Box world = scene.settings.world.box();
    const int axis = axisOf(event.side);
    const bool isLow = along(inward(event.side), axis) > 0;
    Passage passage{isLow ? Inequality{along(event.point, axis), along(world.min, axis)}
                          : Inequality{along(world.max, axis), along(event.point, axis)},
                    scene.settings.simulation.edges[event.side] == EdgeMode::Periodic, event.point,
                    posed(scene.shapes[event.ball], {event.position, event.angle})};
    const double breadth = passage.byCentre ? 0 : along(sizeOf(bounds(passage.outline)), axis);
    if (event.kind == EventKind::Wrap)
        passage.goesOnAt = event.position + inward(event.side) * (along(sizeOf(world), axis) + breadth);
    else if (event.kind == EventKind::Respawn)
        passage.goesOnAt = emitterOf(scene.settings).position;
    return passage;
}

} // namespace carom
