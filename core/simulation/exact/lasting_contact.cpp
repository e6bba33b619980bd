// Keeps resting, sliding and piled balls from sinking into each other: solves each island, and gives its
// balls the result.

#include "simulation/exact/island_problem.h"
#include "simulation/exact/steps.h"

namespace carom::exact {
namespace {

class IslandSolve {
public:
    IslandSolve(State& state, const Group& island, SolveReason reason)
        : state_(state), scales_(state.scales()), island_(island), reason_(reason), span_(timeToTick(state)),
          small_(island.members.size() <= tuning::smallIsland), touchesMover_(island.touchesMover()),
          problem_(problemOf(state, island, reason)), free_(problem_.bodies), freeRims_(problem_.rims),
          marks_(free_.size()) {}

    /// Adds the balls that need a new prediction to `changed`. The caller crushes the ball that it names.
    Squeeze run(std::vector<Index>& changed) {
        solveVelocities();
        if (touchesMover_)
            squeeze_ = resolveSqueeze(state_, island_, reason_, free_, problem_);
        markMembers();
        const std::vector<SolverBody> shifts = reason_ == SolveReason::Tick
                                                   ? easeOverlaps(state_, island_, problem_)
                                                   : std::vector<SolverBody>{};
        for (Index slot = 1; slot < free_.size(); ++slot)
            if (update(slot, shifts.empty() ? Vec2{} : shifts[slot].velocity))
                changed.push_back(island_.members[slot - 1]);
        if (reason_ == SolveReason::Tick) {
            if (squeeze_.solvedAnew) // With other masses, so its impulses are no guess at the true ones.
                problem_.rows.clear();
            keepWarmStarts(state_, island_, problem_);
            if (isReadyToSleep())
                putToSleep(state_, island_.members);
        }
        return squeeze_;
    }

private:
    struct Mark {
        bool held = false;
        bool packed = false;
        bool pushed = false;
    };

    void solveVelocities() {
        const std::size_t rows = problem_.rows.size() + 2 * problem_.grips.size();
        const auto sweeps = static_cast<int>(
            std::clamp(tuning::solveWork / (rows + 1), tuning::minSweeps, tuning::maxSweeps));
        const double coarse =
            reason_ == SolveReason::Collapse ? tuning::collapseTolerance : tuning::pileTolerance;
        SolverLimits limits{(small_ ? tuning::smallIslandTolerance : coarse) * scales_.slowSpeed(), sweeps};
        // Friction has many solutions, and can drift among them for ever.
        if (!problem_.grips.empty())
            limits.stallTolerance = tuning::pileTolerance * scales_.slowSpeed();
        const Solved solved = solve(problem_, limits);
        state_.work += 5 * rows + solved.work;
        if (solved.converged || problem_.grips.empty() || !hasRunAway())
            return;
        // In a jam, friction and the normal impulses can feed each other. This tick then goes without
        // friction.
        problem_ = {free_, std::move(problem_.rows)};
        for (SolverRow& row : problem_.rows)
            row.impulse = 0;
        state_.work += solve(problem_, limits).work;
        problem_.rims = freeRims_;
    }

    /// Whether the solve has added more energy than the movers and its tolerance can account for.
    bool hasRunAway() const {
        double push = 0;
        for (const Group::Link& link : island_.links)
            push = std::max(push, 2 * length(surfaceVelocity(state_, link.touch)));
        // The speed at which the whole island would have this kinetic energy.
        const auto meanSpeed = [](std::span<const SolverBody> bodies, std::span<const Rim> rims) {
            double mass = 0;
            double twiceEnergy = 0;
            for (std::size_t slot = 1; slot < bodies.size(); ++slot) {
                mass += 1 / bodies[slot].inverseMass;
                twiceEnergy += dot(bodies[slot].velocity, bodies[slot].velocity) / bodies[slot].inverseMass;
                if (rims[slot].inverseMass > 0)
                    twiceEnergy += square(rims[slot].speed) / rims[slot].inverseMass;
            }
            return std::sqrt(twiceEnergy / mass);
        };
        return !(meanSpeed(problem_.bodies, problem_.rims) <=
                 meanSpeed(free_, freeRims_) + push + scales_.slowSpeed());
    }

    void markMembers() {
        const bool isPile = island_.members.size() >= 3;
        for (std::size_t i = 0; i < problem_.rows.size(); ++i) {
            const Touch& touch = island_.links[i].touch;
            const SolverRow& row = problem_.rows[i];
            const bool pushed = row.impulse > 0;
            const bool held = pushed || touch.gap < -scales_.slop() ||
                              (isPile && touch.gap < scales_.slop() && restitutionOf(state_, touch) < 1);
            for (const Index slot : {row.a, row.b}) {
                marks_[slot].held |= held;
                marks_[slot].pushed |= pushed;
                marks_[slot].packed |= pushed && !touch.isFixed();
            }
        }
    }

    /// Returns false for a ball that was free and stays on its path.
    bool update(Index slot, Vec2 shift) {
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
        live.squeezed = !squeeze_.speeds.empty() && squeeze_.speeds[slot];
        if (live.squeezed)
            rest.squeezeSpeed = *squeeze_.speeds[slot];
        const Motion kick = mark.pushed || state_.drag == 0 ? changeOf(slot) : Motion{};
        if (mark.pushed || shift != Vec2{}) {
            state_.restart(ball);
            live.velocity += kick.velocity;
            live.position += shift;
            if (kick.spin != 0)
                state_.setSpin(ball, state_.rotationAt(ball, state_.now).spin + kick.spin);
            if (shift != Vec2{})
                state_.grid.relocate(ball, live.position);
        }
        noteSupport(ball, mark.pushed, kick);
        if (collapsing) {
            rest.collapsingUntil = state_.ticksDone + tuning::collapseTicks;
            state_.histories[ball] = {};
        }
        return true;
    }

    /// By how much the solve changes a ball's velocity and spin.
    Motion changeOf(Index slot) const {
        const Index ball = island_.members[slot - 1];
        const Vec2 mean = problem_.bodies[slot].velocity;
        Motion kick{.position = {}, .velocity = mean - free_[slot].velocity};
        if (state_.drag > 0)
            kick.velocity = launchVelocity(mean, state_.drag, span_) -
                            state_.flightAt(state_.balls[ball], state_.now).velocity;
        if (!problem_.rims.empty())
            kick.spin = state_.stage->balls[ball].spinOf(problem_.rims[slot].speed - freeRims_[slot].speed);
        return kick;
    }

    /// Notes the steady acceleration that a kick stands for, from which smoothedMotion() takes out the hop.
    void noteSupport(Index ball, bool pushed, const Motion& kick) {
        LiveBall& live = state_.balls[ball];
        Rest& rest = state_.rests[ball];
        if (!state_.stage->isRough && state_.drag == 0 && !touchesMover_) {
            // Here only gravity presses steadily.
            live.supported = pushed && dot(kick.velocity, state_.gravity()) < 0;
            if (live.supported) {
                const Vec2 up = unit(kick.velocity);
                rest.support = up * std::min(-dot(state_.gravity(), up), 2 * length(kick.velocity) / span_);
                rest.supportedSince = state_.now;
            }
            return;
        }
        // A kick stands for the force from the middle of the last hop to the middle of the next. One within a
        // hop only mends that hop.
        if (live.supported && (reason_ != SolveReason::Tick || rest.supportedSince == state_.now))
            return;
        const double seconds = (span_ + (live.supported ? state_.now - rest.supportedSince : 0)) / 2;
        const double most =
            tuning::maxSmoothing * scales_.slop() / square(scales_.tick()) + length(state_.gravity());
        const double share = std::min(1 / seconds, most / length(kick.velocity));
        live.supported = pushed;
        rest.support = kick.velocity * share;
        rest.supportedSince = state_.now;
        if (!state_.spins.empty())
            state_.spins[ball].support = kick.spin * share;
    }

    bool ridesMover() const {
        return touchesMover_ && std::ranges::any_of(island_.links, [this](const Group::Link& link) {
                   return surfaceVelocity(state_, link.touch) != Vec2{};
               });
    }

    bool isReadyToSleep() {
        const double inPile = tuning::pileSleepSpeed * tuning::ticksPerSecond / scales_.ticksPerSecond;
        const double stillSpeed = scales_.slowSpeed() * (small_ ? tuning::smallIslandSleepSpeed : inPile);
        bool ready = marks_[0].pushed;
        const bool rides = ridesMover();
        for (Index slot = 1; slot < free_.size(); ++slot) {
            const Index ball = island_.members[slot - 1];
            const LiveBall& live = state_.balls[ball];
            Rest& rest = state_.rests[ball];
            const Vec2 position = state_.flightAt(live, state_.now).position;
            const double rim =
                state_.spins.empty()
                    ? 0
                    : state_.stage->balls[ball].rimOf(state_.rotationAt(ball, state_.now).spin);
            if (!live.held || live.crowded || rides || std::abs(rim) > stillSpeed ||
                length(problem_.bodies[slot].velocity) > stillSpeed ||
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
    bool touchesMover_;
    ContactProblem problem_;
    std::vector<SolverBody> free_; ///< As they were before the solve, like the next.
    std::vector<Rim> freeRims_;
    std::vector<Mark> marks_;
    Squeeze squeeze_;
};

void solveIsland(State& state, Index seed, SolveReason reason, std::vector<Index>& changed) {
    Group island(state);
    const std::size_t maxBalls = reason == SolveReason::FirstRest ? tuning::smallIsland : state.balls.size();
    if (!gatherIsland(state, seed, reason, maxBalls, island))
        return;
    if (const Squeeze squeeze = IslandSolve(state, island, reason).run(changed); squeeze.crushed)
        crush(state, *squeeze.crushed, squeeze.mover);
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

Motion smoothedMotion(const State& state, Index ball, double time) {
    const Flight flight = state.flightAt(state.balls[ball], time);
    const Rotation rotation = state.rotationAt(ball, time);
    Motion motion{flight.position, rotation.angle, flight.velocity, rotation.spin};
    if (state.balls[ball].supported) {
        const Rest& rest = state.rests[ball];
        const double span = state.nextTickTime() - rest.supportedSince;
        const double elapsed = time - rest.supportedSince;
        const double spinSupport = state.spins.empty() ? 0 : state.spins[ball].support;
        motion.position += rest.support * (elapsed * (elapsed - span) / 2);
        motion.velocity += rest.support * (elapsed - span / 2);
        motion.angle += spinSupport * (elapsed * (elapsed - span) / 2);
        motion.spin += spinSupport * (elapsed - span / 2);
    }
    return motion;
}

} // namespace carom::exact
