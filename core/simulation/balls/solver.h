#pragma once

// Finds the smallest impulses that keep contacts from closing too fast. Given displacements in place of
// velocities, it removes overlaps in the same way.

#include "geometry/basics.h"

#include <span>

namespace carom::balls {

struct SolverBody {
    Vec2 velocity;
    double inverseMass = 0;
};

/// One contact: dot(velocity of a - velocity of b, normal) >= minVelocity, with an impulse >= 0.
struct SolverRow {
    Index a = 0;
    Index b = 0;
    Vec2 normal;
    double minVelocity = 0;
    double impulse = 0; ///< A first guess, then the solution.
    double mass = 0;    ///< Scratch space for solve(), like the next.
    double direction = 0;
};

struct SolverLimits {
    double tolerance = 0; ///< Stop when no row changes its relative velocity by more.
    int sweeps = 0;
    double softness = 0;       ///< Lets rows that contradict each other meet halfway.
    double stallTolerance = 0; ///< Also stop within this one, once the sweeps gain little,
    unsigned sweepsToSettle = std::numeric_limits<unsigned>::max(); ///< or after so many.
    double restartRatio = 1; ///< The momentum is dropped when a sweep's steps grow by so much.
};

struct Solved {
    std::uint64_t work = 0; ///< Rows times sweeps.
    bool converged = false; ///< Within SolverLimits::tolerance.
};

/// A body's turning, as the speed of its rim.
struct SolverSpin {
    double speed = 0;
    double inverseMass = 0;
    double inverseRadius = 0;
};

/// What friction adds to a row: an impulse against slipping and an angular one against rolling, each up to a
/// multiple of the row's own impulse.
struct FrictionRow {
    double coefficient = 0;
    double rolling = 0;      ///< A length.
    double surfaceSpeed = 0; ///< Of a mover, along the tangent.
    double surfaceOmega = 0; ///< Of a mover, in radians a second.
    double impulse = 0;      ///< A first guess, then the solution, like the next.
    double torque = 0;
    double mass = 0; ///< Scratch space for solve(), like the rest.
    double inertia = 0;
    double direction = 0;
    double torqueDirection = 0;
};

/// Bodies and rims are by slot, and each row has a grip. Without friction there are no rims and no grips.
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

inline double slipOf(const ContactProblem& problem, const SolverRow& row, const FrictionRow& friction) {
    return dot(problem.bodies[row.a].velocity - problem.bodies[row.b].velocity, perpendicular(row.normal)) +
           problem.spins[row.a].speed + problem.spins[row.b].speed - friction.surfaceSpeed;
}

Solved solve(std::span<SolverBody> bodies, std::span<SolverRow> rows, const SolverLimits& limits);
/// With friction, if the problem has it. It then takes no softness.
Solved solve(ContactProblem& problem, const SolverLimits& limits);

/// Finds the grips' impulses alone, bounded by the rows' impulses as they are. It starts from none.
Solved solveFriction(ContactProblem& problem, const SolverLimits& limits);

} // namespace carom::balls
