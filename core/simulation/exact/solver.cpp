// Projected Gauss-Seidel, sped up by treating each sweep as a step of nonlinear conjugate gradients.

#include "simulation/exact/solver.h"

#include <algorithm>

namespace carom::exact {

std::uint64_t solve(std::span<SolverBody> bodies, std::span<SolverRow> rows, const SolverLimits& limits) {
    for (SolverRow& row : rows) {
        row.mass = 1 / ((bodies[row.a].inverseMass + bodies[row.b].inverseMass) * (1 + limits.softness));
        row.direction = 0;
        applyPush(bodies, row, row.push);
    }
    const double give = limits.softness / (1 + limits.softness);
    double lastGain = 0;
    int sweep = 0;
    while (sweep++ < limits.sweeps) {
        double gain = 0;
        double largest = 0;
        for (SolverRow& row : rows) {
            const double shortfall = row.least - openingRate(bodies, row);
            row.step = std::max(shortfall * row.mass - give * row.push, -row.push);
            row.push += row.step;
            applyPush(bodies, row, row.step);
            const double change = row.step * (bodies[row.a].inverseMass + bodies[row.b].inverseMass);
            gain += change * row.step;
            largest = std::max(largest, std::abs(change));
        }
        if (largest <= limits.tolerance || sweep == limits.sweeps)
            break;
        const double momentum = gain < lastGain ? gain / lastGain : 0;
        for (SolverRow& row : rows) {
            const double extra = std::max(momentum * row.direction, -row.push);
            row.push += extra;
            applyPush(bodies, row, extra);
            row.direction = extra + row.step;
        }
        lastGain = gain;
    }
    return rows.size() * static_cast<std::uint64_t>(sweep);
}

} // namespace carom::exact
