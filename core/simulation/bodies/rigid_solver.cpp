#include "simulation/bodies/rigid_solver.h"

#include "tuning.h"

namespace carom::bodies {

RigidSolver::RigidSolver(const Problem& problem)
    : matrix_(problem), work_(matrix_.work()), levers_(matrix_.masses().size()), change_(levers_.size()),
      step_(levers_.size()), wanted_(problem.rows.size()), missing_(wanted_.size()) {
    double greatestGive = 0;
    for (const Row& row : problem.rows)
        greatestGive = std::max(greatestGive, problem.response(row, row));
    if (greatestGive == 0)
        return;
    for (const Jacobian& jacobian : matrix_.jacobians())
        jacobian.forEachEntry([&](std::size_t unknown, double value) {
            levers_[unknown] = std::max(levers_[unknown], std::abs(value));
        });
    // With n bodies of the total mass M, a round leaves about n M / ρ of the error because the weight is
    // finite, and 1e-16 ρ × give because of rounding. This weight makes the two equal.
    const double load = matrix_.totalMass() * static_cast<double>(problem.twists.size());
    weight_ = std::min(1e8 * std::sqrt(load / greatestGive), 1e14 / greatestGive);
    for (int tries = 0; tries < 8; ++tries, weight_ /= 100) {
        matrix_.reset();
        for (std::size_t row = 0; row < problem.rows.size(); ++row)
            matrix_.addRow(row, weight_);
        if (matrix_.factor())
            return;
    }
    weight_ = 0;
}

void RigidSolver::solve(Problem& problem, double precision) {
    const std::span jacobians = matrix_.jacobians();
    const std::span masses = matrix_.masses();
    std::vector<Row>& rows = problem.rows;
    assert(rows.size() == jacobians.size());
    for (std::size_t row = 0; row < rows.size(); ++row) {
        wanted_[row] = rows[row].target - rows[row].speed(problem.twists);
        rows[row].impulse = 0;
    }
    std::ranges::fill(change_, 0.0);
    double first = 0;
    double last = infinity;
    for (int round = 0; round < tuning::rigidRounds && weight_ > 0; ++round) {
        for (std::size_t k = 0; k < step_.size(); ++k)
            step_[k] = -masses[k] * change_[k];
        for (std::size_t row = 0; row < rows.size(); ++row) {
            missing_[row] = wanted_[row] - jacobians[row].times(change_);
            jacobians[row].addTo(step_, rows[row].impulse + weight_ * missing_[row]);
        }
        matrix_.divide(step_);
        for (std::size_t row = 0; row < rows.size(); ++row)
            rows[row].impulse += weight_ * (missing_[row] - jacobians[row].times(step_));
        double size = 0;
        for (std::size_t k = 0; k < step_.size(); ++k) {
            change_[k] += step_[k];
            size = std::max(size, std::abs(step_[k]) * levers_[k]);
        }
        work_ += 1 + rows.size();
        first = round == 0 ? size : first;
        // The next round's step would be smaller by the same ratio again.
        if (size == 0 || precision >= 1 ||
            (round > 0 && (size * (size / last) <= precision * first || size > 0.9 * last)))
            break;
        last = size;
    }
    for (Index slot = 1; slot < problem.twists.size(); ++slot) {
        const std::size_t k = matrix_.unknownOf(slot);
        problem.twists[slot] += {{change_[k], change_[k + 1]}, change_[k + 2]};
    }
}

} // namespace carom::bodies
