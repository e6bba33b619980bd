#pragma once

// The contact solver: finds the smallest impulses that keep contacts from closing too fast, by projected
// Gauss-Seidel (sequential impulses). Given displacements in place of velocities, it removes overlaps in the
// same way. solver.cpp has the equations.

#include "simulation/sweeps.h"

#include <span>

namespace carom::balls {

struct SolverBody {
    Vec2 velocity;
    double inverseMass = 0;
};

/// The constraint of one contact along its normal: dot(velocity of a - velocity of b, normal) >= minVelocity,
/// with an impulse >= 0.
struct SolverRow {
    Index a = 0;            ///< The slot of the ball.
    Index b = 0;            ///< The slot of the collider, or 0 for a wall.
    Vec2 normal;            ///< A unit vector from b to a.
    double minVelocity = 0; ///< In px/s. Minus infinity turns the row off.
    double impulse = 0;     ///< A first guess, then the solution.
    double mass = 0;        ///< The effective mass. Set by solve().
    double direction = 0;   ///< The last change of the impulse, for the momentum in sweeps.h. Set by solve().
};

/// A body's rotation, stated as a surface speed so that it has the units of a velocity.
struct SolverSpin {
    double speed = 0;       ///< Angular velocity times radius, in px/s. Positive is clockwise on screen.
    double inverseMass = 0; ///< r² / I: the change of `speed` for a unit of tangential impulse.
    double inverseRadius = 0;
};

/// What friction adds to a SolverRow: a tangential impulse against slipping and an angular impulse against
/// rolling, each up to a multiple of the normal impulse.
struct FrictionRow {
    double coefficient = 0;
    double rolling = 0;      ///< The rolling resistance times the reduced radius, in px.
    double surfaceSpeed = 0; ///< A mover's speed along the tangent, in px/s.
    double surfaceOmega = 0; ///< A mover's angular velocity, in radians a second.
    double impulse = 0;      ///< The tangential impulse: a first guess, then the solution.
    double torque = 0;       ///< The angular impulse: a first guess, then the solution.
    // Set by solve(): the effective masses of slipping and of rolling, and the last changes of `impulse` and
    // of `torque`.
    double mass = 0;
    double inertia = 0;
    double direction = 0;
    double torqueDirection = 0;
};

/// `bodies` and `spins` are by slot, and `frictionRows` has one entry for each of `rows`. Without friction,
/// `spins` and `frictionRows` are empty.
struct ContactProblem {
    std::vector<SolverBody> bodies;
    std::vector<SolverRow> rows{};
    std::vector<SolverSpin> spins{};
    std::vector<FrictionRow> frictionRows{};
};

inline void applyImpulse(std::span<SolverBody> bodies, const SolverRow& row, double impulse) {
    bodies[row.a].velocity += row.normal * (impulse * bodies[row.a].inverseMass);
    bodies[row.b].velocity -= row.normal * (impulse * bodies[row.b].inverseMass);
}

/// The speed at which a row's bodies part along its normal. Negative while they close.
inline double openingRate(std::span<const SolverBody> bodies, const SolverRow& row) {
    return dot(bodies[row.a].velocity - bodies[row.b].velocity, row.normal);
}

inline void applyFriction(ContactProblem& problem, const SolverRow& row, double impulse) {
    const Vec2 tangent = perpendicular(row.normal);
    problem.bodies[row.a].velocity += tangent * (impulse * problem.bodies[row.a].inverseMass);
    problem.bodies[row.b].velocity -= tangent * (impulse * problem.bodies[row.b].inverseMass);
    problem.spins[row.a].speed += impulse * problem.spins[row.a].inverseMass;
    problem.spins[row.b].speed += impulse * problem.spins[row.b].inverseMass;
}

/// The speed at which a row's two surfaces slide past each other.
inline double slipOf(const ContactProblem& problem, const SolverRow& row, const FrictionRow& friction) {
    return dot(problem.bodies[row.a].velocity - problem.bodies[row.b].velocity, perpendicular(row.normal)) +
           problem.spins[row.a].speed + problem.spins[row.b].speed - friction.surfaceSpeed;
}

/// Solves rows without friction. Starts from their impulses, and updates those and the bodies' velocities.
Solved solve(std::span<SolverBody> bodies, std::span<SolverRow> rows, const SolverLimits& limits);
/// Solves a problem, with friction if it has friction rows. With friction, the softness must be zero.
Solved solve(ContactProblem& problem, const SolverLimits& limits);

/// Solves only the friction rows, whose bounds come from the normal impulses as they stand.
Solved solveFriction(ContactProblem& problem, const SolverLimits& limits);

} // namespace carom::balls
