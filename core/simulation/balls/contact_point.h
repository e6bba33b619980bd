#pragma once

// The contact of one ball with one collider at one instant, and whether an event or the solver handles it.

#include "simulation/balls/state.h"

namespace carom::balls {

struct ContactPoint {
    Index ball = 0;
    ColliderId collider;
    Vec2 normal;         ///< A unit vector from the collider to the ball.
    double gap = 0;      ///< The distance between the surfaces, in px. Negative for an overlap.
    double approach = 0; ///< The speed at which the gap closes, in px/s.
    double noise = 0;    ///< Rounding alone can give an approach of up to this many px/s.
    /// How fast the approach grows, in px/s². Set only against a mover, or between balls under table drag.
    double pull = 0;

    /// Whether the collider is a side or an obstacle, which no ball can push. A mover counts as fixed.
    bool isFixed() const { return collider.kind != ColliderId::Kind::Ball; }
    bool isWithMover() const { return collider.kind == ColliderId::Kind::Mover; }
    bool isWithObstacle() const { return collider.kind == ColliderId::Kind::Feature || isWithMover(); }
};

/// Measures the contact at `time`, with each ball on its present path. The gap may be of any size.
ContactPoint contactAt(const State& state, Index ball, ColliderId collider, double time);
/// Measures the contact with a mover's feature as if the ball's motion at `time` were `flight`, whatever path
/// it is really on.
ContactPoint moverContactAt(const State& state, Index ball, ColliderId collider, const Flight& flight,
                            double time);

/// The solid that owns the collider, which must be a feature of an obstacle.
const Solid& solidOf(const State& state, ColliderId collider);
/// Whether the ball is now in the domain of the collider, which must be a feature of an obstacle. See
/// Obstacles::faces().
bool facesNow(const State& state, Index ball, ColliderId collider);

double restitutionOf(const State& state, const ContactPoint& contact);
double frictionOf(const State& state, const ContactPoint& contact);
double bumperSpeedOf(const State& state, const ContactPoint& contact);
/// The velocity of a mover's surface at the contact point, now. Zero for any other collider.
Vec2 surfaceVelocity(const State& state, const ContactPoint& contact);
/// The ball's radius or, of two balls, the smaller one's. The depth of an overlap is judged against this.
inline double smallerRadius(const State& state, const ContactPoint& contact) {
    return std::min(state.balls[contact.ball].radius,
                    contact.isFixed() ? infinity : state.balls[contact.collider.index].radius);
}

inline bool hasSpeck(const State& state, const ContactPoint& contact) {
    return state.balls[contact.ball].speck ||
           (!contact.isFixed() && state.balls[contact.collider.index].speck);
}
/// The thresholds for a contact: the stage's or, if a speck takes part, the smallest speck's own.
Scales scalesOf(const State& state, const ContactPoint& contact);

/// The closing speed, in px/s, that rounding alone can give to two bodies with velocities `a` and `b`.
inline double approachNoise(const Scales& scales, Vec2 a, Vec2 b) {
    return 1e-13 * (std::abs(a.x) + std::abs(a.y) + std::abs(b.x) + std::abs(b.y)) +
           1e-12 * scales.slowSpeed();
}

/// The fastest approach, in px/s, that can be lasting contact. Between balls that are not packed it follows
/// the acceleration that presses them together. So it is zero for a level hit and without gravity, and slow
/// billiards stay exact.
double slowLimit(const State& state, const ContactPoint& contact);

/// Whether the contact is part of a squeeze: a mover is pressing its two bodies into each other. An approach
/// much faster than the squeeze's own comes from a hit, and is handled as a hit.
inline bool isSqueeze(const State& state, const ContactPoint& contact) {
    const auto isPressed = [&](Index ball) {
        return state.balls[ball].squeezed && contact.approach <= 2 * state.caches[ball].squeezeSpeed +
                                                                     state.scales().slowSpeed() +
                                                                     contact.pull * state.scales().tick();
    };
    return isPressed(contact.ball) && (contact.isFixed() || isPressed(contact.collider.index));
}

/// Whether the contact is lasting: its balls are held and close so slowly that it is left to the solver, and
/// makes no event.
bool isLasting(const State& state, const ContactPoint& contact);

/// Whether two overlapping balls ignore each other, because one was placed in a crowd and they have yet to
/// part.
inline bool isPassingThrough(const State& state, const ContactPoint& contact) {
    return !contact.isFixed() && contact.gap < -state.scales().slop() &&
           (state.balls[contact.ball].crowded || state.balls[contact.collider.index].crowded);
}

/// Whether a contact with no gap left is an event. Prediction and impact go by the same tests, so they agree.
bool isImpact(const State& state, const ContactPoint& contact);

/// Calls `visit(contact)` for each wall within `reach` px of a ball's surface now. A wall is a bouncing side,
/// or a feature of an obstacle, moving or not.
template <class Visit>
void forEachWallContact(State& state, Index ball, double reach, Visit visit) {
    const Stage& stage = *state.stage;
    const Vec2 centre = state.flightAt(state.balls[ball], state.now).position;
    const double radius = state.balls[ball].radius;
    const auto offer = [&](ColliderId collider) {
        if (const ContactPoint contact = contactAt(state, ball, collider, state.now); contact.gap <= reach)
            visit(contact);
    };
    for (const Side side : allSides)
        if (stage.settings.edges[side] == EdgeMode::Bounce && stage.roomAt(side, centre, radius) <= reach)
            offer({static_cast<Index>(side), ColliderId::Kind::Side});
    const auto offerFeatures = [&](const Obstacles& obstacles, Vec2 at, Index first, ColliderId::Kind kind) {
        obstacles.forEachFeatureIn(boxAround(at, radius + reach), [&](Index index) {
            ++state.work;
            if (obstacles.faces(obstacles.feature(index), at) &&
                stage.rules.meet(stage.bodies[ball].layer, obstacles.solidOf(index).layer))
                offer({first + index, kind});
        });
    };
    if (!state.scenery.isEmpty()) {
        offerFeatures(state.scenery.obstacles(), centre, 0, ColliderId::Kind::Feature);
        state.scenery.forEachMoverIn(boxAround(centre, radius + reach), [&](const Mover& mover) {
            if (!mover.isSensor)
                offerFeatures(mover.obstacles, mover.transformAt(state.now).toOwn(centre), mover.firstFeature,
                              ColliderId::Kind::Mover);
        });
    }
}

/// Calls `visit(contact)` for each wall within `reach` px of a ball's surface now, and then for each ball
/// within that reach for which `wanted(other)` is true.
template <class Wanted, class Visit>
void forEachContact(State& state, Index ball, double reach, Wanted wanted, Visit visit) {
    forEachWallContact(state, ball, reach, std::ref(visit));
    const Vec2 centre = state.flightAt(state.balls[ball], state.now).position;
    const double radius = state.balls[ball].radius;
    state.forEachNeighbour(ball, [&](Index other, Step image) {
        if (!wanted(other))
            return;
        const HotBall& neighbour = state.balls[other];
        const Vec2 offset = centre - state.flightAt(neighbour, state.now).position - state.shiftOf(image);
        if (dot(offset, offset) <= square(radius + neighbour.radius + reach))
            if (const ContactPoint contact =
                    contactAt(state, ball, {other, ColliderId::Kind::Ball, image}, state.now);
                contact.gap <= reach)
                visit(contact);
    });
}

} // namespace carom::balls
