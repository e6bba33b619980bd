#pragma once

// The contact of one ball with one partner at one instant, and whether an event or the solver handles it.

#include "simulation/balls/state.h"

namespace carom::balls {

struct Touch {
    Index ball = 0;
    Partner partner;
    Vec2 normal; ///< From the partner to the ball.
    double gap = 0;
    double approach = 0; ///< The speed at which the gap closes.
    double noise = 0;    ///< Rounding alone can give an approach up to this.
    double pull = 0;     ///< How fast the approach grows. Set only against a mover, or a ball under drag.

    /// No ball can push its partner.
    bool isFixed() const { return partner.kind != Partner::Kind::Ball; }
    bool isWithMover() const { return partner.kind == Partner::Kind::Mover; }
    bool isWithObstacle() const { return partner.kind == Partner::Kind::Feature || isWithMover(); }
};

Touch touchAt(const State& state, Index ball, Partner partner, double time);
/// For a ball on this `flight` at `time`, whatever path it is really on.
Touch touchOfMover(const State& state, Index ball, Partner partner, const Flight& flight, double time);

/// These two are for a partner that is an obstacle.
const Solid& solidOf(const State& state, Partner partner);
bool facesNow(const State& state, Index ball, Partner partner);

double restitutionOf(const State& state, const Touch& touch);
double frictionOf(const State& state, const Touch& touch);
double kickOf(const State& state, const Touch& touch);
/// Of a fixed partner, now, where the ball touches it.
Vec2 surfaceVelocity(const State& state, const Touch& touch);
/// The ball's radius or, of two balls, the smaller. An overlap is judged by this.
double smallerRadius(const State& state, const Touch& touch);

inline bool hasSpeck(const State& state, const Touch& touch) {
    return state.balls[touch.ball].speck || (!touch.isFixed() && state.balls[touch.partner.index].speck);
}
/// The stage's, or a speck's own.
Scales scalesOf(const State& state, const Touch& touch);

inline double approachNoise(const Scales& scales, Vec2 a, Vec2 b) {
    return 1e-13 * (std::abs(a.x) + std::abs(a.y) + std::abs(b.x) + std::abs(b.y)) +
           1e-12 * scales.slowSpeed();
}

/// The fastest approach that can be lasting contact. It is zero for a level hit between free balls, and
/// without gravity, so that slow billiards stay exact.
double slowLimit(const State& state, const Touch& touch);

/// Whether a mover is pressing the two into each other. A much faster approach comes from a hit, and is one.
inline bool isSqueeze(const State& state, const Touch& touch) {
    const auto isPressed = [&](Index ball) {
        return state.balls[ball].squeezed && touch.approach <= 2 * state.rests[ball].squeezeSpeed +
                                                                   state.scales().slowSpeed() +
                                                                   touch.pull * state.scales().tick();
    };
    return isPressed(touch.ball) && (touch.isFixed() || isPressed(touch.partner.index));
}

/// Whether the approach is left to the solver and makes no event.
bool isLasting(const State& state, const Touch& touch);

/// Whether the pair was put together in a crowd, and has yet to part.
bool isPassingThrough(const State& state, const Touch& touch);

/// Whether a touch with no gap left is an event. Prediction and impact both call this, so they agree.
bool isImpact(const State& state, const Touch& touch);

/// Calls `visit(touch)` for each side and feature within `reach` of a ball's surface now.
template <class Visit>
void forEachFixedTouch(State& state, Index ball, double reach, Visit visit) {
    const Stage& stage = *state.stage;
    const Vec2 centre = state.flightAt(state.balls[ball], state.now).position;
    const double radius = state.balls[ball].radius;
    const auto offer = [&](Partner partner) {
        if (const Touch touch = touchAt(state, ball, partner, state.now); touch.gap <= reach)
            visit(touch);
    };
    for (const Side side : allSides)
        if (stage.settings.edges[side] == EdgeMode::Bounce && stage.roomAt(side, centre, radius) <= reach)
            offer({static_cast<Index>(side), Partner::Kind::Side});
    const auto offerFeatures = [&](const RemainingObstacles& body, Vec2 at, Index first, Partner::Kind kind) {
        body.forEachFeatureIn(boxAround(at, radius + reach), [&](Index index) {
            ++state.work;
            if (body.all().faces(body.feature(index), at) &&
                stage.rules.meet(stage.balls[ball].layer, body.solidOf(index).layer))
                offer({first + index, kind});
        });
    };
    if (!state.scenery.isEmpty()) {
        offerFeatures(state.scenery.obstacles(), centre, 0, Partner::Kind::Feature);
        state.scenery.forEachMoverIn(boxAround(centre, radius + reach), [&](const Mover& mover) {
            if (!mover.isSensor)
                offerFeatures(mover.body, mover.poseAt(state.now).toOwn(centre), mover.firstFeature,
                              Partner::Kind::Mover);
        });
    }
}

/// The same, and then for the balls for which `wanted(other)` is true.
template <class Wanted, class Visit>
void forEachTouch(State& state, Index ball, double reach, Wanted wanted, Visit visit) {
    forEachFixedTouch(state, ball, reach, std::ref(visit));
    const Vec2 centre = state.flightAt(state.balls[ball], state.now).position;
    const double radius = state.balls[ball].radius;
    state.forEachNeighbour(ball, [&](Index other, Step image) {
        if (!wanted(other))
            return;
        const LiveBall& neighbour = state.balls[other];
        const Vec2 offset = centre - state.flightAt(neighbour, state.now).position - state.shiftOf(image);
        if (dot(offset, offset) <= square(radius + neighbour.radius + reach))
            if (const Touch touch = touchAt(state, ball, {other, Partner::Kind::Ball, image}, state.now);
                touch.gap <= reach)
                visit(touch);
    });
}

} // namespace carom::balls
