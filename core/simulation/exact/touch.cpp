#include "simulation/exact/touch.h"

namespace carom::exact {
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

} // namespace

Touch touchAt(const State& state, Index ball, Partner partner, double time) {
    const LiveBall& own = state.balls[ball];
    const Flight flight = state.flightAt(own, time);
    Touch touch{ball, partner, {}};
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
    } else if (partner.kind == Partner::Kind::Side) {
        const auto side = static_cast<Side>(partner.index);
        touch.normal = inward(side);
        touch.gap = state.stage->roomAt(side, flight.position, own.radius);
    } else if (const Feature& feature = state.stage->obstacles.feature(partner.index); feature.isCorner()) {
        touchRound(flight.position - feature.point, own.radius + feature.radius, {1, 0});
    } else {
        touch.normal = feature.normal;
        touch.gap = dot(flight.position - feature.point, feature.normal) - (own.radius + feature.radius);
    }
    touch.approach = dot(partnerVelocity - flight.velocity, touch.normal);
    touch.noise = approachNoise(state.scales(), flight.velocity, partnerVelocity);
    return touch;
}

double restitutionOf(const State& state, const Touch& touch) {
    const Stage& stage = *state.stage;
    if (!stage.hasBallMaterials && touch.partner.kind == Partner::Kind::Ball)
        return stage.settings.restitution; // Spares two reads from memory that is seldom in the cache.
    Material other = materialOfSides(stage.settings);
    if (touch.partner.kind == Partner::Kind::Ball)
        other = stage.balls[touch.partner.index].material;
    else if (touch.partner.kind == Partner::Kind::Feature)
        other = stage.obstacles.solid(stage.obstacles.feature(touch.partner.index).solid).material;
    return stage.restitutionOf(touch.ball, other);
}

double slowLimit(const State& state, const Touch& touch) {
    const Scales& scales = state.scales();
    if (state.balls[touch.ball].packed || (!touch.isFixed() && state.balls[touch.partner.index].packed))
        return scales.slowSpeed();
    const double pull = std::abs(dot(state.gravity(), touch.normal));
    // At the highest tick rate, gravity can add more than the slow speed in one tick.
    const double floor = pull * scales.tick();
    return std::max(floor, std::min(scales.slowSpeed(), 1.5 * floor));
}

bool isLasting(const State& state, const Touch& touch) {
    return state.balls[touch.ball].held && (touch.isFixed() || state.balls[touch.partner.index].held) &&
           touch.approach <= std::max(slowLimit(state, touch), touch.noise);
}

bool isPassingThrough(const State& state, const Touch& touch) {
    return !touch.isFixed() && touch.gap < -state.scales().slop() &&
           (state.balls[touch.ball].crowded || state.balls[touch.partner.index].crowded);
}

bool isImpact(const State& state, const Touch& touch) {
    if (isLasting(state, touch) || isPassingThrough(state, touch))
        return false;
    // A ball that gravity is about to press into something gets an event too, so that it becomes held.
    return touch.approach > touch.noise || (touch.isFixed() && dot(state.gravity(), touch.normal) < 0);
}

} // namespace carom::exact
