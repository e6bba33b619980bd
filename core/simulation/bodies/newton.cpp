// The method of multipliers, with Newton's method inside it. Each round holds friction's bounds fixed, and
// finds the change d of the twists for which
//
//   M d = Jᵀ δ,  where δ = clamp(-ρ (u - target + γ (λ + δ) + J d), least - λ, most - λ)
//
// It then adds δ to the impulses λ. γ is a row's softness. The weight ρ is many times the island's mass, so a
// round removes most of the error whatever the ratio of the masses. Newton's matrix is a BodyMatrix of the
// rows that are not clamped.

#include "simulation/bodies/newton.h"

#include "simulation/bodies/body_matrix.h"

#include <utility>

namespace carom::bodies {
namespace {

class Newton {
public:
    Newton(Problem& problem, std::uint64_t maxSteps)
        : problem_(problem), matrix_(problem), masses_(matrix_.masses()), jacobians_(matrix_.jacobians()),
          terms_(problem.rows.size()), maxSteps_(maxSteps) {
        for (const Row& row : problem.rows)
            if (row.mass > 0 && row.softness == 0)
                lightest_ = std::min(lightest_, row.mass);
    }

    std::uint64_t steps() const { return steps_; }

    /// Returns the error that is left.
    double run(double tolerance) {
        Problem best = problem_;
        double error = problem_.error();
        double leastError = error;
        // A light weight finds the pressed rows in few steps, and a heavy one then converges in few rounds.
        // Past the cap, rounding would swamp the lightest body.
        double weight = 100 * matrix_.totalMass();
        for (int idle = 0; leastError > tolerance && idle < 4; weight *= 30) {
            if (!round(std::min(weight, 1e11 * lightest_), error, std::max(0.1 * tolerance, 1e-4 * error)))
                break;
            error = problem_.error();
            idle = error < 0.7 * leastError ? 0 : idle + 1;
            if (error < leastError) {
                leastError = error;
                best = problem_;
            }
        }
        problem_ = std::move(best);
        return leastError;
    }

private:
    /// A row in the present round.
    struct Term {
        double weight = 0; ///< ρ / (1 + ρ γ).
        double excess = 0; ///< u - target + γ λ + J d.
        double least = 0;  ///< The bounds on δ.
        double most = 0;
        double slope = 0; ///< The change of `excess` for a whole Newton step.
        bool isInMatrix = false;

        double changeAt(double share = 0) const {
            return std::clamp(-weight * (excess + share * slope), least, most);
        }
        bool isFreeAt(double share = 0) const {
            return least < most && changeAt(share) == -weight * (excess + share * slope);
        }
    };

    /// Returns false if it failed, and then changes nothing.
    bool round(double weight, double error, double tolerance) {
        for (std::size_t i = 0; i < terms_.size(); ++i) {
            const Row& row = problem_.rows[i];
            const auto [least, most] = row.mass > 0 ? problem_.boundsOf(row) : std::pair(0.0, 0.0);
            terms_[i].weight = weight / (1 + weight * row.softness);
            terms_[i].excess = row.excessAt(row.speed(problem_.twists));
            terms_[i].least = least - row.impulse;
            terms_[i].most = most - row.impulse;
        }
        // The first step guesses that rows which nearly touch will be pressed. Otherwise a load would climb a
        // stack by one box a step.
        double guess = error;
        std::vector<double> change(masses_.size());
        std::vector<double> step(masses_.size());
        while (findImbalance(change, step) > tolerance) {
            if (++steps_ > maxSteps_ || !factor(weight, std::exchange(guess, 0)))
                return false;
            matrix_.divide(step);
            const double share = bestShare(change, step);
            for (std::size_t k = 0; k < change.size(); ++k)
                change[k] += share * step[k];
            for (Term& term : terms_)
                term.excess += share * term.slope;
        }
        for (std::size_t i = 0; i < terms_.size(); ++i)
            problem_.setImpulse(problem_.rows[i], problem_.rows[i].impulse + terms_[i].changeAt());
        return true;
    }

    /// Sets `imbalance` to Jᵀ δ - M d, and returns the most that it would change a row's speed by.
    double findImbalance(std::span<const double> change, std::span<double> imbalance) const {
        for (std::size_t k = 0; k < change.size(); ++k)
            imbalance[k] = -masses_[k] * change[k];
        for (std::size_t i = 0; i < terms_.size(); ++i)
            jacobians_[i].addTo(imbalance, terms_[i].changeAt());
        double worst = 0;
        for (const Jacobian& jacobian : jacobians_)
            jacobian.forEachEntry([&](std::size_t unknown, double value) {
                worst = std::max(worst, std::abs(value * imbalance[unknown] / masses_[unknown]));
            });
        return worst;
    }

    /// Brings the factor up to date with the weight and with the rows that are not clamped, or that open by
    /// less than `guess` px/s.
    bool factor(double weight, double guess) {
        bool isStale = std::exchange(factoredWeight_, weight) != weight;
        for (Term& term : terms_) {
            const bool isFree = term.isFreeAt() || (term.most == infinity && term.excess < guess);
            isStale = std::exchange(term.isInMatrix, isFree) != isFree || isStale;
        }
        if (!isStale)
            return true;
        matrix_.reset();
        for (std::size_t i = 0; i < terms_.size(); ++i)
            if (terms_[i].isInMatrix)
                matrix_.addRow(i, terms_[i].weight);
        return matrix_.factor();
    }

    /// The share of a Newton step at which the imbalance has no part along it. That part rises with the
    /// share, in straight pieces, so Newton's method finds its root too.
    double bestShare(std::span<const double> change, std::span<const double> step) {
        double start = 0;
        double inertia = 0;
        for (std::size_t k = 0; k < step.size(); ++k) {
            start += masses_[k] * change[k] * step[k];
            inertia += masses_[k] * step[k] * step[k];
        }
        for (std::size_t i = 0; i < terms_.size(); ++i)
            terms_[i].slope = jacobians_[i].times(step);
        double low = 0;
        double high = infinity;
        double share = 1;
        for (int count = 0; count < 40; ++count) {
            double value = start + share * inertia;
            double rise = inertia;
            for (const Term& term : terms_) {
                value -= term.slope * term.changeAt(share);
                rise += term.isFreeAt(share) ? term.weight * term.slope * term.slope : 0;
            }
            const double next = share - value / rise;
            if (!(std::abs(next - share) > 1e-6 * share))
                break;
            (value > 0 ? high : low) = share;
            share = next > low && next < high ? next : (low + high) / 2;
        }
        return share;
    }

    Problem& problem_;
    BodyMatrix matrix_;
    std::span<const double> masses_;
    std::span<const Jacobian> jacobians_;
    std::vector<Term> terms_;
    std::uint64_t maxSteps_;
    double lightest_ = infinity; ///< The least Row::mass of a row that is not soft.
    double factoredWeight_ = 0;
    std::uint64_t steps_ = 0;
};

} // namespace

Solution solveByNewton(Problem& problem, double tolerance, std::uint64_t budget) {
    const std::uint64_t stepWork = BodyMatrix::workOf(problem);
    if (8 * stepWork > budget)
        return {problem.error(), problem.rows.size()};
    Newton newton(problem, std::min<std::uint64_t>(budget / stepWork, 100));
    const double error = newton.run(tolerance);
    return {error, stepWork * (newton.steps() + 1)};
}

} // namespace carom::bodies
