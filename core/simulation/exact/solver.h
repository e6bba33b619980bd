#pragma once

// Finds the smallest impulses that keep contacts from closing too fast. Given displacements in place of
// velocities, it removes overlaps in the same way.

#include <carom/geometry.h>

#include <span>

namespace carom::exact {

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
    double softness = 0; ///< Lets rows that contradict each other meet halfway.
};

inline void applyImpulse(std::span<SolverBody> bodies, const SolverRow& row, double impulse) {
    bodies[row.a].velocity += row.normal * (impulse * bodies[row.a].inverseMass);
    bodies[row.b].velocity -= row.normal * (impulse * bodies[row.b].inverseMass);
}

inline double openingRate(std::span<const SolverBody> bodies, const SolverRow& row) {
    return dot(bodies[row.a].velocity - bodies[row.b].velocity, row.normal);
}

/// Returns the work done: rows times sweeps.
std::uint64_t solve(std::span<SolverBody> bodies, std::span<SolverRow> rows, const SolverLimits& limits);

} // namespace carom::exact
