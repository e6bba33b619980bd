#pragma once

// The contact of one ball with one partner at one instant, and whether an event or the solver handles it.

#include "simulation/balls/state.h"

namespace carom::balls {

struct ContactPoint {
    Index ball = 0;
    ColliderId collider;
    Vec2 normal; ///< From the partner to the ball.
    double gap = 0;
    double approach = 0; ///< The speed at which the gap closes.
    double noise = 0;    ///< Rounding alone can give an approach up to this.
    double pull = 0;     ///< How fast the approach grows. Set only against a mover, or a ball under drag.

    /// No ball can push its partner.
    bool isFixed() const { return collider.kind != ColliderId::Kind::Ball; }
    bool isWithMover() const { return collider.kind == ColliderId::Kind::Mover; }
    bool isWithObstacle() const { return collider.kind == ColliderId::Kind::Feature || isWithMover(); }
};

ContactPoint contactAt(const State& state, Index ball, ColliderId collider, double time);
/// For a ball on this `flight` at `time`, whatever path it is really on.
ContactPoint moverContactAt(const State& state, Index ball, ColliderId collider, const Flight& flight,
                            double time);

/// These two are for a partner that is an obstacle.
const Solid& solidOf(const State& state, ColliderId collider);
bool facesNow(const State& state, Index ball, ColliderId collider);

double restitutionOf(const State& state, const ContactPoint& contact);
double frictionOf(const State& state, const ContactPoint& contact);
double bumperSpeedOf(const State& state, const ContactPoint& contact);
/// Of a fixed partner, now, where the ball touches it.
Vec2 surfaceVelocity(const State& state, const ContactPoint& contact);
/// The ball's radius or, of two balls, the smaller. An overlap is judged by this.
double smallerRadius(const State& state, const ContactPoint& contact);

inline bool hasSpeck(const State& state, const ContactPoint& contact) {
    return state.balls[contact.ball].speck ||
           (!contact.isFixed() && state.balls[contact.collider.index].speck);
}
/// The stage's, or a speck's own.
Scales scalesOf(const State& state, const ContactPoint& contact);

inline double approachNoise(const Scales& scales, Vec2 a, Vec2 b) {
    return 1e-13 * (std::abs(a.x) + std::abs(a.y) + std::abs(b.x) + std::abs(b.y)) +
           1e-12 * scales.slowSpeed();
}

/// The fastest approach that can be lasting contact. It is zero for a level hit between free balls, and
/// without gravity, so that slow billiards stay exact.
double slowLimit(const State& state, const ContactPoint& contact);

/// Whether a mover is pressing the two into each other. A much faster approach comes from a hit, and is one.
inline bool isSqueeze(const State& state, const ContactPoint& contact) {
    const auto isPressed = [&](Index ball) {
        return state.balls[ball].squeezed && contact.approach <= 2 * state.caches[ball].squeezeSpeed +
                                                                     state.scales().slowSpeed() +
                                                                     contact.pull * state.scales().tick();
    };
    return isPressed(contact.ball) && (contact.isFixed() || isPressed(contact.collider.index));
}

/// Whether the approach is left to the solver and makes no event.
bool isLasting(const State& state, const ContactPoint& contact);

/// Whether the pair was put together in a crowd, and has yet to part.
bool isPassingThrough(const State& state, const ContactPoint& contact);

/// Whether a touch with no gap left is an event. Prediction and impact both call this, so they agree.
bool isImpact(const State& state, const ContactPoint& contact);

/// Calls `visit(touch)` for each side and feature within `reach` of a ball's surface now.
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
                stage.rules.meet(stage.balls[ball].layer, obstacles.solidOf(index).layer))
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

/// The same, and then for the balls for which `wanted(other)` is true.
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
