// The solver that keeps resting, sliding and piled balls from sinking into each other. Until the next tick, H
// seconds away, a ball has the mean velocity v + g H / 2. The solver changes those mean velocities so that no
// contact closes by more than its gap in that time.

#include "simulation/exact/island.h"
#include "simulation/exact/steps.h"

namespace carom::exact {
namespace {

class IslandSolve {
public:
    IslandSolve(State& state, const Group& island, SolveReason reason)
        : state_(state), scales_(state.scales()), island_(island), reason_(reason), span_(timeToTick(state)),
          small_(island.members.size() <= tuning::smallIsland), bodies_(island.bodies()),
          marks_(bodies_.size()) {}

    /// Adds the balls that need a new prediction to `changed`.
    void run(std::vector<Index>& changed) {
        for (SolverBody& body : std::span(bodies_).subspan(1))
            body.velocity += state_.gravity() * (span_ / 2);
        const std::vector<SolverBody> free = bodies_;
        solveVelocities();
        markMembers();
        const std::vector<SolverBody> shifts =
            reason_ == SolveReason::Tick ? easeOverlaps() : std::vector<SolverBody>{};
        for (Index slot = 1; slot < bodies_.size(); ++slot) {
            const Vec2 shift = shifts.empty() ? Vec2{} : shifts[slot].velocity;
            if (update(slot, bodies_[slot].velocity - free[slot].velocity, shift))
                changed.push_back(island_.members[slot - 1]);
        }
        keepWarmStarts();
        if (reason_ == SolveReason::Tick && isReadyToSleep())
            putToSleep(state_, island_.members);
    }

private:
    struct Mark {
        bool held = false;
        bool packed = false;
        bool pushed = false;
    };

    /// A contact's warm start is kept with the smaller ball, which can touch only a few others.
    std::pair<Index, Partner> warmStartKey(const Touch& touch) const {
        const Index other = touch.partner.index;
        if (touch.isFixed() || std::pair(state_.balls[touch.ball].radius, touch.ball) <
                                   std::pair(state_.balls[other].radius, other))
            return {touch.ball, {other, touch.partner.kind}};
        return {other, {touch.ball, Partner::Kind::Ball}};
    }

    double warmStartOf(const Touch& touch) const {
        const auto [owner, partner] = warmStartKey(touch);
        const Rest& rest = state_.rests[owner];
        for (const Rest::WarmStart& kept : std::span(rest.warmStarts).first(rest.warmStartCount))
            if (kept.partner == partner)
                return kept.force * span_;
        return 0;
    }

    void keepWarmStarts() {
        if (reason_ != SolveReason::Tick)
            return;
        for (const Index ball : island_.members)
            state_.rests[ball].warmStartCount = 0;
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            const auto [owner, partner] = warmStartKey(island_.links[i].touch);
            if (Rest& rest = state_.rests[owner];
                rows_[i].impulse > 0 && rest.warmStartCount < rest.warmStarts.size())
                rest.warmStarts[rest.warmStartCount++] = {partner, rows_[i].impulse / span_};
        }
    }

    void solveVelocities() {
        rows_.reserve(island_.links.size());
        for (const Group::Link& link : island_.links) {
            const Touch& touch = link.touch;
            // A crowd in free flight is only eased apart; one that has landed must also carry its weight.
            const bool weightless = isPassingThrough(state_, touch) && !state_.balls[touch.ball].supported &&
                                    !state_.balls[touch.partner.index].supported;
            rows_.push_back({link.a, link.b, touch.normal,
                             weightless ? -infinity : -std::max(touch.gap, 0.0) / span_,
                             reason_ == SolveReason::Tick && !weightless ? warmStartOf(touch) : 0});
        }
        const auto sweeps = static_cast<int>(
            std::clamp(tuning::solveWork / (rows_.size() + 1), tuning::minSweeps, tuning::maxSweeps));
        const double rough =
            reason_ == SolveReason::Collapse ? tuning::collapseTolerance : tuning::pileTolerance;
        const double precision = small_ ? tuning::smallIslandTolerance : rough;
        state_.work += 5 * rows_.size() + solve(bodies_, rows_, {precision * scales_.slowSpeed(), sweeps});
    }

    void markMembers() {
        const bool isPile = island_.members.size() >= 3;
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            const Touch& touch = island_.links[i].touch;
            const bool pushed = rows_[i].impulse > 0;
            const bool held = pushed || touch.gap < -scales_.slop() ||
                              (isPile && touch.gap < scales_.slop() && restitutionOf(state_, touch) < 1);
            for (const Index slot : {rows_[i].a, rows_[i].b}) {
                marks_[slot].held |= held;
                marks_[slot].pushed |= pushed;
                marks_[slot].packed |= pushed && !touch.isFixed();
            }
        }
    }

    /// Moves positions alone, so that no speed is gained. Empty if nothing overlaps beyond the slop.
    std::vector<SolverBody> easeOverlaps() {
        const auto isDeep = [&](const Group::Link& link) { return link.touch.gap < -scales_.slop(); };
        if (std::none_of(island_.links.begin(), island_.links.end(), isDeep))
            return {};
        std::vector<SolverBody> shifts(bodies_.size());
        // True masses keep the centre of mass in place, but a large island converges better without them.
        for (std::size_t slot = 1; slot < shifts.size(); ++slot)
            shifts[slot].inverseMass = small_ ? bodies_[slot].inverseMass : 1;
        std::vector<SolverRow> rows;
        rows.reserve(rows_.size());
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            const Touch& touch = island_.links[i].touch;
            const double radius =
                std::min(state_.balls[touch.ball].radius,
                         touch.isFixed() ? infinity : state_.balls[touch.partner.index].radius);
            const double opening = openingRate(bodies_, rows_[i]) * span_;
            const double excess = -touch.gap - tuning::easingTarget * scales_.slop();
            const double wanted =
                std::min(excess, tuning::easingPerTick * std::max(radius, scales_.radius)) - opening;
            rows.push_back({rows_[i].a, rows_[i].b, touch.normal,
                            excess > 0 ? std::max(wanted, 0.0) : std::min(wanted, 0.0)});
        }
        state_.work += solve(shifts, rows,
                             {tuning::easingTolerance * scales_.slop(), tuning::easingSweeps,
                              small_ ? tuning::easingSoftness : 0});
        for (Index slot = 1; slot < shifts.size(); ++slot) {
            const double most = 2 * tuning::easingPerTick * state_.balls[island_.members[slot - 1]].radius;
            if (const double size = length(shifts[slot].velocity); size > most)
                shifts[slot].velocity = shifts[slot].velocity * (most / size);
        }
        // Where there is too little room, balls overlap each other rather than sink through a wall.
        for (const Group::Link& link : island_.links)
            if (const Touch& touch = link.touch; touch.partner.kind == Partner::Kind::Feature) {
                const double room =
                    std::max(touch.gap + tuning::maxSinking * state_.balls[touch.ball].radius, 0.0);
                Vec2& shift = shifts[link.a].velocity;
                if (const double inward = -dot(shift, touch.normal); inward > room)
                    shift = shift * (room / inward);
            }
        return shifts;
    }

    /// Returns false for a ball that was free and stays on its path.
    bool update(Index slot, Vec2 kick, Vec2 shift) {
        const Index ball = island_.members[slot - 1];
        const Mark& mark = marks_[slot];
        const bool collapsing = reason_ == SolveReason::Collapse;
        LiveBall& live = state_.balls[ball];
        Rest& rest = state_.rests[ball];
        if (reason_ == SolveReason::Tick)
            rest.solvedAt = state_.ticksDone;
        // Only a tick releases a ball. Between ticks, the event that made it held would fire again at once.
        const bool held = mark.held || collapsing || live.crowded || shift != Vec2{} ||
                          (live.held && reason_ != SolveReason::Tick);
        if (!held) {
            const bool wasHeld = live.held;
            release(state_, ball);
            return wasHeld;
        }
        hold(state_, ball);
        live.packed = mark.packed || collapsing;
        live.supported = mark.pushed && dot(kick, state_.gravity()) < 0;
        if (mark.pushed || shift != Vec2{}) {
            state_.restart(ball);
            live.velocity += kick;
            live.position += shift;
            if (shift != Vec2{})
                state_.grid.relocate(ball, live.position);
        }
        if (live.supported) {
            const Vec2 up = unit(kick);
            rest.support = up * std::min(-dot(state_.gravity(), up), 2 * length(kick) / span_);
            rest.supportedSince = state_.now;
        }
        if (collapsing) {
            rest.collapsingUntil = state_.ticksDone + tuning::collapseTicks;
            state_.histories[ball] = {};
        }
        return true;
    }

    bool isReadyToSleep() {
        const double inPile = tuning::pileSleepSpeed * tuning::ticksPerSecond / scales_.ticksPerSecond;
        const double stillSpeed = scales_.slowSpeed() * (small_ ? tuning::smallIslandSleepSpeed : inPile);
        bool ready = marks_[0].pushed;
        for (Index slot = 1; slot < bodies_.size(); ++slot) {
            const Index ball = island_.members[slot - 1];
            const LiveBall& live = state_.balls[ball];
            Rest& rest = state_.rests[ball];
            const Vec2 position = state_.flightAt(live, state_.now).position;
            if (!live.held || live.crowded || length(bodies_[slot].velocity) > stillSpeed ||
                length(position - rest.anchor) > tuning::sleepDrift * scales_.radius) {
                rest.anchor = position;
                rest.anchoredAt = state_.ticksDone;
            }
            const auto ticksStill = static_cast<double>(state_.ticksDone - rest.anchoredAt);
            ready = ready && ticksStill >= tuning::sleepSeconds * scales_.ticksPerSecond;
        }
        return ready;
    }

    State& state_;
    const Scales& scales_;
    const Group& island_;
    SolveReason reason_;
    double span_;
    bool small_;
    std::vector<SolverBody> bodies_;
    std::vector<SolverRow> rows_;
    std::vector<Mark> marks_;
};

void solveIsland(State& state, Index seed, SolveReason reason, std::vector<Index>& changed) {
    Group island(state);
    const std::size_t maxBalls = reason == SolveReason::FirstRest ? tuning::smallIsland : state.balls.size();
    if (gatherIsland(state, seed, reason, maxBalls, island))
        IslandSolve(state, island, reason).run(changed);
}

void solveBetweenTicks(State& state, Index ball, SolveReason reason) {
    std::vector<Index> changed;
    hold(state, ball);
    solveIsland(state, ball, reason, changed);
    for (const Index member : changed)
        resume(state, member);
}

} // namespace

void tick(State& state) {
    ++state.nextTick;
    ++state.ticksDone;
    std::vector<Index> changed;
    // The list grows while sleeping islands are woken.
    for (std::size_t i = 0; i < state.held.size(); ++i) // NOLINT(modernize-loop-convert)
        if (const Index seed = state.held[i];
            state.balls[seed].held && state.rests[seed].solvedAt != state.ticksDone)
            solveIsland(state, seed, SolveReason::Tick, changed);
    std::erase_if(state.held,
                  [&](Index ball) { return !(state.rests[ball].listed = state.balls[ball].held); });
    for (const Index ball : changed)
        resume(state, ball);
}

void settleSmallIsland(State& state, Index ball) {
    solveBetweenTicks(state, ball, SolveReason::FirstRest);
}

void collapse(State& state, Index ball) {
    solveBetweenTicks(state, ball, SolveReason::Collapse);
}

Flight smoothedFlight(const State& state, Index ball, double time) {
    Flight flight = state.flightAt(state.balls[ball], time);
    if (state.balls[ball].supported) {
        const Rest& rest = state.rests[ball];
        const double span = state.nextTickTime() - rest.supportedSince;
        const double elapsed = time - rest.supportedSince;
        flight.position += rest.support * (elapsed * (elapsed - span) / 2);
        flight.velocity += rest.support * (elapsed - span / 2);
    }
    return flight;
}

} // namespace carom::exact
