// Projected Gauss-Seidel sweeps, sped up by nonlinear conjugate gradients. Sweeps pass a load on slowly from
// a heavy body to a light one, and up a tall stack. So Newton's method finishes each problem that it can
// afford. A load would also creep along a chain, so each sweep of a large linkage ends with a direct solve of
// all its rigid rows.

#include "simulation/bodies/solver.h"

#include "simulation/bodies/newton.h"
#include "simulation/bodies/rigid_solver.h"
#include "tuning.h"

#include <bit>
#include <optional>
#include <tuple>
#include <utility>

namespace carom::bodies {
namespace {

bool isSmall(const Problem& problem) {
    return problem.twists.size() <= tuning::smallIsland + 1;
}

inline double impulseAlone(const Problem& problem, const Row& row, double speed) {
    const auto [least, most] = problem.boundsOf(row);
    return std::max(least, std::min(most, row.impulse - row.excessAt(speed) * row.mass));
}

/// The impulses for the two ends of a face at once, given their speeds. It tries which of them are pressed.
inline std::pair<double, double> twinImpulses(const Row& p, double speedOfP, const Row& q, double speedOfQ) {
    const double k = p.coupling;
    const double up = speedOfP - p.target;
    const double uq = speedOfQ - q.target;
    const double bothP = p.impulse + (k * uq - q.give * up) * p.inverseDeterminant;
    const double bothQ = q.impulse + (k * up - p.give * uq) * p.inverseDeterminant;
    if (bothP >= p.least && bothQ >= q.least)
        return {bothP, bothQ};
    const double onlyP = std::max(p.least, p.impulse - (up + k * (q.least - q.impulse)) * p.mass);
    if (uq + q.give * (q.least - q.impulse) + k * (onlyP - p.impulse) >= 0)
        return {onlyP, q.least};
    return {p.least, std::max(q.least, q.impulse - (uq + k * (p.least - p.impulse)) * q.mass)};
}

/// What a sweep has changed.
struct Change {
    double largest = 0; ///< In px/s.
    double energy = 0;  ///< Σ Δλ² / Row::mass.
};

/// Solves each row in turn. The rows of one contact follow each other, so its two twists are kept at hand.
Change sweep(Problem& problem) {
    Change change;
    for (auto row = problem.rows.begin(); row != problem.rows.end();) {
        if (row->isInBlock) {
            ++row;
            continue;
        }
        const Index slotA = row->a;
        const Index slotB = row->b;
        const Mobility mobilityA = problem.mobilities[slotA];
        const Mobility mobilityB = problem.mobilities[slotB];
        Twist a = problem.twists[slotA];
        Twist b = problem.twists[slotB];
        const auto set = [&](Row& one, double impulse) {
            const double step = impulse - std::exchange(one.impulse, impulse);
            a += mobilityA.twistOf(one.axis, one.armA, step);
            b += mobilityB.twistOf(one.axis, one.armB, -step);
            change.energy += step * step * one.give;
            change.largest =
                std::max(change.largest, (std::abs(step) - 1e-15 * std::abs(impulse)) * one.give);
        };
        for (; row != problem.rows.end() && !row->isInBlock && row->a == slotA && row->b == slotB; ++row) {
            if (row->hasTwin) {
                const auto [own, twins] =
                    twinImpulses(row[0], row[0].speed(a, b), row[1], row[1].speed(a, b));
                if (std::max(own, twins) <= row->most) {
                    set(*row, own);
                    set(*++row, twins);
                    continue;
                }
            }
            set(*row, impulseAlone(problem, *row, row->speed(a, b)));
        }
        problem.twists[slotA] = a;
        problem.twists[slotB] = b;
    }
    return change;
}

/// The rows of a large linkage that have no bounds, solved as one block.
class RigidBlock {
public:
    explicit RigidBlock(Problem& problem) {
        for (std::size_t index = 0; index < problem.rows.size() && problem.joints > 0 && !isSmall(problem);
             ++index)
            if (Row& row = problem.rows[index];
                row.least == -infinity && row.most == infinity && row.softness == 0) {
                row.isInBlock = true;
                indices_.push_back(index);
                block_.rows.push_back(row);
            }
        if (indices_.empty())
            return;
        block_.joints = problem.joints;
        block_.mobilities = problem.mobilities;
        block_.twists = problem.twists;
        solver_.emplace(block_);
    }

    std::uint64_t work() const { return solver_ ? solver_->work() : 0; }

    /// Solves the block, and returns the energy of that change.
    double solve(Problem& problem) {
        if (!solver_)
            return 0;
        block_.twists = problem.twists;
        solver_->solve(block_, 1);
        double energy = 0;
        for (const Row& row : block_.rows)
            energy += row.impulse * (row.target - row.speed(problem.twists));
        for (std::size_t index = 0; index < indices_.size(); ++index) {
            Row& row = problem.rows[indices_[index]];
            problem.setImpulse(row, row.impulse + block_.rows[index].impulse);
        }
        return energy;
    }

private:
    std::vector<std::size_t> indices_;
    Problem block_;
    std::optional<RigidSolver> solver_;
};

void prepare(Problem& problem) {
    for (std::size_t i = 0; i < problem.rows.size(); ++i) {
        Row& row = problem.rows[i];
        const double give = row.give = problem.response(row, row) + row.softness;
        row.mass = give > 0 ? 1 / give : 0;
        if (row.hasTwin) {
            const Row& twin = problem.rows[i + 1];
            row.coupling = problem.response(row, twin);
            // Two points that are close together, or whose bodies cannot turn, are one constraint.
            const double product = give * problem.response(twin, twin);
            row.hasTwin = square(row.coupling) < (1 - 1e-7) * product;
            row.inverseDeterminant = row.hasTwin ? 1 / (product - square(row.coupling)) : 0;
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
        excess += row.impulse * row.excessAt(row.speed(problem.twists));
        curvature += row.impulse * (row.speed(problem.twists) - row.speed(free) + row.softness * row.impulse);
    }
    if (excess <= 0 || curvature <= 0)
        return;
    const double share = std::max(1 - excess / curvature, 0.0);
    for (Row& row : problem.rows)
        problem.setImpulse(row, row.impulse * share);
}

/// Sweeps until the error is within `tolerance`, or `count` times. After a few, `passable` is enough. A small
/// problem also stops once it stalls, while a large one can stall for long and still converge.
///
/// After each sweep but the last, the impulses go on in the direction of the earlier sweeps, by the
/// Fletcher-Reeves ratio of their squared changes.
Solution sweepUntil(Problem& problem, double tolerance, std::size_t count, double passable = 0) {
    std::vector<Row>& rows = problem.rows;
    struct Trail {
        double before = 0; ///< The impulse before the sweep.
        double way = 0;    ///< The direction, in this row's impulse.
    };
    std::vector<Trail> trails;
    std::vector<Twist> twistWays;
    std::vector<Twist> twistsBefore;
    RigidBlock block(problem);
    block.solve(problem);
    const std::size_t enoughSweeps = block.work() > 0 ? tuning::linkageSweeps : tuning::minSweeps;
    double lastEnergy = 0;
    double leastError = infinity;
    double errorAtHalf = infinity;
    for (std::size_t done = 1;; ++done) {
        Change change = sweep(problem);
        change.energy += block.solve(problem);
        leastError = std::min(leastError, change.largest);
        const bool hasStalled = isSmall(problem) && done >= tuning::sweepsToStall &&
                                std::has_single_bit(done) &&
                                leastError > tuning::stallRatio * std::exchange(errorAtHalf, leastError);
        if (change.largest <= (done < enoughSweeps ? tolerance : std::max(tolerance, passable)) ||
            done >= count || hasStalled)
            return {change.largest, done * (rows.size() / 2 + 1) + block.work()};
        const double ratio = change.energy < lastEnergy ? change.energy / lastEnergy : 0;
        lastEnergy = change.energy;
        if (done == 1) {
            trails = listOf(rows, [](const Row& row) { return Trail{row.impulse}; });
            twistsBefore = problem.twists;
            twistWays.resize(twistsBefore.size());
            continue;
        }
        for (std::size_t i = 0; i < rows.size(); ++i) {
            rows[i].impulse += ratio * trails[i].way;
            trails[i] = {rows[i].impulse, rows[i].impulse - trails[i].before};
        }
        for (std::size_t slot = 1; slot < twistWays.size(); ++slot) {
            Twist& twist = problem.twists[slot] += twistWays[slot] * ratio;
            twistWays[slot] = twist - std::exchange(twistsBefore[slot], twist);
        }
    }
}

/// The square root of the ratio of the heaviest mass to the lightest. A load takes about that many times
/// longer to cross a light body.
double hardnessOf(const Problem& problem) {
    double lightest = 0;
    double heaviest = infinity;
    for (const Mobility& body : std::span(problem.mobilities).subspan(1)) {
        lightest = std::max(lightest, body.inverseMass);
        heaviest = std::min(heaviest, body.inverseMass);
    }
    return std::sqrt(std::min(lightest / heaviest, tuning::pileMassRatio));
}

std::size_t sweepBudget(const Problem& problem) {
    const auto forMasses = static_cast<std::size_t>(tuning::sweepsForMasses * hardnessOf(problem));
    return std::clamp(std::max(tuning::solveWork / problem.rows.size(), forMasses), tuning::minSweeps,
                      tuning::maxSweeps);
}

/// With much friction, Coulomb's law can have no solution that sweeps settle on; that is Painlevé's paradox.
/// With friction's bounds held as they are, there is always one, and it adds no energy.
Solution sweepWithFixedFriction(Problem& problem, double tolerance) {
    const std::vector<Row> coulomb = problem.rows;
    for (Row& row : problem.rows) {
        std::tie(row.least, row.most) = problem.boundsOf(row);
        row.normals = 0;
    }
    const Solution solution = sweepUntil(problem, tolerance, sweepBudget(problem));
    for (std::size_t i = 0; i < coulomb.size(); ++i) {
        const double impulse = problem.rows[i].impulse;
        problem.rows[i] = coulomb[i];
        problem.rows[i].impulse = impulse;
    }
    return solution;
}

} // namespace

double Problem::error() const {
    double worst = 0;
    for (const Row& row : rows)
        worst = std::max(worst, (std::abs(impulseAlone(*this, row, row.speed(twists)) - row.impulse) -
                                 1e-15 * std::abs(row.impulse)) *
                                    row.give);
    return worst;
}

void narrowMassGaps(std::span<Mobility> bySlot) {
    const std::span mobilities = bySlot.subspan(1);
    const auto [heaviest, lightest] = std::ranges::minmax_element(mobilities, {}, &Mobility::inverseMass);
    if (lightest->inverseMass <= tuning::widestMassGap * heaviest->inverseMass)
        return;
    std::vector<Mobility*> lightestFirst;
    for (Mobility& mobility : mobilities)
        lightestFirst.push_back(&mobility);
    std::ranges::sort(lightestFirst, std::greater(), &Mobility::inverseMass);
    double factor = 1;
    double last = lightestFirst[0]->inverseMass;
    for (Mobility* mobility : lightestFirst) {
        factor *= std::max(
            std::exchange(last, mobility->inverseMass) / mobility->inverseMass / tuning::widestMassGap, 1.0);
        *mobility = {mobility->inverseMass * factor, mobility->inverseInertia * factor};
    }
}

Solution solve(Problem& problem, const Tolerance& tolerance) {
    assert(problem.twists.size() == problem.mobilities.size() && tolerance.fine <= tolerance.coarse);
    if (problem.rows.empty())
        return {};
    prepare(problem);
    if (Row& only = problem.rows[0]; problem.rows.size() == 1) {
        only.impulse = 0;
        problem.setImpulse(only, impulseAlone(problem, only, only.speed(problem.twists)));
        return {0, 1};
    }
    const std::vector<Twist> free = problem.twists;
    for (const Row& row : problem.rows)
        problem.push(row, row.impulse);
    trimOvershoot(problem, free);
    const std::uint64_t newtonWork = tuning::newtonWork + tuning::newtonWorkForJoint * problem.joints;
    Solution solution;
    const auto isSolvedBy = [&](const Solution& more, double within) {
        solution = {more.error, solution.work + more.work};
        return solution.error <= within;
    };
    if (tolerance.fine < tolerance.coarse &&
        (isSolvedBy(sweepUntil(problem, tolerance.fine, tuning::sweepsBeforeNewton), tolerance.fine) ||
         isSolvedBy(solveByNewton(problem, tolerance.fine, newtonWork), tolerance.fine)))
        return solution;
    const double enough = isSmall(problem) ? tolerance.fine : tolerance.coarse;
    const double poor = tuning::poorSolve * tolerance.coarse;
    if (isSolvedBy(sweepUntil(problem, enough, sweepBudget(problem),
                              tolerance.fine < tolerance.coarse ? 0 : poor / 2),
                   tolerance.coarse))
        return solution;
    if (const double effort = std::min(hardnessOf(problem), tuning::maxRescue); solution.error > poor)
        isSolvedBy(solveByNewton(problem, tolerance.coarse,
                                 static_cast<std::uint64_t>(static_cast<double>(newtonWork) * effort)),
                   poor);
    if (solution.error <= tolerance.coarse)
        return solution;
    if (isSmall(problem) && isSolvedBy(sweepWithFixedFriction(problem, tolerance.fine), tolerance.coarse))
        return solution;
    // What is left unsolved should press bodies into each other, and not into a wall.
    trimOvershoot(problem, free);
    for (int pass = 0; pass < 4; ++pass)
        for (Row& row : problem.rows)
            if (row.b == 0 && row.normals == 0 && row.least >= 0)
                problem.setImpulse(row, impulseAlone(problem, row, row.speed(problem.twists)));
    return solution;
}

} // namespace carom::bodies
