// Projected Gauss-Seidel sweeps, sped up by nonlinear conjugate gradients. Sweeps pass a load on slowly from
// a heavy body to a light one, and up a tall stack. So Newton's method finishes each problem that it can
// afford.

#include "simulation/bodies/solver.h"

#include "simulation/bodies/constants.h"
#include "simulation/bodies/newton.h"

namespace carom::bodies {
namespace {

double impulseAlone(const Problem& problem, const Row& row) {
    const auto [least, most] = problem.boundsOf(row);
    return std::max(least, std::min(most, row.impulse - (row.speed(problem.twists) - row.target) * row.mass));
}

/// Solves the two ends of a face at once, by trying which of them are pressed. Returns false if none of the
/// four cases fits the rows' bounds.
bool solveTwins(Problem& problem, Row& p, Row& q) {
    const double kp = 1 / p.mass;
    const double kq = 1 / q.mass;
    const double k = p.coupling;
    const double up = p.speed(problem.twists) - p.target;
    const double uq = q.speed(problem.twists) - q.target;
    const double dropP = p.least - p.impulse;
    const double dropQ = q.least - q.impulse;
    const auto take = [&](double newP, double newQ) {
        if (newP < p.least || newQ < q.least || newP > p.most || newQ > q.most)
            return false;
        problem.setImpulse(p, newP);
        problem.setImpulse(q, newQ);
        return true;
    };
    if (up + kp * dropP + k * dropQ >= 0 && uq + kq * dropQ + k * dropP >= 0)
        return take(p.least, q.least);
    const double determinant = kp * kq - k * k;
    if (take(p.impulse + (k * uq - kq * up) / determinant, q.impulse + (k * up - kp * uq) / determinant))
        return true;
    const double onlyP = -(up + k * dropQ) * p.mass;
    const double onlyQ = -(uq + k * dropP) * q.mass;
    return (uq + kq * dropQ + k * onlyP >= 0 && take(p.impulse + onlyP, q.least)) ||
           (up + kp * dropP + k * onlyQ >= 0 && take(p.least, q.impulse + onlyQ));
}

void sweep(Problem& problem, bool onlyWalls = false) {
    std::vector<Row>& rows = problem.rows;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        Row& row = rows[i];
        if (onlyWalls && row.b != 0)
            continue;
        if (row.hasTwin && solveTwins(problem, row, rows[i + 1]))
            ++i;
        else if (const double impulse = impulseAlone(problem, row); impulse != row.impulse)
            problem.setImpulse(row, impulse);
    }
}

void prepare(Problem& problem) {
    for (std::size_t i = 0; i < problem.rows.size(); ++i) {
        Row& row = problem.rows[i];
        const double give = problem.response(row, row);
        row.mass = give > 0 ? 1 / give : 0;
        if (row.hasTwin) {
            const Row& twin = problem.rows[i + 1];
            row.coupling = problem.response(row, twin);
            // Two points that are close together, or whose bodies cannot turn, are one constraint.
            row.hasTwin = square(row.coupling) < (1 - 1e-7) * give * problem.response(twin, twin);
        }
        const auto [least, most] = problem.boundsOf(row);
        row.impulse = give > 0 ? std::clamp(row.impulse, least, most) : 0;
    }
}

/// Scales all impulses down if together they overshoot, as a stale guess or an unfinished solve may.
/// Overshoot would add energy. `free` has the twists without any impulse.
void trimOvershoot(Problem& problem, std::span<const Twist> free) {
    double excess = 0;
    double curvature = 0;
    for (const Row& row : problem.rows) {
        if (row.least > 0)
            return;
        excess += row.impulse * (row.speed(problem.twists) - row.target);
        curvature += row.impulse * (row.speed(problem.twists) - row.speed(free));
    }
    if (excess <= 0 || curvature <= 0)
        return;
    const double share = std::max(1 - excess / curvature, 0.0);
    for (Row& row : problem.rows)
        problem.setImpulse(row, row.impulse * share);
}

/// Sweeps until the error is within `tolerance`, or `count` times. After each sweep but the last it goes on
/// along the direction of the earlier ones, by the Fletcher-Reeves ratio of their squared changes.
Solution sweepUntil(Problem& problem, double tolerance, std::size_t count) {
    std::vector<Row>& rows = problem.rows;
    std::vector<std::pair<double, double>> history(rows.size()); // The impulse before the sweep, and the way.
    std::vector<Twist> twistWay;
    std::vector<Twist> twistsBefore;
    Solution solution;
    double lastChange = 0;
    for (std::size_t done = 1;; ++done) {
        for (std::size_t i = 0; i < rows.size(); ++i)
            history[i].first = rows[i].impulse;
        if (done > 1)
            twistsBefore = problem.twists;
        sweep(problem);
        solution = {0, solution.work + rows.size() / 2 + 1};
        double change = 0;
        for (std::size_t i = 0; i < rows.size(); ++i)
            if (const double step = rows[i].impulse - history[i].first; step != 0) {
                change += step * step / rows[i].mass;
                solution.error = std::max(
                    solution.error, (std::abs(step) - 1e-15 * std::abs(rows[i].impulse)) / rows[i].mass);
            }
        if (solution.error <= tolerance || done >= count)
            return solution;
        if (done > 1) {
            const double ratio = change < lastChange ? change / lastChange : 0;
            for (std::size_t i = 0; i < rows.size(); ++i) {
                rows[i].impulse += ratio * history[i].second;
                history[i].second = rows[i].impulse - history[i].first;
            }
            twistWay.resize(twistsBefore.size());
            for (std::size_t slot = 1; slot < twistWay.size(); ++slot) {
                problem.twists[slot] += twistWay[slot] * ratio;
                twistWay[slot] = problem.twists[slot] - twistsBefore[slot];
            }
        }
        lastChange = change;
    }
}

/// The most sweeps for a problem. A load takes about √(ratio of masses) sweeps to cross a light body.
std::size_t sweepBudget(const Problem& problem) {
    double lightest = 0;
    double heaviest = infinity;
    for (const Mobility& body : std::span(problem.mobilities).subspan(1)) {
        lightest = std::max(lightest, body.inverseMass);
        heaviest = std::min(heaviest, body.inverseMass);
    }
    const auto forMasses = static_cast<std::size_t>(12 * std::sqrt(std::min(lightest / heaviest, 1e6)));
    return std::clamp(std::max(tuning::solveWork / problem.rows.size(), forMasses), tuning::minSweeps,
                      tuning::maxSweeps);
}

} // namespace

double Problem::response(const Row& from, const Row& to) const {
    const Mobility& a = mobilities[from.a];
    const Mobility& b = mobilities[from.b];
    return dot(from.axis, to.axis) * (a.inverseMass + b.inverseMass) +
           from.armA * to.armA * a.inverseInertia + from.armB * to.armB * b.inverseInertia;
}

double Problem::error() const {
    double worst = 0;
    for (const Row& row : rows)
        if (row.mass > 0)
            worst = std::max(
                worst, (std::abs(impulseAlone(*this, row) - row.impulse) - 1e-15 * std::abs(row.impulse)) /
                           row.mass);
    return worst;
}

Solution solve(Problem& problem, const Tolerance& tolerance) {
    assert(problem.twists.size() == problem.mobilities.size() && tolerance.fine <= tolerance.coarse);
    if (problem.rows.empty())
        return {};
    prepare(problem);
    if (Row& only = problem.rows[0]; problem.rows.size() == 1) {
        only.impulse = 0;
        problem.setImpulse(only, impulseAlone(problem, only));
        return {0, 1};
    }
    const std::vector<Twist> free = problem.twists;
    for (const Row& row : problem.rows)
        problem.push(row, row.impulse);
    trimOvershoot(problem, free);
    Solution solution;
    const auto isSolvedBy = [&](const Solution& more, double within) {
        solution = {more.error, solution.work + more.work};
        return solution.error <= within;
    };
    const bool isCoarse = tolerance.fine == tolerance.coarse;
    if (isSolvedBy(
            sweepUntil(problem, tolerance.fine, isCoarse ? tuning::minSweeps : tuning::sweepsBeforeNewton),
            tolerance.fine))
        return solution;
    const std::optional<Solution> direct = solveByNewton(problem, tolerance.fine);
    const double within = direct ? tolerance.fine : tolerance.coarse;
    if (isSolvedBy(direct.value_or(Solution{solution.error}), within) ||
        isSolvedBy(sweepUntil(problem, within, sweepBudget(problem)), tolerance.coarse))
        return solution;
    // What is left unsolved should press bodies into each other, and not into a wall.
    trimOvershoot(problem, free);
    for (int pass = 0; pass < 4; ++pass)
        sweep(problem, true);
    return solution;
}

} // namespace carom::bodies
