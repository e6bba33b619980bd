#pragma once

// An island's contacts, as a problem for the solver. With H the seconds until the next tick, g gravity and n
// a contact's normal:
//
//   free mean velocity  c = v + g H / 2, or under table drag the distance that the ball slides, over H
//   constraint          (ca - cb)·n >= -max(gap, 0) / H
//   first guess         the contact's force at the last tick, times H
//   result              v += the solver's change of c; under table drag, v = launchVelocity(c)
//
// So no contact has closed by more than its gap at the next tick. An overlap gets no bias here: position
// correction removes it without adding speed.

#include "simulation/balls/contact/island.h"

namespace carom::balls {

// island_problem.cpp

/// States an island's problem. Its bodies have the mean velocities that they would have if they were free,
/// and its rows are the island's links. Only a tick is warm-started, and a collapse has no friction.
ContactProblem problemOf(const State& state, const Group& island, SolveReason reason);

/// Returns the ball whose ContactCache keeps a contact's warm start, and the collider under which it is
/// listed. Of two balls the smaller keeps it, since that one can touch only a few others.
std::pair<Index, ColliderId> warmStartKey(const State& state, const ContactPoint& contact);

/// What a contact carried at the last tick. Its torque is the one on the ball that keeps it.
struct WarmStart {
    double force = 0;
    FrictionWarmStart friction{};
};
/// What `owner` keeps under `collider`, or else zeros.
WarmStart warmStartOf(const State& state, Index owner, ColliderId collider);
/// Replaces that, or adds it if there is room.
void keepWarmStart(State& state, Index owner, ColliderId collider, const WarmStart& warm);

/// Keeps a tick's solution as the next one's first guess.
void keepWarmStarts(State& state, const Group& island, const ContactProblem& solution);

/// The velocity with which a ball must start, for drag to leave it this mean velocity over `span`.
Vec2 launchVelocity(Vec2 mean, double drag, double span);

// position_correction.cpp

/// Shortens a shift to the most that position correction may move the ball in one tick.
Vec2 cappedShift(const State& state, Index ball, Vec2 shift);

/// Shortens a shift that would push the ball deeper into an obstacle than tuning::maxSinking. Where there is
/// too little room, balls overlap each other rather than sink through a wall.
Vec2 shiftWithinRoom(const State& state, const ContactPoint& contact, Vec2 shift);

/// Solves for the shifts that reduce an island's overlaps. They move positions alone, so no speed is gained.
/// Returns each slot's shift in SolverBody::velocity, or an empty list if no overlap passes the slop of
/// `scales`.
std::vector<SolverBody> correctPositions(State& state, const Group& island, const ContactProblem& solution,
                                         const Scales& scales);

// riding.cpp

/// Notes which walls push the balls of a solved island. Returns, by slot, the change of velocity that gives
/// back what bends have taken. `shifts` is from correctPositions(). The balls must not have been updated yet.
std::vector<Vec2> rideOn(State& state, const Group& island, const ContactProblem& solution,
                         std::span<const SolverBody> shifts);

// squeeze.cpp

struct Squeeze {
    /// By slot, for the balls that have no room: how fast their contacts still close, in px/s. Empty if all
    /// have room.
    std::vector<std::optional<double>> speeds{};
    std::optional<Index> crushed{}; ///< The ball that is pressed too deep, and must go.
    ColliderId mover{};             ///< A feature of the fastest mover, which the log blames for a crush.
    bool solvedAnew = false;        ///< The solution was replaced by one with equal masses and no friction.
};

/// Checks whether an island's solve has failed because a mover leaves too little room, and if so replaces
/// `solution`. `free` are the bodies from before the solve.
Squeeze resolveSqueeze(State& state, const Group& island, SolveReason reason,
                       std::span<const SolverBody> free, ContactProblem& solution);

} // namespace carom::balls
