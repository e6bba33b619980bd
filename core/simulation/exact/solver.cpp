// Projected Gauss-Seidel, sped up by treating each sweep as a step of nonlinear conjugate gradients.

#include "simulation/exact/solver.h"

#include <algorithm>

namespace carom::exact {
namespace {

struct Sweep {
    double gain = 0;    ///< The weighted sum of the squares of its steps.
    double largest = 0; ///< The largest change to a row's opening rate.
};

/// One Gauss-Seidel sweep. solve() has already added `momentum` times the last step to the velocities, and
/// this adds it to the impulses. An impulse may then be negative until its own row is relaxed. Clamping it
/// sooner would keep deep piles shaking.
Sweep relaxRows(std::span<SolverBody> bodies, std::span<SolverRow> rows, double momentum, double softness) {
    // Neighbouring rows share a body, so the processor would wait for each result. Taking turns among the
    // four quarters of the list keeps it busy.
    const std::size_t stride = rows.size() > 256 ? (rows.size() + 3) / 4 : rows.size();
    Sweep sweep;
    for (std::size_t first = 0; first < stride; ++first)
        for (std::size_t i = first; i < rows.size(); i += stride) {
            SolverRow& row = rows[i];
            const double carried = momentum * row.direction;
            const double impulse = row.impulse + carried;
            const double step = std::max(
                (row.minVelocity - openingRate(bodies, row)) * row.mass - softness * impulse, -impulse);
            row.impulse = impulse + step;
            row.direction = carried + step;
            applyImpulse(bodies, row, step);
            const double change = step * (bodies[row.a].inverseMass + bodies[row.b].inverseMass);
            sweep.gain += change * step;
            sweep.largest = std::max(sweep.largest, std::abs(change));
        }
    return sweep;
}

} // namespace

std::uint64_t solve(std::span<SolverBody> bodies, std::span<SolverRow> rows, const SolverLimits& limits) {
    for (SolverRow& row : rows) {
        row.mass = 1 / ((bodies[row.a].inverseMass + bodies[row.b].inverseMass) * (1 + limits.softness));
        row.direction = 0;
        applyImpulse(bodies, row, row.impulse);
    }
    std::vector<SolverBody> before(bodies.begin(), bodies.end());
    double lastGain = 0;
    double momentum = 0;
    for (int count = 1;; ++count) {
        const Sweep sweep = relaxRows(bodies, rows, momentum, limits.softness / (1 + limits.softness));
        if (sweep.largest <= limits.tolerance || count >= limits.sweeps)
            return rows.size() * static_cast<std::uint64_t>(count);
        momentum = sweep.gain < lastGain ? sweep.gain / lastGain : 0;
        lastGain = sweep.gain;
        for (std::size_t i = 0; i < bodies.size(); ++i) {
            const Vec2 moved = bodies[i].velocity - before[i].velocity;
            before[i].velocity = bodies[i].velocity;
            bodies[i].velocity += moved * momentum;
        }
    }
}

} // namespace carom::exact
