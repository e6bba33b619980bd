#include "simulation/balls/events/sieve.h"
#include "simulation/balls/steps.h"
#include "simulation/scenery/mover_search.h"

namespace carom::balls {
namespace {

/// The search for one ball's earliest event. Delays are seconds from now.
class Search {
public:
    Search(State& state, Index ball)
        : state_(state), stage_(*state.stage), ball_(ball), own_(state.balls[ball]),
          flight_(state.flightAt(own_, state.now)), end_(own_.held ? state.nextTickTime() : 1),
          horizon_(end_ - state.now) {}

    /// Finds and queues the event. After the crossing `entered`, the event found before still stands, and
    /// only the cells that have come into reach are searched.
    void run(BallGrid::Crossing entered = {}, Sought sought = Sought::All) {
        assert(std::isfinite(flight_.position.x) && std::isfinite(flight_.position.y));
        assert(std::isfinite(flight_.velocity.x) && std::isfinite(flight_.velocity.y));
        if (!entered)
            state_.noteSpeed(ball_);
        const BallGrid::Exit exit = state_.grid.exit(ball_, flight_);
        const double exitTime = exit.time <= horizon_ ? timeAfter(exit.time) : infinity;
        if (!state_.scenery.isEmpty()) // See crossCell().
            horizon_ = std::min(horizon_, exit.time);
        if (const Pending& known = state_.pending[ball_]; entered && known.time < infinity) {
            next_ = known;
            horizon_ = known.time - state_.now;
        }
        if (state_.drag > 0)
            lookAtStop();
        if (!state_.grid.isFarFromSides(ball_, flight_.position))
            for (const Side side : allSides)
                lookAt(side);
        if (sought == Sought::All)
            state_.forEachBatch(
                ball_, entered, [&](std::span<const Index> others, Step image) { lookAt(others, image); },
                [this] { return lookAtNearSmaller(); });
        if (!state_.scenery.isEmpty())
            lookAtScenery();
        state_.pending[ball_] = next_;
        state_.pending[ball_].crossing = exitTime < next_.time ? exit.crossing : BallGrid::Crossing{};
        state_.queue.set(ball_, std::min(exitTime, next_.time));
    }

    /// Like run(), for a ball that has just hit `collider`. Returns whether anything else is within `reach`
    /// px.
    bool runAndFindTouching(ColliderId collider, double reach) {
        justHit_ = collider;
        touchReach_ = reach;
        run();
        return touchesMore_;
    }

    /// The search for a sleeping ball. An awake ball finds the sleeper by its own search, but movers make
    /// none, so the sleeper must look out for them.
    void watchMovers() {
        lookAtMovers();
        lookAtSensors();
        state_.pending[ball_] = next_;
        state_.queue.set(ball_, next_.time);
    }

private:
    double timeAfter(double delay) const { return std::min(state_.now + delay, end_); }
    bool isEarliest(double delay) const {
        return delay < horizon_ || (delay == horizon_ && next_.time == infinity);
    }

    /// Makes this the earliest event so far.
    void take(double delay, Pending::Kind kind, ColliderId collider = {}, std::uint32_t version = 0) {
        assert(delay >= 0);
        horizon_ = delay;
        next_ = {timeAfter(delay), collider, version, kind};
    }

    /// Offers an event that only checks again. It is put off past this very instant, or the checks would
    /// never end.
    void offerCheck(double delay, Pending::Kind kind, ColliderId collider = {}, std::uint32_t version = 0) {
        if (const double later = std::max(delay, std::numeric_limits<double>::epsilon()); isEarliest(later))
            take(later, kind, collider, version);
    }

    /// Offers a contact that closes after `delay`: as an impact or, if it is lasting, as a check on its
    /// depth. Returns false if the two neither hit nor are in lasting contact.
    bool offerImpact(double delay, ColliderId collider, std::uint32_t version = 0) {
        const ContactPoint contact = contactAt(state_, ball_, collider, timeAfter(delay));
        if (isImpact(state_, contact)) {
            take(delay, Pending::Kind::Impact, collider, version);
            return true;
        }
        if (!own_.held)
            return false;
        if (contact.isWithMover() || isSqueeze(state_, contact)) {
            if (!isPassingThrough(state_, contact))
                offerCheck(delay + timeToPinch(state_, contact, timeAfter(delay)), Pending::Kind::Pinch,
                           collider, version);
        } else if ((collider.kind == ColliderId::Kind::Feature || (own_.speck && contact.isFixed())) &&
                   sinksTooDeep(state_, contact, timeAfter(delay))) {
            take(delay, Pending::Kind::Sinking, collider);
        }
        return true;
    }

    /// Offers the moment at which table drag stops the ball.
    void lookAtStop() {
        if (const double delay = length(flight_.velocity) / state_.drag; delay > 0 && isEarliest(delay))
            take(delay, Pending::Kind::Stop);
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
            delay = std::max(delay, state_.cold[ball_].passesAfter - state_.now);
        if (!isEarliest(delay))
            return;
        const ColliderId collider{static_cast<Index>(side), ColliderId::Kind::Side};
        if (mode == EdgeMode::Bounce)
            offerImpact(delay, collider);
        else
            take(delay, Pending::Kind::Passage, collider);
    }

    void lookAt(std::span<const Index> others, Step image) {
        if (state_.drag > 0) { // The sieve takes all balls to have one acceleration.
            for (const Index other : others)
                if (state_.mayMeet(ball_, other))
                    lookAt(other, image);
            return;
        }
        // The sieve skips the ball that this one has just bounced off, which is flying away.
        const Sieve sieve{flight_,
                          state_.now,
                          own_.radius,
                          touchReach_,
                          state_.shiftOf(image),
                          {ball_, justHit_.image == image ? justHit_.index : noBall},
                          !state_.caches.empty()};
        for (std::uint64_t kept = sieve.kept(state_.balls.data(), others); kept != 0; kept &= kept - 1)
            if (const Index other = others[static_cast<std::size_t>(std::countr_zero(kept))];
                state_.mayMeet(ball_, other))
                lookAt(other, image);
    }

    /// A shortcut for a large ball amid small ones: tries only those near its outline. If one of them hits it
    /// before any from farther off could arrive, a full search would find the same event, and this returns
    /// true. Otherwise it returns false, and has not changed the event.
    bool lookAtNearSmaller() {
        if (!state_.grid.isAmidSmaller(ball_) || !state_.caches.empty() || state_.drag > 0 ||
            stage_.isPeriodic(0) || stage_.isPeriodic(1) || !useShortcuts)
            return false;
        const double speed = 1.001 * (std::sqrt(state_.topSpeedSquared) +
                                      length(flight_.velocity - flight_.acceleration * state_.now));
        const auto before = std::pair(next_, horizon_);
        std::vector<Index> near;
        double reach = state_.grid.sureReach(ball_) / 4;
        while (reach <= state_.grid.sureReach(ball_)) {
            near.clear();
            hasTie_ = false;
            if (!state_.grid.findSmallerIn(ball_, boxAround(flight_.position, own_.radius + reach), near))
                break;
            state_.work += near.size();
            std::tie(next_, horizon_) = before;
            const std::size_t count = near.size();
            near.resize(count + CellGrid::padding);
            for (std::size_t first = 0; first < count; first += CellGrid::maxInBatch)
                lookAt(std::span(near).subspan(first, std::min(CellGrid::maxInBatch, count - first)), {});
            if (hasTie_) // Which of two equal times wins depends on the order of the search.
                break;
            if (speed * horizon_ <= reach)
                return true;
            reach = speed * horizon_;
        }
        std::tie(next_, horizon_) = before;
        return false;
    }

    void lookAt(Index other, Step image) {
        const HotBall& neighbour = state_.balls[other];
        const Flight theirs = state_.flightAt(neighbour, state_.now);
        const Vec2 offset = flight_.position - theirs.position - state_.shiftOf(image);
        const double reach = own_.radius + neighbour.radius;
        const double delay = neighbour.asleep  ? meetTime({offset, flight_.velocity, flight_.acceleration},
                                                          reach + wakingGap(), horizon_)
                             : state_.drag > 0 ? meetTimeOnTable(offset, theirs, reach)
                                               : meetTime(offset, flight_.velocity - theirs.velocity, reach);
        const ColliderId collider{other, ColliderId::Kind::Ball, image};
        touchesMore_ |= dot(offset, offset) <= square(reach + touchReach_);
        hasTie_ |= delay == horizon_;
        if (!isEarliest(delay))
            return;
        if (neighbour.asleep)
            take(delay, Pending::Kind::Waking, collider, neighbour.version);
        // Between two balls in free flight, a meeting that is yet to come is always an impact.
        else if (delay > 0 && !own_.held)
            take(delay, Pending::Kind::Impact, collider, neighbour.version);
        else
            offerImpact(delay, collider, neighbour.version);
    }

    /// A sleeper is woken just before it is touched, while it still has room for its hop.
    double wakingGap() const { return state_.scales().slop() / 2; }

    /// The delay until two balls meet under table drag, up to the other ball's stop. From there on, that
    /// ball's own search finds this one.
    double meetTimeOnTable(Vec2 offset, const Flight& theirs, double reach) const {
        const double until =
            theirs.velocity == Vec2{} ? horizon_ : std::min(horizon_, length(theirs.velocity) / state_.drag);
        const double delay =
            meetTime({offset, flight_.velocity - theirs.velocity, flight_.acceleration - theirs.acceleration},
                     reach, until);
        return delay <= until ? delay : infinity;
    }

    bool meets(const Solid& solid) const {
        return stage_.rules.meet(stage_.bodies[ball_].layer, solid.layer);
    }

    void lookAtScenery() {
        const Obstacles& obstacles = state_.scenery.obstacles();
        obstacles.forEachFeatureAlong(flight_, own_.radius, horizon_, [&](Index index) {
            state_.work += 4;
            const double delay = obstacles.hitTime(obstacles.feature(index), flight_, own_.radius, horizon_);
            if (isEarliest(delay) && meets(obstacles.solidOf(index)))
                offerImpact(delay, {index, ColliderId::Kind::Feature});
        });
        if (state_.scenery.hasMovers())
            lookAtMovers();
        if (state_.scenery.hasSensors())
            lookAtSensors();
    }

    void lookAtMovers() {
        const double radius = own_.radius + (own_.asleep ? wakingGap() : 0);
        state_.scenery.forEachMoverIn(grown(sweptBox(flight_, 0, horizon_), radius), [&](const Mover& mover) {
            if (mover.isSensor || (own_.asleep && mover.course.leg().isAtRest()))
                return;
            const auto offer = [this, &mover](Index feature, double delay) {
                if (!isEarliest(delay) || !meets(mover.obstacles.solidOf(feature)))
                    return true;
                if (!own_.asleep)
                    return offerImpact(delay, {mover.firstFeature + feature, ColliderId::Kind::Mover});
                take(delay, Pending::Kind::Waking, {ball_}, own_.version);
                return true;
            };
            offerCheck(findHits({mover, state_.now, flight_, radius, state_.work}, horizon_, offer),
                       Pending::Kind::Recheck);
        });
    }

    /// Finds when the ball's outline next passes any face or corner of a sensor. resume() then works out
    /// whether it has entered or left.
    void lookAtSensors() {
        const ColdBall& cold = state_.cold[ball_];
        if (const double wait = std::max(cold.passesAfter - state_.now, 0.0); cold.pocket && isEarliest(wait))
            take(wait, Pending::Kind::Pocket);
        const double known = std::max(cold.sensorsKnownUntil - state_.now, 0.0);
        const Flight later = flight_.after(known);
        double horizon = horizon_ - known;
        if (horizon < 0)
            return;
        const auto offer = [&](double delay) {
            if (isEarliest(known + delay)) {
                horizon = delay;
                take(known + delay, Pending::Kind::Sensor);
            }
        };
        const Obstacles& sensors = state_.scenery.sensors();
        if (!own_.asleep)
            sensors.forEachFeatureAlong(later, own_.radius, horizon, [&](Index index) {
                state_.work += 4;
                offer(sensors.crossingTime(sensors.feature(index), later, own_.radius, horizon));
            });
        if (state_.scenery.hasMovers())
            state_.scenery.forEachMoverIn(
                grown(sweptBox(later, 0, horizon), own_.radius), [&](const Mover& mover) {
                    if (mover.isSensor && state_.now + known <= mover.course.leg().end)
                        offer(findCrossing({mover, state_.now + known, later, own_.radius, state_.work},
                                           horizon));
                });
    }

    State& state_;
    const Stage& stage_;
    Index ball_;
    const HotBall& own_;
    Flight flight_;
    double end_;     ///< Where the search ends: the next tick for a held ball, or else the epoch's end.
    double horizon_; ///< The delay past which no event can be the earliest any more.
    Pending next_;   ///< The earliest event so far.
    ColliderId justHit_{noBall};
    double touchReach_ = 0;
    bool touchesMore_ = false; ///< Something besides `justHit_` is within `touchReach_`.
    bool hasTie_ = false;      ///< A ball's delay was exactly the horizon.
};

} // namespace

void predict(State& state, Index ball, Sought sought) {
    state.work += 10;
    const HotBall& hot = state.balls[ball];
    assert(!hot.held || (hot.listed && !hot.gone && !hot.asleep));
    if (!hot.gone && !hot.asleep)
        Search(state, ball).run({}, sought);
    else if (!hot.gone && state.scenery.hasMovers())
        Search(state, ball).watchMovers();
    else
        state.queue.set(ball, infinity);
}

bool predictAndFindTouching(State& state, Index ball, ColliderId collider, double reach) {
    assert(state.scenery.isEmpty());
    state.work += 10;
    return Search(state, ball).runAndFindTouching(collider, reach);
}

void crossCell(State& state, Index ball) {
    const BallGrid::Crossing step = state.pending[ball].crossing;
    assert(step && !state.balls[ball].gone && !state.balls[ball].asleep);
    state.work += 5;
    state.grid.cross(ball, step);
    state.piles.noteNewcomer(ball);
    // A search for obstacles costs in proportion to the path's length, so it stops at the cell's border.
    // Without obstacles it looks farther, and what it found still stands.
    Search(state, ball).run(state.scenery.isEmpty() ? step : BallGrid::Crossing{});
}

void resume(State& state, Index ball, Sought sought) {
    if (const HotBall& hot = state.balls[ball]; state.scenery.hasSensors() && !hot.gone) {
        // A ball exactly on a sensor's outline is judged by where it is an instant later.
        const Flight flight = state.flightAt(hot, state.now);
        const double speed = length(flight.velocity) + state.scenery.topSensorSpeed();
        const double ahead = std::clamp(1e-7 * state.stage->smallestRadius / speed, 1e-15, 1e-6);
        ColdBall& cold = state.cold[ball];
        cold.sensorsKnownUntil = state.now + ahead;
        cold.pocket =
            state.journal.watchSensors(state.epoch + state.now, ball, flight.position,
                                       {state.scenery, state.now + ahead, flight.positionAfter(ahead),
                                        hot.held ? 2 * state.stage->scalesOf(ball).slop() : 0});
    }
    predict(state, ball, sought);
}

} // namespace carom::balls
