#pragma once

#include "simulation/bodies/body_matrix.h"

namespace carom::bodies {

/// Solves rows that have no bounds, to full precision, and again for other targets at little cost.
///
/// It wants M (x - free) = Jᵀ λ and J x = target. Each round corrects x and λ for what is left of both, with
/// the factor of a BodyMatrix. Rows may repeat each other, as in a truss. Rows that contradict each other get
/// the least squares of their errors, and rows that nearly do act as stiff springs.
class RigidSolver {
public:
    /// Takes the problem's mobilities and rows.
    explicit RigidSolver(const Problem& problem);

    /// `problem` has the same rows, with any targets. Its twists are those without impulses on entry, and the
    /// solution's on return. `precision` is the relative error that is enough.
    /// With 1, it makes a single round.
    void solve(Problem& problem, double precision = 1e-16);

    std::uint64_t work() const { return work_; }

private:
    BodyMatrix matrix_;
    double weight_ = 0;
    std::uint64_t work_;
    std::vector<double> levers_; ///< By unknown: the largest factor by which it moves a row.
    std::vector<double> change_;
    std::vector<double> step_;
    std::vector<double> wanted_; ///< By row: the change of its speed that its target asks for.
    std::vector<double> missing_;
};

} // namespace carom::bodies
