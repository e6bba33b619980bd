// Keeps resting, sliding and piled balls from sinking into each other: solves each island, and gives its
// balls the result.

#include "simulation/balls/contact/ball_update.h"
#include "simulation/balls/contact/batched.h"
#include "simulation/balls/contact/island_problem.h"
#include "simulation/balls/piles/pile_steps.h"
#include "simulation/balls/steps.h"
#include "simulation/sweeps.h"

namespace carom::balls {
namespace {

/// One solve of one island: velocities, then squeezes, position correction, warm starts and sleep.
class IslandSolve {
public:
    IslandSolve(State& state, const Group& island, SolveReason reason)
        : state_(state), scales_(state.scales()), island_(island), reason_(reason), span_(timeToTick(state)),
          small_(island.members.size() <= tuning::smallIsland), touchesMover_(island.touchesMover()),
          problem_(problemOf(state, island, reason)), free_(problem_.bodies), freeSpins_(problem_.spins),
          marks_(free_.size()) {}

    /// Solves the island, and adds the balls that need a new prediction to `changed`. The caller crushes the
    /// ball that the result names, if any.
    Squeeze run(std::vector<Index>& changed) {
        assert(!island_.members.empty() && free_.size() == island_.members.size() + 1);
        solveVelocities();
        if (touchesMover_)
            squeeze_ = resolveSqueeze(state_, island_, reason_, free_, problem_);
        markMembers();
        const std::vector<SolverBody> shifts = reason_ == SolveReason::Tick
                                                   ? correctPositions(state_, island_, problem_, scales_)
                                                   : std::vector<SolverBody>{};
        if (small_ && !state_.scenery.isEmpty() && !squeeze_.solvedAnew)
            boosts_ = rideOn(state_, island_, problem_, shifts);
        for (Index slot = 1; slot < free_.size(); ++slot)
            if (applyUpdate(state_, island_.members[slot - 1],
                            updateOf(slot, shifts.empty() ? Vec2{} : shifts[slot].velocity),
                            {reason_, span_, touchesMover_}))
                changed.push_back(island_.members[slot - 1]);
        if (reason_ == SolveReason::Tick) {
            // That solve had other masses, so its impulses are no guess at the true ones.
            if (squeeze_.solvedAnew)
                problem_.rows.clear();
            keepWarmStarts(state_, island_, problem_);
            if (isReadyToSleep())
                putToSleep(state_, island_.members);
            else if (marks_[0].pushed && !squeeze_.solvedAnew)
                formPile(state_, island_.members);
        }
        return squeeze_;
    }

private:
    void solveVelocities() {
        const std::size_t rows = problem_.rows.size() + 2 * problem_.frictionRows.size();
        const double coarse =
            reason_ == SolveReason::Collapse ? tuning::collapseTolerance : tuning::largeIslandTolerance;
        SolverLimits limits{(small_ ? tuning::smallIslandTolerance : coarse) * scales_.slowSpeed(),
                            sweepsFor(rows)};
        // Friction has many solutions, and can drift among them for ever.
        if (!problem_.frictionRows.empty())
            limits.stallTolerance =
                std::max(tuning::largeIslandTolerance * scales_.slowSpeed(), turningErrorOf(state_, island_));
        const std::optional<Solved> batched =
            solveInBatches(state_, island_.members, problem_, reason_ == SolveReason::Collapse);
        const Solved solved = batched ? *batched : solve(problem_, limits);
        state_.work += 5 * rows + solved.work;
        if (solved.converged || problem_.frictionRows.empty() || !hasRunAway())
            return;
        // In a jam, friction and the normal impulses can feed each other. This tick then goes without
        // friction.
        problem_ = {free_, std::move(problem_.rows)};
        for (SolverRow& row : problem_.rows)
            row.impulse = 0;
        state_.work += solve(problem_, limits).work;
        problem_.spins = freeSpins_;
    }

    /// Whether the solve has added more energy than the movers and its tolerance can account for.
    bool hasRunAway() const {
        double push = 0;
        for (const Group::Link& link : island_.links)
            push = std::max(push, 2 * length(surfaceVelocity(state_, link.contact)));
        // The speed at which the whole island would have this kinetic energy.
        const auto meanSpeed = [](std::span<const SolverBody> bodies, std::span<const SolverSpin> spins) {
            double mass = 0;
            double twiceEnergy = 0;
            for (std::size_t slot = 1; slot < bodies.size(); ++slot) {
                mass += 1 / bodies[slot].inverseMass;
                twiceEnergy += dot(bodies[slot].velocity, bodies[slot].velocity) / bodies[slot].inverseMass;
                if (spins[slot].inverseMass > 0)
                    twiceEnergy += square(spins[slot].speed) / spins[slot].inverseMass;
            }
            return std::sqrt(twiceEnergy / mass);
        };
        return !(meanSpeed(problem_.bodies, problem_.spins) <=
                 meanSpeed(free_, freeSpins_) + push + scales_.slowSpeed());
    }

    /// Sets each slot's ContactFlags. Slot 0 is marked as pushed if any wall bears a load.
    void markMembers() {
        assert(problem_.rows.size() == island_.links.size());
        const bool hasThreeOrMore = island_.members.size() >= 3;
        for (std::size_t i = 0; i < problem_.rows.size(); ++i) {
            const ContactPoint& contact = island_.links[i].contact;
            const SolverRow& row = problem_.rows[i];
            const bool pushed = row.impulse > 0;
            const bool held =
                pushed || contact.gap < -scales_.slop() ||
                (hasThreeOrMore && contact.gap < scales_.slop() && restitutionOf(state_, contact) < 1);
            for (const Index slot : {row.a, row.b}) {
                marks_[slot].held |= held;
                marks_[slot].pushed |= pushed;
                marks_[slot].packed |= pushed && !contact.isFixed();
            }
        }
    }

    BallUpdate updateOf(Index slot, Vec2 shift) const {
        assert(slot > 0 && slot < marks_.size());
        BallUpdate update{.mark = marks_[slot], .shift = shift};
        if (!boosts_.empty())
            update.boost = boosts_[slot];
        if (!squeeze_.speeds.empty())
            update.squeezeSpeed = squeeze_.speeds[slot];
        if (!update.mark.pushed && state_.drag > 0)
            return update;
        const Index ball = island_.members[slot - 1];
        const Vec2 mean = problem_.bodies[slot].velocity;
        update.velocity = state_.drag == 0 ? mean - free_[slot].velocity
                                           : launchVelocity(mean, state_.drag, span_) -
                                                 state_.flightAt(state_.balls[ball], state_.now).velocity;
        if (!problem_.spins.empty())
            update.spin =
                state_.stage->bodies[ball].spinOf(problem_.spins[slot].speed - freeSpins_[slot].speed);
        return update;
    }

    bool isReadyToSleep() {
        const double stillSpeed = sleepSpeed(scales_, island_.members.size());
        bool ready = marks_[0].pushed;
        const bool rides = ridesMover(state_, island_);
        for (Index slot = 1; slot < free_.size(); ++slot)
            ready &= noteStillness(state_, island_.members[slot - 1], problem_.bodies[slot].velocity,
                                   stillSpeed, rides);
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
    std::vector<SolverBody> free_;      ///< By slot: the bodies as they were before the solve.
    std::vector<SolverSpin> freeSpins_; ///< By slot: the surface speeds as they were before the solve.
    std::vector<ContactFlags> marks_;
    std::vector<Vec2> boosts_; ///< By slot, from rideOn(). Empty if that was not asked.
    Squeeze squeeze_;
};

/// Returns false if it gave up, because the island is too large for the reason.
bool solveIsland(State& state, Index seed, SolveReason reason, std::vector<Index>& changed) {
    Group island(state);
    const std::size_t maxBalls = reason == SolveReason::FirstRest ? tuning::smallIsland : state.balls.size();
    if (!gatherIsland(state, seed, reason, maxBalls, island))
        return false;
    if (const Squeeze squeeze = IslandSolve(state, island, reason).run(changed); squeeze.crushed)
        crush(state, *squeeze.crushed, squeeze.mover);
    return true;
}

void resumeAll(State& state, const Changed& changed) {
    for (const Index ball : changed.clearOfBalls)
        resume(state, ball, Sought::AllButBalls);
    for (const Index ball : changed.others)
        resume(state, ball);
}

bool solveBetweenTicks(State& state, Index ball, SolveReason reason) {
    Changed changed;
    hold(state, ball);
    const bool isSolved = (reason == SolveReason::Collapse && collapsePile(state, ball, changed)) ||
                          solveIsland(state, ball, reason, changed.others);
    if (reason == SolveReason::Collapse)
        settleSpecks(state, false, changed.others);
    resumeAll(state, changed);
    return isSolved;
}

} // namespace

void tick(State& state) {
    assert(!state.held.empty() && state.nextTick < state.scales().ticksPerSecond);
    ++state.nextTick;
    ++state.ticksDone;
    Changed changed;
    tickPiles(state, changed);
    // The list grows while sleeping islands are woken.
    for (std::size_t i = 0; i < state.held.size(); ++i) // NOLINT(modernize-loop-convert)
        if (const Index seed = state.held[i];
            state.balls[seed].held && state.caches[seed].solvedAt != state.ticksDone)
            solveIsland(state, seed, SolveReason::Tick, changed.others);
    settleSpecks(state, true, changed.others);
    std::erase_if(state.held,
                  [&](Index ball) { return !(state.balls[ball].listed = state.balls[ball].held); });
    resumeAll(state, changed);
}

bool settleSmallIsland(State& state, Index ball) {
    return solveBetweenTicks(state, ball, SolveReason::FirstRest);
}

void collapse(State& state, const ContactPoint& contact) {
    if (hasSpeck(state, contact) && !isSqueeze(state, contact) &&
        settleSpeck(state, state.balls[contact.ball].speck ? contact.ball : contact.collider.index, true))
        return;
    solveBetweenTicks(state, contact.ball, SolveReason::Collapse);
}

// A hop lasts H seconds, and began t seconds ago with the impulse s H, where s is the support. Had the
// support acted steadily instead, the ball would be at the same place at both ends of the hop, and in between
// at
//
//   position + s t (t - H) / 2,  with  velocity + s (t - H / 2).
//
// The angle and the spin are smoothed in the same way. The shift is at most |s| H² / 8, which under gravity
// is up to a quarter of the slop, and is not tested against walls. So a resting ball that is smaller than the
// slop can appear up to that far beyond a bend in a wall.
Motion smoothedMotion(const State& state, Index ball, double time) {
    const Flight flight = state.flightAt(state.balls[ball], time);
    const Rotation rotation = state.rotationAt(ball, time);
    Motion motion{flight.position, rotation.angle, flight.velocity, rotation.spin};
    if (state.balls[ball].supported) {
        assert(ball < state.caches.size());
        const ContactCache& cache = state.caches[ball];
        const double span = state.nextTickTime() - cache.supportedSince;
        const double elapsed = time - cache.supportedSince;
        const double spinSupport = state.spins.empty() ? 0 : state.spins[ball].support;
        motion.position += cache.support * (elapsed * (elapsed - span) / 2);
        motion.velocity += cache.support * (elapsed - span / 2);
        motion.angle += spinSupport * (elapsed * (elapsed - span) / 2);
        motion.spin += spinSupport * (elapsed - span / 2);
    }
    return motion;
}

} // namespace carom::balls
