#include "simulation/exact/sieve.h"
#include "simulation/exact/steps.h"

namespace carom::exact {
namespace {

/// The search for one ball's earliest event. Delays are seconds from now.
class Search {
public:
    Search(State& state, Index ball)
        : state_(state), stage_(*state.stage), ball_(ball), own_(state.balls[ball]),
          flight_(state.flightAt(own_, state.now)), end_(own_.held ? state.nextTickTime() : 1),
          horizon_(end_ - state.now) {}

    /// With `entered`, the event found before still stands, and only the cells beyond it are searched.
    void run(BallGrid::Crossing entered = {}) {
        const BallGrid::Exit exit = state_.grid.exit(ball_, flight_);
        const double exitTime = exit.time <= horizon_ ? timeAfter(exit.time) : infinity;
        if (!looksPastCell(stage_))
            horizon_ = std::min(horizon_, exit.time);
        if (const Pending& known = state_.pending[ball_]; entered && known.time < infinity) {
            next_ = known;
            horizon_ = known.time - state_.now;
        }
        if (!state_.grid.isFarFromSides(ball_, flight_.position))
            for (const Side side : allSides)
                lookAt(side);
        state_.forEachBatch(ball_, entered,
                            [&](std::span<const Index> others, Step image) { lookAt(others, image); });
        stage_.obstacles.forEachFeatureAlong(flight_, own_.radius, horizon_,
                                             [&](Index index) { lookAt(index); });
        if (!stage_.sensors.empty())
            lookAtSensors();
        state_.pending[ball_] = next_;
        state_.pending[ball_].crossing = exitTime < next_.time ? exit.crossing : BallGrid::Crossing{};
        state_.queue.set(ball_, std::min(exitTime, next_.time));
    }

    bool runAndFindTouching(Partner partner, double reach) {
        justHit_ = partner;
        touchReach_ = reach;
        run();
        return touchesMore_;
    }

    /// Searching for obstacles costs in proportion to the path's length, so then it stops at the cell's
    /// border.
    static bool looksPastCell(const Stage& stage) { return stage.obstacles.empty() && stage.sensors.empty(); }

private:
    double timeAfter(double delay) const { return std::min(state_.now + delay, end_); }
    bool isEarliest(double delay) const {
        return delay < horizon_ || (delay == horizon_ && next_.time == infinity);
    }

    void take(double delay, Pending::Kind kind, Partner partner = {}, std::uint32_t version = 0) {
        horizon_ = delay;
        next_ = {timeAfter(delay), partner, version, kind};
    }

    void offerImpact(double delay, Partner partner, std::uint32_t version = 0) {
        const Touch touch = touchAt(state_, ball_, partner, timeAfter(delay));
        if (isImpact(state_, touch))
            take(delay, Pending::Kind::Impact, partner, version);
        else if (own_.held && partner.kind == Partner::Kind::Feature &&
                 sinksTooDeep(state_, touch, timeAfter(delay)))
            take(delay, Pending::Kind::Sinking, partner);
    }

    void lookAt(Side side) {
        const EdgeMode mode = stage_.settings.edges[side];
        if (mode == EdgeMode::Open)
            return;
        const double room = stage_.roomAt(side, flight_.position, own_.radius);
        const double rate = dot(flight_.velocity, inward(side));
        const double pull = dot(flight_.acceleration, inward(side));
        touchesMore_ |= mode == EdgeMode::Bounce && room <= touchReach_;
        const bool leaves = mode == EdgeMode::Remove || mode == EdgeMode::Respawn;
        double delay = leaves && room <= 0 && rate == 0 && pull == 0 ? 0 : fallTime(room, rate, pull);
        if (mode == EdgeMode::Respawn || mode == EdgeMode::Wrap)
            delay = std::max(delay, state_.extras[ball_].passesAfter - state_.now);
        if (!isEarliest(delay))
            return;
        const Partner partner{static_cast<Index>(side), Partner::Kind::Side};
        if (mode == EdgeMode::Bounce)
            offerImpact(delay, partner);
        else
            take(delay, Pending::Kind::Passage, partner);
    }

    void lookAt(std::span<const Index> others, Step image) {
        // The ball that it has just bounced off is flying away, and is skipped.
        const Sieve sieve{flight_,
                          state_.now,
                          own_.radius,
                          touchReach_,
                          state_.shiftOf(image),
                          {ball_, justHit_.image == image ? justHit_.index : noBall}};
        for (std::uint64_t kept = sieve.kept(state_.balls.data(), others); kept != 0; kept &= kept - 1)
            if (const Index other = others[static_cast<std::size_t>(std::countr_zero(kept))];
                state_.mayMeet(ball_, other))
                lookAt(other, image);
    }

    void lookAt(Index other, Step image) {
        const LiveBall& neighbour = state_.balls[other];
        const Flight theirs = state_.flightAt(neighbour, state_.now);
        const Vec2 offset = flight_.position - theirs.position - state_.shiftOf(image);
        const double reach = own_.radius + neighbour.radius;
        // A sleeper is woken just before it is touched, while it still has room for its hop.
        const double delay = neighbour.asleep ? meetTime({offset, flight_.velocity, flight_.acceleration},
                                                         reach + state_.scales().slop() / 2, horizon_)
                                              : meetTime(offset, flight_.velocity - theirs.velocity, reach);
        const Partner partner{other, Partner::Kind::Ball, image};
        touchesMore_ |= dot(offset, offset) <= square(reach + touchReach_);
        if (!isEarliest(delay))
            return;
        if (neighbour.asleep)
            take(delay, Pending::Kind::Waking, partner, neighbour.version);
        // Between two balls in free flight, a meeting that is yet to come is always an impact.
        else if (delay > 0 && !own_.held)
            take(delay, Pending::Kind::Impact, partner, neighbour.version);
        else
            offerImpact(delay, partner, neighbour.version);
    }

    void lookAt(Index index) {
        const Feature& feature = stage_.obstacles.feature(index);
        state_.work += 4;
        const double delay = stage_.obstacles.hitTime(feature, flight_, own_.radius, horizon_);
        if (isEarliest(delay) &&
            stage_.rules.meet(stage_.balls[ball_].layer, stage_.obstacles.solid(feature.solid).layer))
            offerImpact(delay, {index, Partner::Kind::Feature});
    }

    /// Finds when the ball's rim next passes any face or corner of a sensor; resume() sees what it means.
    void lookAtSensors() {
        const double known = std::max(state_.extras[ball_].sensorsKnownUntil - state_.now, 0.0);
        const Flight later = flight_.after(known);
        double horizon = horizon_ - known;
        if (horizon < 0)
            return;
        stage_.sensors.forEachFeatureAlong(later, own_.radius, horizon, [&](Index index) {
            const double delay = crossingDelay(stage_.sensors.feature(index), later, horizon);
            state_.work += 4;
            if (isEarliest(known + delay)) {
                horizon = delay;
                take(known + delay, Pending::Kind::Sensor);
            }
        });
    }

    double crossingDelay(const Feature& feature, const Flight& flight, double horizon) const {
        const Vec2 offset = flight.position - feature.point;
        const double reach = own_.radius + feature.radius;
        if (feature.isCorner())
            return crossTime({offset, flight.velocity, flight.acceleration}, reach, horizon);
        const double gap = dot(offset, feature.normal) - reach;
        const double rate = dot(flight.velocity, feature.normal);
        const double pull = dot(flight.acceleration, feature.normal);
        const double sign = gap < 0 ? -1 : 1;
        const double first = fallTime(sign * gap, sign * rate, sign * pull);
        const double second = pull != 0 ? -2 * rate / pull - first : infinity;
        for (const double delay : {first, second})
            if (delay >= first && delay <= horizon &&
                stage_.sensors.faces(feature, flight.positionAfter(delay)))
                return delay;
        return infinity;
    }

    State& state_;
    const Stage& stage_;
    Index ball_;
    const LiveBall& own_;
    Flight flight_;
    double end_;
    double horizon_;
    Pending next_;
    Partner justHit_{noBall};
    double touchReach_ = 0;
    bool touchesMore_ = false;
};

} // namespace

void predict(State& state, Index ball) {
    state.work += 10;
    if (state.balls[ball].gone || state.balls[ball].asleep)
        state.queue.set(ball, infinity);
    else
        Search(state, ball).run();
}

bool predictAndFindTouching(State& state, Index ball, Partner partner, double reach) {
    assert(state.stage->obstacles.empty());
    state.work += 10;
    return Search(state, ball).runAndFindTouching(partner, reach);
}

void crossCell(State& state, Index ball) {
    const BallGrid::Crossing step = state.pending[ball].crossing;
    state.work += 5;
    state.grid.cross(ball, step);
    Search(state, ball).run(Search::looksPastCell(*state.stage) ? step : BallGrid::Crossing{});
}

void resume(State& state, Index ball) {
    if (const LiveBall& live = state.balls[ball]; !state.stage->sensors.empty() && !live.gone) {
        // A ball exactly on a sensor's outline is judged by where it is an instant later.
        const Flight flight = state.flightAt(live, state.now);
        const double ahead = std::clamp(1e-7 * state.scales().radius / length(flight.velocity), 1e-15, 1e-6);
        state.extras[ball].sensorsKnownUntil = state.now + ahead;
        state.journal.watchSensors(state.epoch + state.now, ball, flight.position,
                                   flight.positionAfter(ahead), live.held ? 2 * state.scales().slop() : 0);
    }
    predict(state, ball);
}

} // namespace carom::exact
