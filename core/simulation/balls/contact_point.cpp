#include "simulation/balls/contact_point.h"

namespace carom::balls {
namespace {

/// Turns a normal that is within 1e-9 radians of an axis onto it. Rounding must not tilt a level hit:
/// millions of them would lift a ball off its floor.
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

Material materialOf(const State& state, const ContactPoint& contact) {
    if (contact.isWithObstacle())
        return solidOf(state, contact.collider).material;
    return contact.isFixed() ? materialOfSides(state.stage->settings)
                             : state.stage->bodies[contact.collider.index].material;
}

} // namespace

// In a mover's rotating frame, with p, v and a the ball's position, velocity and acceleration in the world, c
// and u the pivot's position and velocity, ω the angular velocity, n the normal and ⊥ perpendicular():
//
//   surface velocity       s = u - ω ⊥(p - c)
//   relative velocity      v' = v - s
//   relative acceleration  a' = a + 2 ω ⊥v' + ω² (p - c)
//   approach               -v'·n
//   pull                   max(-a'·n - (v' × n)² / d, 0)
//
// The last term is only for a corner, at the distance d: a ball that passes it sideways draws away from it.
ContactPoint moverContactAt(const State& state, Index ball, ColliderId collider, const Flight& flight,
                            double time) {
    assert(collider.kind == ColliderId::Kind::Mover);
    const Mover& mover = state.scenery.moverOf(collider.index);
    const Feature& feature = mover.obstacles.feature(collider.index - mover.firstFeature);
    const Transform transform = mover.transformAt(time);
    const Vec2 offset = transform.toOwn(flight.position) - feature.point;
    const Vec2 ownNormal = feature.isCorner() ? unit(offset) : feature.normal;
    const double distance = dot(offset, ownNormal);
    const Vec2 turned = rotated(ownNormal, transform.turn);
    const Vec2 normal = transform.omega == 0 ? snappedToAxis(turned) : turned;
    const Vec2 surface = transform.velocityAt(flight.position);
    const Vec2 relative = flight.velocity - surface;
    // In the mover's frame there are also the Coriolis and the centrifugal acceleration.
    const Vec2 acceleration = flight.acceleration + perpendicular(relative) * (2 * transform.omega) +
                              (flight.position - transform.pivot) * square(transform.omega);
    const double curving =
        feature.isCorner() && distance > 0 ? square(cross(relative, normal)) / distance : 0;
    return {.ball = ball,
            .collider = collider,
            .normal = normal,
            .gap = distance - (state.balls[ball].radius + feature.radius),
            .approach = -dot(relative, normal),
            .noise = approachNoise(state.scales(), flight.velocity, surface),
            .pull = std::max(-dot(acceleration, normal) - curving, 0.0)};
}

ContactPoint contactAt(const State& state, Index ball, ColliderId collider, double time) {
    assert(collider.kind != ColliderId::Kind::Ball || collider.index != ball);
    const HotBall& own = state.balls[ball];
    ContactPoint contact{ball, collider, {}}; // Every return is of this variable, so it is built in place.
    if (collider.kind == ColliderId::Kind::Mover) {
        contact = moverContactAt(state, ball, collider, state.flightAt(own, time), time);
        return contact;
    }
    const Flight flight = state.flightAt(own, time);
    Vec2 colliderVelocity;
    // The square of a shorter offset underflows, and then it gives no unit vector.
    const auto hasDirection = [](Vec2 offset) {
        return dot(offset, offset) >= std::numeric_limits<double>::min();
    };
    const auto meetRound = [&](Vec2 offset, double reach, Vec2 ifCoincident) {
        const double distance = length(offset);
        contact.normal = hasDirection(offset) ? snappedToAxis(offset / distance) : ifCoincident;
        contact.gap = distance - reach;
    };

    if (collider.kind == ColliderId::Kind::Ball) {
        const HotBall& other = state.balls[collider.index];
        const Flight otherFlight = state.flightAt(other, time);
        colliderVelocity = otherFlight.velocity;
        const Vec2 offset = flight.position - otherFlight.position - state.shiftOf(collider.image);
        meetRound(offset, own.radius + other.radius,
                  !hasDirection(offset)
                      ? coincidentNormal(state, ball, collider.index, flight.velocity - colliderVelocity)
                      : Vec2{});
        if (state.drag > 0)
            contact.pull = dot(otherFlight.acceleration - flight.acceleration, contact.normal);
    } else if (collider.kind == ColliderId::Kind::Side) {
        const auto side = static_cast<Side>(collider.index);
        contact.normal = inward(side);
        contact.gap = state.stage->roomAt(side, flight.position, own.radius);
    } else if (const Feature& feature = state.scenery.obstacles().feature(collider.index);
               feature.isCorner()) {
        meetRound(flight.position - feature.point, own.radius + feature.radius, {1, 0});
    } else {
        contact.normal = feature.normal;
        contact.gap = dot(flight.position - feature.point, feature.normal) - (own.radius + feature.radius);
    }
    contact.approach = dot(colliderVelocity - flight.velocity, contact.normal);
    contact.noise = approachNoise(state.scales(), flight.velocity, colliderVelocity);
    return contact;
}

const Solid& solidOf(const State& state, ColliderId collider) {
    assert(collider.kind == ColliderId::Kind::Feature || collider.kind == ColliderId::Kind::Mover);
    if (collider.kind == ColliderId::Kind::Feature)
        return state.scenery.obstacles().solidOf(collider.index);
    const Mover& mover = state.scenery.moverOf(collider.index);
    return mover.obstacles.solidOf(collider.index - mover.firstFeature);
}

bool facesNow(const State& state, Index ball, ColliderId collider) {
    assert(collider.kind == ColliderId::Kind::Feature || collider.kind == ColliderId::Kind::Mover);
    const Vec2 centre = state.flightAt(state.balls[ball], state.now).position;
    if (const Obstacles& still = state.scenery.obstacles(); collider.kind == ColliderId::Kind::Feature)
        return still.faces(still.feature(collider.index), centre);
    const Mover& mover = state.scenery.moverOf(collider.index);
    return mover.obstacles.faces(mover.obstacles.feature(collider.index - mover.firstFeature),
                                 mover.transformAt(state.now).toOwn(centre));
}

double restitutionOf(const State& state, const ContactPoint& contact) {
    const Stage& stage = *state.stage;
    if (!stage.hasBallMaterials && contact.collider.kind == ColliderId::Kind::Ball)
        return stage.settings.restitution; // Spares two reads from memory that is seldom in the cache.
    if (contact.isWithMover())
        if (const ColdBall& cold = state.cold[contact.ball];
            cold.moverBounces >= tuning::maxMoverBounces && state.now < cold.moverBouncesUntil)
            return 0;
    return stage.restitutionOf(contact.ball, materialOf(state, contact));
}

double frictionOf(const State& state, const ContactPoint& contact) {
    const Stage& stage = *state.stage;
    if (!stage.hasBallMaterials && contact.collider.kind == ColliderId::Kind::Ball)
        return stage.settings.friction;
    return stage.frictionOf(contact.ball, materialOf(state, contact));
}

double bumperSpeedOf(const State& state, const ContactPoint& contact) {
    return contact.isWithObstacle() ? solidOf(state, contact.collider).material.kick : 0;
}

Vec2 surfaceVelocity(const State& state, const ContactPoint& contact) {
    if (!contact.isWithMover())
        return {};
    const HotBall& ball = state.balls[contact.ball];
    const Vec2 point =
        state.flightAt(ball, state.now).position - contact.normal * (ball.radius + contact.gap);
    return state.scenery.moverOf(contact.collider.index).transformAt(state.now).velocityAt(point);
}

Scales scalesOf(const State& state, const ContactPoint& contact) {
    Scales scales = state.scales();
    for (const Index ball : {contact.ball, contact.isFixed() ? contact.ball : contact.collider.index})
        if (state.balls[ball].speck)
            scales.radius = std::min(scales.radius, state.balls[ball].radius);
    return scales;
}

double slowLimit(const State& state, const ContactPoint& contact) {
    const Scales& scales = state.scales();
    if (state.balls[contact.ball].packed ||
        (!contact.isFixed() && state.balls[contact.collider.index].packed))
        return std::max(scales.slowSpeed(), contact.pull * scales.tick());
    const double pull =
        (contact.isWithMover() ? contact.pull : std::abs(dot(state.gravity(), contact.normal))) + state.drag;
    // At the highest tick rate, the pull can add more than the slow speed in one tick.
    const double floor = pull * scales.tick();
    return std::max(floor, std::min(scales.slowSpeed(), 1.5 * floor));
}

bool isLasting(const State& state, const ContactPoint& contact) {
    if (!state.balls[contact.ball].held || !(contact.isFixed() || state.balls[contact.collider.index].held))
        return false;
    double limit = slowLimit(state, contact);
    // An approach that is slow for other balls would take a speck deep into one of them. At a wall,
    // contact/sinking.cpp stops the speck instead.
    if (!contact.isFixed() && hasSpeck(state, contact))
        limit = std::min(limit, scalesOf(state, contact).slowSpeed() + state.drag * state.scales().tick());
    return contact.approach <= std::max(limit, contact.noise) || isSqueeze(state, contact);
}

bool isImpact(const State& state, const ContactPoint& contact) {
    if (isLasting(state, contact) || isPassingThrough(state, contact))
        return false;
    // A ball that is about to be pressed into something gets an event too, so that it becomes held.
    const bool standsStill = contact.isFixed() && !contact.isWithMover();
    return contact.approach > contact.noise ||
           (standsStill ? dot(state.gravity(), contact.normal) < 0 : contact.pull > 0);
}

} // namespace carom::balls
