#pragma once

// An island's contacts, as a problem for the solver. Until the next tick, H seconds away, a ball has the mean
// velocity v + g H / 2. The solver changes those mean velocities so that no contact closes by more than its
// gap in that time.

#include "simulation/balls/contact/island.h"

namespace carom::balls {

// island_problem.cpp

/// Its bodies have the mean velocities that they would have if they were free, and its rows are the island's
/// links. Only a tick starts from the last solution, and a collapse has no friction.
ContactProblem problemOf(const State& state, const Group& island, SolveReason reason);

/// The ball with which a contact's warm start is kept, and its partner. That is the smaller ball, which can
/// touch only a few others.
std::pair<Index, ColliderId> warmStartKey(const State& state, const ContactPoint& contact);

/// Keeps a tick's solution as the next one's first guess.
void keepWarmStarts(State& state, const Group& island, const ContactProblem& solution);

/// The velocity with which a ball must start, for drag to leave it this mean velocity over `span`.
Vec2 launchVelocity(Vec2 mean, double drag, double span);

// position_correction.cpp

/// By how much easing must open a contact, besides the `opening` that its velocities give until the next
/// tick. Negative where it may close.
template <class Real>
Real wantedCorrection(Real gap, Real opening, Real slop, Real radius) {
    const Real excess = -gap - static_cast<Real>(tuning::correctionTarget) * slop;
    const Real wanted = std::min(excess, static_cast<Real>(tuning::correctionPerTick) * radius) - opening;
    return excess > 0 ? std::max(wanted, Real{}) : std::min(wanted, Real{});
}

/// Cuts a shift to what the ball may be eased by in one tick.
Vec2 cappedShift(const State& state, Index ball, Vec2 shift);

/// Where there is too little room, balls overlap each other rather than sink through a wall.
Vec2 shiftWithinRoom(const State& state, const ContactPoint& contact, Vec2 shift);

/// Moves positions alone, so that no speed is gained. Returns each slot's shift as its velocity, or nothing
/// if no overlap passes the slop of `scales`.
std::vector<SolverBody> correctPositions(State& state, const Group& island, const ContactProblem& solution,
                                         const Scales& scales);

// squeeze.cpp

struct Squeeze {
    /// By slot, for the balls that have no room: how fast their contacts still close. Empty if all have room.
    std::vector<std::optional<double>> speeds{};
    std::optional<Index> crushed{};
    ColliderId mover{};
    bool solvedAnew = false;
};

/// For an island whose solve may have failed because a mover leaves too little room. If so, it replaces
/// `solution`. `free` are the bodies from before the solve.
Squeeze resolveSqueeze(State& state, const Group& island, SolveReason reason,
                       std::span<const SolverBody> free, ContactProblem& solution);

} // namespace carom::balls
