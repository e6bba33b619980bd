#include "simulation/balls/contact_point.h"

namespace carom::balls {
namespace {

/// Rounding must not tilt a level hit: millions of them would lift a ball off its floor.
Vec2 snappedToAxis(Vec2 normal) {
    constexpr double tilt = 1e-9;
    if (std::abs(normal.y) < tilt)
        return {std::copysign(1.0, normal.x), 0};
    return std::abs(normal.x) < tilt ? Vec2{0, std::copysign(1.0, normal.y)} : normal;
}

/// The normal for two balls with the same centre. It is their relative velocity if they have one. Otherwise
/// it is level, so that no ball is lifted, provided that all balls would fit in a row. Otherwise each pair
/// gets a different angle.
Vec2 coincidentNormal(const State& state, Index ball, Index other, Vec2 relativeVelocity) {
    if (relativeVelocity != Vec2{})
        return unit(relativeVelocity);
    const Vec2 level = unit(perpendicular(state.gravity()));
    const double row = 2 * state.stage->largestRadius * static_cast<double>(state.balls.size());
    const bool rowFits = state.gravity() != Vec2{} && row <= std::abs(dot(sizeOf(state.stage->world), level));
    return (rowFits ? level : direction(137.5 * (static_cast<double>(ball) + other - 1))) *
           (ball > other ? 1 : -1);
}

Material materialOf(const State& state, const Touch& touch) {
    if (touch.isWithObstacle())
        return solidOf(state, touch.partner).material;
    return touch.isFixed() ? materialOfSides(state.stage->settings)
                           : state.stage->balls[touch.partner.index].material;
}

} // namespace

Touch touchOfMover(const State& state, Index ball, Partner partner, const Flight& flight, double time) {
    const Mover& mover = state.scenery.moverOf(partner.index);
    const Feature& feature = mover.body.feature(partner.index - mover.firstFeature);
    const Pose pose = mover.poseAt(time);
    const Vec2 offset = pose.toOwn(flight.position) - feature.point;
    const Vec2 ownNormal = feature.isCorner() ? unit(offset) : feature.normal;
    const double distance = dot(offset, ownNormal);
    const Vec2 turned = rotated(ownNormal, pose.turn);
    const Vec2 normal = pose.omega == 0 ? snappedToAxis(turned) : turned;
    const Vec2 surface = pose.velocityAt(flight.position);
    const Vec2 relative = flight.velocity - surface;
    // In the mover's frame there are also the Coriolis and the centrifugal acceleration.
    const Vec2 acceleration = flight.acceleration + perpendicular(relative) * (2 * pose.omega) +
                              (flight.position - pose.pivot) * square(pose.omega);
    const double curving =
        feature.isCorner() && distance > 0 ? square(cross(relative, normal)) / distance : 0;
    return {.ball = ball,
            .partner = partner,
            .normal = normal,
            .gap = distance - (state.balls[ball].radius + feature.radius),
            .approach = -dot(relative, normal),
            .noise = approachNoise(state.scales(), flight.velocity, surface),
            .pull = std::max(-dot(acceleration, normal) - curving, 0.0)};
}

Touch touchAt(const State& state, Index ball, Partner partner, double time) {
    const LiveBall& own = state.balls[ball];
    Touch touch{ball, partner, {}}; // Each return is of this one, so that it is built in place.
    if (partner.kind == Partner::Kind::Mover) {
        touch = touchOfMover(state, ball, partner, state.flightAt(own, time), time);
        return touch;
    }
    const Flight flight = state.flightAt(own, time);
    Vec2 partnerVelocity;
    const auto touchRound = [&](Vec2 offset, double reach, Vec2 ifCoincident) {
        const double distance = length(offset);
        touch.normal = distance > 0 ? snappedToAxis(offset / distance) : ifCoincident;
        touch.gap = distance - reach;
    };

    if (partner.kind == Partner::Kind::Ball) {
        const LiveBall& other = state.balls[partner.index];
        const Flight otherFlight = state.flightAt(other, time);
        partnerVelocity = otherFlight.velocity;
        const Vec2 offset = flight.position - otherFlight.position - state.shiftOf(partner.image);
        touchRound(offset, own.radius + other.radius,
                   offset == Vec2{}
                       ? coincidentNormal(state, ball, partner.index, flight.velocity - partnerVelocity)
                       : Vec2{});
        if (state.drag > 0)
            touch.pull = dot(otherFlight.acceleration - flight.acceleration, touch.normal);
    } else if (partner.kind == Partner::Kind::Side) {
        const auto side = static_cast<Side>(partner.index);
        touch.normal = inward(side);
        touch.gap = state.stage->roomAt(side, flight.position, own.radius);
    } else if (const Feature& feature = state.scenery.obstacles().feature(partner.index);
               feature.isCorner()) {
        touchRound(flight.position - feature.point, own.radius + feature.radius, {1, 0});
    } else {
        touch.normal = feature.normal;
        touch.gap = dot(flight.position - feature.point, feature.normal) - (own.radius + feature.radius);
    }
    touch.approach = dot(partnerVelocity - flight.velocity, touch.normal);
    touch.noise = approachNoise(state.scales(), flight.velocity, partnerVelocity);
    return touch;
}

const Solid& solidOf(const State& state, Partner partner) {
    if (partner.kind == Partner::Kind::Feature)
        return state.scenery.obstacles().solidOf(partner.index);
    const Mover& mover = state.scenery.moverOf(partner.index);
    return mover.body.solidOf(partner.index - mover.firstFeature);
}

bool facesNow(const State& state, Index ball, Partner partner) {
    const Vec2 centre = state.flightAt(state.balls[ball], state.now).position;
    if (const RemainingObstacles& still = state.scenery.obstacles(); partner.kind == Partner::Kind::Feature)
        return still.all().faces(still.feature(partner.index), centre);
    const Mover& mover = state.scenery.moverOf(partner.index);
    return mover.body.all().faces(mover.body.feature(partner.index - mover.firstFeature),
                                  mover.poseAt(state.now).toOwn(centre));
}

double restitutionOf(const State& state, const Touch& touch) {
    const Stage& stage = *state.stage;
    if (!stage.hasBallMaterials && touch.partner.kind == Partner::Kind::Ball)
        return stage.settings.restitution; // Spares two reads from memory that is seldom in the cache.
    if (touch.isWithMover())
        if (const Extra& extra = state.extras[touch.ball];
            extra.moverBounces >= tuning::maxMoverBounces && state.now < extra.moverBouncesUntil)
            return 0;
    return stage.restitutionOf(touch.ball, materialOf(state, touch));
}

double frictionOf(const State& state, const Touch& touch) {
    const Stage& stage = *state.stage;
    if (!stage.hasBallMaterials && touch.partner.kind == Partner::Kind::Ball)
        return stage.settings.friction;
    return stage.frictionOf(touch.ball, materialOf(state, touch));
}

double kickOf(const State& state, const Touch& touch) {
    return touch.isWithObstacle() ? solidOf(state, touch.partner).material.kick : 0;
}

Vec2 surfaceVelocity(const State& state, const Touch& touch) {
    if (!touch.isWithMover())
        return {};
    const LiveBall& ball = state.balls[touch.ball];
    const Vec2 point = state.flightAt(ball, state.now).position - touch.normal * (ball.radius + touch.gap);
    return state.scenery.moverOf(touch.partner.index).poseAt(state.now).velocityAt(point);
}

double smallerRadius(const State& state, const Touch& touch) {
    return std::min(state.balls[touch.ball].radius,
                    touch.isFixed() ? infinity : state.balls[touch.partner.index].radius);
}

Scales scalesOf(const State& state, const Touch& touch) {
    Scales scales = state.scales();
    for (const Index ball : {touch.ball, touch.isFixed() ? touch.ball : touch.partner.index})
        if (state.balls[ball].speck)
            scales.radius = std::min(scales.radius, state.balls[ball].radius);
    return scales;
}

double slowLimit(const State& state, const Touch& touch) {
    const Scales& scales = state.scales();
    if (state.balls[touch.ball].packed || (!touch.isFixed() && state.balls[touch.partner.index].packed))
        return std::max(scales.slowSpeed(), touch.pull * scales.tick());
    const double pull =
        (touch.isWithMover() ? touch.pull : std::abs(dot(state.gravity(), touch.normal))) + state.drag;
    // At the highest tick rate, the pull can add more than the slow speed in one tick.
    const double floor = pull * scales.tick();
    return std::max(floor, std::min(scales.slowSpeed(), 1.5 * floor));
}

bool isLasting(const State& state, const Touch& touch) {
    if (!state.balls[touch.ball].held || !(touch.isFixed() || state.balls[touch.partner.index].held))
        return false;
    double limit = slowLimit(state, touch);
    // What is slow for other balls would take a speck deep into one of them. At a wall, sinking.cpp stops it.
    if (!touch.isFixed() && hasSpeck(state, touch))
        limit = std::min(limit, scalesOf(state, touch).slowSpeed() + state.drag * state.scales().tick());
    return touch.approach <= std::max(limit, touch.noise) || isSqueeze(state, touch);
}

bool isPassingThrough(const State& state, const Touch& touch) {
    return !touch.isFixed() && touch.gap < -state.scales().slop() &&
           (state.balls[touch.ball].crowded || state.balls[touch.partner.index].crowded);
}

bool isImpact(const State& state, const Touch& touch) {
    if (isLasting(state, touch) || isPassingThrough(state, touch))
        return false;
    // A ball that is about to be pressed into something gets an event too, so that it becomes held.
    const bool standsStill = touch.isFixed() && !touch.isWithMover();
    return touch.approach > touch.noise ||
           (standsStill ? dot(state.gravity(), touch.normal) < 0 : touch.pull > 0);
}

} // namespace carom::balls
