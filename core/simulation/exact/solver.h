#pragma once

// Finds the least pushes that keep contacts from closing too fast. It works alike on velocities, where
// the pushes are impulses, and on displacements.

#include <carom/geometry.h>

#include <span>

namespace carom::exact {

struct SolverBody {
    Vec2 motion;
    double inverseMass = 0;
};

/// Asks that dot(motion of a - motion of b, normal) >= least, with a push >= 0 along the normal.
struct SolverRow {
    Index a = 0;
    Index b = 0;
    Vec2 normal;
    double least = 0;
    double push = 0; ///< A first guess, then the solution.
                     // The solver's own.
    double mass = 0;

    double direction = 0;
};

struct SolverLimits {
    double tolerance = 0; ///< Stop when no row changes its bodies' motion by more.
    int sweeps = 0;
    double softness = 0; ///< Lets rows that contradict each other meet halfway.
};

inline void applyPush(std::span<SolverBody> bodies, const SolverRow& row, double push) {
    bodies[row.a].motion += row.normal * (push * bodies[row.a].inverseMass);
    bodies[row.b].motion -= row.normal * (push * bodies[row.b].inverseMass);
}

inline double openingRate(std::span<const SolverBody> bodies, const SolverRow& row) {
    return dot(bodies[row.a].motion - bodies[row.b].motion, row.normal);
}

/// Returns the work done: rows times sweeps.
std::uint64_t solve(std::span<SolverBody> bodies, std::span<SolverRow> rows, const SolverLimits& limits);

} // namespace carom::exact
