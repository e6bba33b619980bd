// The method of multipliers, with Newton's method inside it. Each round holds friction's bounds fixed, and
// finds the change d of the twists for which
//
//   M d = Jᵀ δ,  where δ = clamp(-ρ (u - target + J d), least - λ, most - λ)
//
// It then adds δ to the impulses λ. The weight ρ is many times the island's mass, so a round removes most of
// the error whatever the ratio of the masses. Newton's matrix, M + ρ Σ Jᵀ J over the rows that are not
// clamped, is positive definite even if contacts repeat each other.
//
// The factorisation is Carom's own, so that a game needs no further library, and gets the same bits
// everywhere.

#include "simulation/bodies/newton.h"

#include <array>
#include <utility>

namespace carom::bodies {
namespace {

/// A symmetric matrix that stores each row from its first entry that is not zero up to the diagonal.
/// Cholesky's factor has the same shape.
class Skyline {
public:
    explicit Skyline(std::vector<std::size_t> firstColumns) : first_(std::move(firstColumns)) {
        std::size_t size = 0;
        for (std::size_t row = 0; row < first_.size(); ++row) {
            starts_.push_back(size - first_[row]);
            size += row - first_[row] + 1;
        }
        values_.resize(size);
    }

    void clear() { std::ranges::fill(values_, 0.0); }
    double& at(std::size_t row, std::size_t column) { return values_[starts_[row] + column]; }

    /// Replaces the matrix by L, where L Lᵀ is the matrix, with its diagonal inverted. Returns false if
    /// rounding leaves a pivot that is not positive.
    bool factor() {
        for (std::size_t row = 0; row < first_.size(); ++row)
            for (std::size_t column = first_[row]; column <= row; ++column) {
                double rest = at(row, column);
                for (std::size_t k = std::max(first_[row], first_[column]); k < column; ++k)
                    rest -= at(row, k) * at(column, k);
                if (column == row && !(rest > 0))
                    return false;
                at(row, column) = column == row ? 1 / std::sqrt(rest) : rest * at(column, column);
            }
        return true;
    }

    /// After factor(): replaces `vector` by the matrix's inverse times it.
    void divide(std::span<double> vector) {
        for (std::size_t row = 0; row < first_.size(); ++row) {
            for (std::size_t k = first_[row]; k < row; ++k)
                vector[row] -= at(row, k) * vector[k];
            vector[row] *= at(row, row);
        }
        for (std::size_t row = first_.size(); row-- > 0;) {
            vector[row] *= at(row, row);
            for (std::size_t k = first_[row]; k < row; ++k)
                vector[k] -= at(row, k) * vector[row];
        }
    }

private:
    std::vector<std::size_t> first_;
    std::vector<std::size_t> starts_; ///< By row: where its column 0 would be in `values_`, modulo 2⁶⁴.
    std::vector<double> values_;
};

/// The first of a slot's three unknowns. Slots are in the order of a breadth-first search, and the reverse of
/// that keeps the matrix narrow, as in the Cuthill-McKee ordering.
std::size_t unknownOf(const Problem& problem, Index slot) {
    return 3 * (problem.twists.size() - 1 - slot);
}

std::vector<std::size_t> firstColumnsOf(const Problem& problem) {
    std::vector<std::size_t> first(3 * (problem.twists.size() - 1));
    for (std::size_t row = 0; row < first.size(); ++row)
        first[row] = row - row % 3;
    for (const Row& row : problem.rows)
        for (std::size_t k = 0; k < 3 && row.b != 0; ++k) {
            std::size_t& column = first[unknownOf(problem, std::min(row.a, row.b)) + k];
            column = std::min(column, unknownOf(problem, std::max(row.a, row.b)));
        }
    return first;
}

class Newton {
public:
    Newton(Problem& problem, std::vector<std::size_t> firstColumns, std::uint64_t maxSteps)
        : problem_(problem), masses_(firstColumns.size()), matrix_(std::move(firstColumns)),
          maxSteps_(maxSteps) {
        for (Index slot = 1; slot < problem.twists.size(); ++slot) {
            const auto [inverseMass, inverseInertia] = problem.mobilities[slot];
            const std::size_t at = unknownOf(problem, slot);
            masses_[at] = masses_[at + 1] = 1 / inverseMass;
            masses_[at + 2] = inverseInertia > 0 ? 1 / inverseInertia : 1; // No row acts on a fixed angle.
            totalMass_ += 1 / inverseMass;
        }
        for (const Row& row : problem.rows) {
            Term& term = terms_.emplace_back();
            const auto add = [&](Index slot, double sign, double arm) {
                for (const double value :
                     {row.axis.x, row.axis.y, problem.mobilities[slot].inverseInertia > 0 ? arm : 0}) {
                    term.unknowns[term.count] = unknownOf(problem, slot) + term.count % 3;
                    term.jacobian[term.count++] = sign * value;
                }
            };
            add(row.a, 1, row.armA);
            if (row.b != 0)
                add(row.b, -1, row.armB);
            if (row.mass > 0)
                lightest_ = std::min(lightest_, row.mass);
        }
    }

    std::uint64_t steps() const { return steps_; }

    /// Returns the error that is left.
    double run(double tolerance) {
        Problem best = problem_;
        double error = problem_.error();
        double leastError = error;
        // A light weight finds the pressed rows in few steps, and a heavy one then converges in few rounds.
        // Past the cap, rounding would swamp the lightest body.
        double weight = 100 * totalMass_;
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
        std::array<std::size_t, 6> unknowns{};
        std::array<double, 6> jacobian{};
        std::size_t count = 0;
        double excess = 0; ///< u - target + J d.
        double least = 0;  ///< The bounds on δ.
        double most = 0;
        double slope = 0; ///< The change of `excess` for a whole Newton step.
        bool isInMatrix = false;

        double changeAt(double weight, double share = 0) const {
            return std::clamp(-weight * (excess + share * slope), least, most);
        }
        bool isFreeAt(double weight, double share = 0) const {
            return least < most && changeAt(weight, share) == -weight * (excess + share * slope);
        }
    };

    /// Returns false if it failed, and then changes nothing.
    bool round(double weight, double error, double tolerance) {
        for (std::size_t i = 0; i < terms_.size(); ++i) {
            const Row& row = problem_.rows[i];
            const auto [least, most] = row.mass > 0 ? problem_.boundsOf(row) : std::pair(0.0, 0.0);
            terms_[i].excess = row.speed(problem_.twists) - row.target;
            terms_[i].least = least - row.impulse;
            terms_[i].most = most - row.impulse;
        }
        // The first step guesses that rows which nearly touch will be pressed. Otherwise a load would climb a
        // stack by one box a step.
        double guess = error;
        std::vector<double> change(masses_.size());
        std::vector<double> step(masses_.size());
        while (findImbalance(weight, change, step) > tolerance) {
            if (++steps_ > maxSteps_ || !factor(weight, std::exchange(guess, 0)))
                return false;
            matrix_.divide(step);
            const double share = bestShare(weight, change, step);
            for (std::size_t k = 0; k < change.size(); ++k)
                change[k] += share * step[k];
            for (Term& term : terms_)
                term.excess += share * term.slope;
        }
        for (std::size_t i = 0; i < terms_.size(); ++i)
            problem_.setImpulse(problem_.rows[i], problem_.rows[i].impulse + terms_[i].changeAt(weight));
        return true;
    }

    /// Sets `imbalance` to Jᵀ δ - M d, and returns the most that it would change a row's speed by.
    double findImbalance(double weight, std::span<const double> change, std::span<double> imbalance) const {
        for (std::size_t k = 0; k < change.size(); ++k)
            imbalance[k] = -masses_[k] * change[k];
        for (const Term& term : terms_)
            for (std::size_t k = 0; k < term.count; ++k)
                imbalance[term.unknowns[k]] += term.jacobian[k] * term.changeAt(weight);
        double worst = 0;
        for (const Term& term : terms_)
            for (std::size_t k = 0; k < term.count; ++k)
                worst = std::max(worst, std::abs(term.jacobian[k] * imbalance[term.unknowns[k]] /
                                                 masses_[term.unknowns[k]]));
        return worst;
    }

    /// Brings the factor up to date with the weight and with the rows that are not clamped, or that open by
    /// less than `guess` px/s.
    bool factor(double weight, double guess) {
        bool isStale = std::exchange(factoredWeight_, weight) != weight;
        for (Term& term : terms_) {
            const bool isFree = term.isFreeAt(weight) || (term.most == infinity && term.excess < guess);
            isStale = std::exchange(term.isInMatrix, isFree) != isFree || isStale;
        }
        if (!isStale)
            return true;
        matrix_.clear();
        for (std::size_t k = 0; k < masses_.size(); ++k)
            matrix_.at(k, k) = masses_[k];
        for (const Term& term : terms_)
            for (std::size_t p = 0; p < term.count && term.isInMatrix; ++p)
                for (std::size_t q = 0; q < term.count; ++q)
                    if (term.unknowns[q] <= term.unknowns[p])
                        matrix_.at(term.unknowns[p], term.unknowns[q]) +=
                            weight * term.jacobian[p] * term.jacobian[q];
        return matrix_.factor();
    }

    /// The share of a Newton step at which the imbalance has no part along it. That part rises with the
    /// share, in straight pieces, so Newton's method finds its root too.
    double bestShare(double weight, std::span<const double> change, std::span<const double> step) {
        double start = 0;
        double inertia = 0;
        for (std::size_t k = 0; k < step.size(); ++k) {
            start += masses_[k] * change[k] * step[k];
            inertia += masses_[k] * step[k] * step[k];
        }
        for (Term& term : terms_) {
            term.slope = 0;
            for (std::size_t k = 0; k < term.count; ++k)
                term.slope += term.jacobian[k] * step[term.unknowns[k]];
        }
        double low = 0;
        double high = infinity;
        double share = 1;
        for (int count = 0; count < 40; ++count) {
            double value = start + share * inertia;
            double rise = inertia;
            for (const Term& term : terms_) {
                value -= term.slope * term.changeAt(weight, share);
                rise += term.isFreeAt(weight, share) ? weight * term.slope * term.slope : 0;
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
    std::vector<double> masses_; ///< By unknown: the diagonal of M.
    Skyline matrix_;
    std::vector<Term> terms_;
    std::uint64_t maxSteps_;
    double totalMass_ = 0;
    double lightest_ = infinity; ///< The least Row::mass.
    double factoredWeight_ = 0;
    std::uint64_t steps_ = 0;
};

} // namespace

Solution solveByNewton(Problem& problem, double tolerance, std::uint64_t budget) {
    std::vector<std::size_t> firstColumns = firstColumnsOf(problem);
    std::size_t products = 0;
    for (std::size_t row = 0; row < firstColumns.size(); ++row)
        products += (row - firstColumns[row] + 1) * (row - firstColumns[row] + 1) / 2;
    const std::uint64_t stepWork = products / 32 + 4 * problem.rows.size();
    if (8 * stepWork > budget)
        return {problem.error(), problem.rows.size()};
    Newton newton(problem, std::move(firstColumns), std::min<std::uint64_t>(budget / stepWork, 100));
    const double error = newton.run(tolerance);
    return {error, stepWork * (newton.steps() + 1)};
}

} // namespace carom::bodies
