#include "simulation/balls/solver.h"

#include "simulation/balls/sweeps.h"

namespace carom::balls {
namespace {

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

/// Brings `impulse` toward `wanted` within its bounds, after adding what `momentum` carries over. Returns the
/// step, which the caller applies. `give` is how much a unit of it changes a speed.
double relax(double& impulse, double& direction, double momentum, double wanted, double low, double high,
             double give, Sweep& sweep) {
    const double carried = momentum * direction;
    const double start = impulse + carried;
    impulse = std::clamp(start + wanted, low, high);
    const double step = impulse - start;
    direction = carried + step;
    sweep.gain += give * step * step;
    return step;
}

void applyTorque(ContactProblem& problem, const SolverRow& row, double torque) {
    SolverSpin& a = problem.spins[row.a];
    SolverSpin& b = problem.spins[row.b];
    a.speed += torque * a.inverseRadius * a.inverseMass;
    b.speed -= torque * b.inverseRadius * b.inverseMass;
}

void relaxFriction(ContactProblem& problem, const SolverRow& row, FrictionRow& friction, double momentum,
                   Sweep& sweep) {
    const double give = 1 / friction.mass;
    const double limit = friction.coefficient * row.impulse;
    const double step = relax(friction.impulse, friction.direction, momentum,
                              -slipOf(problem, row, friction) * friction.mass, -limit, limit, give, sweep);
    applyFriction(problem, row, step);
    sweep.largest = std::max(sweep.largest, std::abs(step) * give);
    if (friction.rolling == 0 || friction.inertia == infinity)
        return;
    const SolverSpin& a = problem.spins[row.a];
    const SolverSpin& b = problem.spins[row.b];
    const double omega = a.speed * a.inverseRadius - b.speed * b.inverseRadius - friction.surfaceOmega;
    const double most = friction.rolling * row.impulse;
    const double torque = relax(friction.torque, friction.torqueDirection, momentum,
                                -omega * friction.inertia, -most, most, 1 / friction.inertia, sweep);
    applyTorque(problem, row, torque);
    sweep.largest =
        std::max(sweep.largest, std::abs(torque) / friction.inertia / (a.inverseRadius + b.inverseRadius));
}

/// The normal comes first in each contact, since it bounds the friction.
Sweep relaxRoughRows(ContactProblem& problem, double momentum) {
    Sweep sweep;
    for (std::size_t i = 0; i < problem.rows.size(); ++i) {
        SolverRow& row = problem.rows[i];
        const double give = problem.bodies[row.a].inverseMass + problem.bodies[row.b].inverseMass;
        const double step =
            relax(row.impulse, row.direction, momentum,
                  (row.minVelocity - openingRate(problem.bodies, row)) * row.mass, 0, infinity, give, sweep);
        applyImpulse(problem.bodies, row, step);
        sweep.largest = std::max(sweep.largest, std::abs(step) * give);
        relaxFriction(problem, row, problem.frictionRows[i], momentum, sweep);
    }
    return sweep;
}

void prepareRows(std::span<SolverBody> bodies, std::span<SolverRow> rows, double softness) {
    for (SolverRow& row : rows) {
        row.mass = 1 / ((bodies[row.a].inverseMass + bodies[row.b].inverseMass) * (1 + softness));
        row.direction = 0;
        applyImpulse(bodies, row, row.impulse);
    }
}

void prepareFriction(ContactProblem& problem) {
    for (std::size_t i = 0; i < problem.rows.size(); ++i) {
        const SolverRow& row = problem.rows[i];
        FrictionRow& friction = problem.frictionRows[i];
        const SolverSpin& a = problem.spins[row.a];
        const SolverSpin& b = problem.spins[row.b];
        friction.mass = 1 / (problem.bodies[row.a].inverseMass + problem.bodies[row.b].inverseMass +
                             a.inverseMass + b.inverseMass);
        friction.inertia =
            1 / (square(a.inverseRadius) * a.inverseMass + square(b.inverseRadius) * b.inverseMass);
        friction.direction = friction.torqueDirection = 0;
        applyFriction(problem, row, friction.impulse);
        applyTorque(problem, row, friction.torque);
    }
}

/// Moves each value on by `momentum` times its last change.
template <class Item, class Value>
void extrapolate(std::span<Item> items, std::vector<Value>& before, Value Item::*member, double momentum) {
    for (std::size_t i = 0; i < items.size(); ++i) {
        const Value moved = items[i].*member - before[i];
        before[i] = items[i].*member;
        items[i].*member += moved * momentum;
    }
}

template <class SweepWith>
Solved sweepAll(std::span<SolverBody> bodies, std::span<SolverSpin> spins, std::size_t workOfSweep,
                const SolverLimits& limits, SweepWith sweepWith) {
    std::vector<Vec2> velocities = listOf(bodies, [](const SolverBody& body) { return body.velocity; });
    std::vector<double> speeds = listOf(spins, [](const SolverSpin& rim) { return rim.speed; });
    return iterate(workOfSweep, limits, sweepWith, [&](double momentum) {
        extrapolate(bodies, velocities, &SolverBody::velocity, momentum);
        extrapolate(spins, speeds, &SolverSpin::speed, momentum);
    });
}

} // namespace

Solved solve(std::span<SolverBody> bodies, std::span<SolverRow> rows, const SolverLimits& limits) {
    prepareRows(bodies, rows, limits.softness);
    return sweepAll(bodies, {}, rows.size(), limits, [&](double momentum) {
        return relaxRows(bodies, rows, momentum, limits.softness / (1 + limits.softness));
    });
}

Solved solve(ContactProblem& problem, const SolverLimits& limits) {
    if (problem.frictionRows.empty())
        return solve(problem.bodies, problem.rows, limits);
    assert(limits.softness == 0);
    prepareRows(problem.bodies, problem.rows, 0);
    prepareFriction(problem);
    return sweepAll(problem.bodies, problem.spins, 3 * problem.rows.size(), limits,
                    [&](double momentum) { return relaxRoughRows(problem, momentum); });
}

Solved solveFriction(ContactProblem& problem, const SolverLimits& limits) {
    prepareFriction(problem);
    return sweepAll(problem.bodies, problem.spins, problem.rows.size(), limits, [&](double momentum) {
        Sweep sweep;
        for (std::size_t i = 0; i < problem.rows.size(); ++i)
            relaxFriction(problem, problem.rows[i], problem.frictionRows[i], momentum, sweep);
        return sweep;
    });
}

} // namespace carom::balls
