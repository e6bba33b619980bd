#pragma once

// Finds the least pushes that keep contacts from closing too fast. It works alike on velocities, where
// the pushes are impulses, and on displacements.

#include <carom/geometry.h>

#include <span>

namespace carom::exact {

struct SolverBody {
    Vec2 velocity;
    double inverseMass = 0;
};

/// Asks that dot(motion of a - motion of b, normal) >= least, with a push >= 0 along the normal.
struct SolverRow {
    Index a = 0;
    Index b = 0;
    Vec2 normal;
    double minVelocity = 0;
    double impulse = 0; ///< A first guess, then the solution.
                        // Scratch space for solve().
    double mass = 0;

    double direction = 0;
};

struct SolverLimits {
    double tolerance = 0; ///< Stop when no row changes its bodies' motion by more.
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
