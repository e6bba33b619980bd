// The constraints of one contact between bodies a and b. For a wall, b is slot 0, whose inverse masses are
// zero.
//
//   n, t     the normal from b to a, and the tangent perpendicular(n)
//   v, m, r  a body's velocity, mass and radius
//   w        its surface speed ω r
//   q        r² / I, with I its moment of inertia (SolverSpin::inverseMass)
//
// The inverse mass matrix over (va, wa, vb, wb) is M⁻¹ = diag(1/ma, qa, 1/mb, qb). Each row has a Jacobian J,
// an inverse effective mass K = J M⁻¹ Jᵀ, and an accumulated impulse. A change Δ of that impulse adds
// M⁻¹ Jᵀ Δ to the velocities.
//
// Normal row, with the impulse λ and the softness σ:
//   constraint  C = (va - vb)·n - minVelocity >= 0, λ >= 0, and one of the two is 0
//   Jacobian    J = (n, 0, -n, 0)
//   mass        K = 1/ma + 1/mb
//   update      λ = max(λ - (C + σ K λ) / ((1 + σ) K), 0)
// With σ > 0 the row settles at C = -σ K λ, so rows that contradict each other have a finite solution.
//
// Friction row, with the impulse Q and the coefficient μ:
//   constraint  S = (va - vb)·t + wa + wb - surfaceSpeed = 0
//   Jacobian    J = (t, 1, -t, 1)
//   mass        K = 1/ma + 1/mb + qa + qb
//   update      Q = clamp(Q - S / K, -μ λ, μ λ)
//
// Rolling row, with the angular impulse T and the length ρ (FrictionRow::rolling):
//   constraint  W = wa/ra - wb/rb - surfaceOmega = 0
//   Jacobian    J = (0, 1/ra, 0, -1/rb)
//   mass        K = qa/ra² + qb/rb²
//   update      T = clamp(T - W / K, -ρ λ, ρ λ)
//
// sweeps.h adds momentum between the sweeps.

#include "simulation/balls/solver.h"

#include "simulation/sweeps.h"

namespace carom::balls {
namespace {

/// One Gauss-Seidel sweep over rows without friction. `softness` is σ / (1 + σ). The caller has already added
/// `momentum` times the last change to the velocities, and this adds it to the impulses. An impulse may then
/// be negative until its own row is relaxed. Clamping it sooner would keep deep piles shaking.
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
            assert(!(row.impulse < 0));
            row.direction = carried + step;
            applyImpulse(bodies, row, step);
            const double change = step * (bodies[row.a].inverseMass + bodies[row.b].inverseMass);
            sweep.gain += change * step;
            sweep.largest = std::max(sweep.largest, std::abs(change));
        }
    return sweep;
}

/// Updates one accumulated impulse: adds the momentum's share and the step `wanted`, and clamps the sum
/// between `low` and `high`. Returns the step that remains, which the caller applies to the bodies. `give` is
/// the row's inverse effective mass.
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

/// Updates one contact's friction row, and then its rolling row.
inline void relaxFriction(ContactProblem& problem, const SolverRow& row, FrictionRow& friction,
                          double momentum, Sweep& sweep) {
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

/// One Gauss-Seidel sweep with friction. In each contact the normal row comes first, since its impulse bounds
/// the friction. A jam can make the impulses run away; the caller checks for that.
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
        assert(!(row.impulse < 0));
        assert(
            !(std::abs(problem.frictionRows[i].impulse) > problem.frictionRows[i].coefficient * row.impulse));
    }
    return sweep;
}

/// Sets the normal rows' effective masses, and applies their first guesses (the warm start).
void prepareRows(std::span<SolverBody> bodies, std::span<SolverRow> rows, double softness) {
    assert(softness >= 0);
    for (SolverRow& row : rows) {
        assert(row.a != row.b && row.a < bodies.size() && row.b < bodies.size());
        assert(bodies[row.a].inverseMass > 0 && bodies[row.b].inverseMass >= 0);
        assert(std::abs(length(row.normal) - 1) < 1e-6);
        assert(row.impulse >= 0 && row.minVelocity < infinity);
        row.mass = 1 / ((bodies[row.a].inverseMass + bodies[row.b].inverseMass) * (1 + softness));
        row.direction = 0;
        applyImpulse(bodies, row, row.impulse);
    }
}

/// Sets the friction and rolling rows' effective masses, and applies their first guesses.
void prepareFriction(ContactProblem& problem) {
    assert(problem.frictionRows.size() == problem.rows.size() &&
           problem.spins.size() == problem.bodies.size());
    for (std::size_t i = 0; i < problem.rows.size(); ++i) {
        const SolverRow& row = problem.rows[i];
        FrictionRow& friction = problem.frictionRows[i];
        const SolverSpin& a = problem.spins[row.a];
        const SolverSpin& b = problem.spins[row.b];
        assert(friction.coefficient >= 0 && friction.rolling >= 0);
        assert(a.inverseMass >= 0 && b.inverseMass >= 0);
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
    assert(before.size() == items.size());
    for (std::size_t i = 0; i < items.size(); ++i) {
        const Value moved = items[i].*member - before[i];
        before[i] = items[i].*member;
        items[i].*member += moved * momentum;
    }
}

/// Runs iterate() with `sweepWith`, and carries the velocities and surface speeds on between the sweeps.
template <class SweepWith>
Solved sweepAll(std::span<SolverBody> bodies, std::span<SolverSpin> spins, std::size_t workOfSweep,
                const SolverLimits& limits, SweepWith sweepWith) {
    std::vector<Vec2> velocities = listOf(bodies, [](const SolverBody& body) { return body.velocity; });
    std::vector<double> speeds = listOf(spins, [](const SolverSpin& spin) { return spin.speed; });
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
