#pragma once

#include "simulation/bodies/solver.h"

#include <array>

namespace carom::bodies {

/// A row's Jacobian, as its entries that can be other than zero.
struct Jacobian {
    std::array<std::size_t, 6> unknowns{};
    std::array<double, 6> values{};
    std::size_t count = 0;

    double times(std::span<const double> vector) const {
        double sum = 0;
        for (std::size_t k = 0; k < count; ++k)
            sum += values[k] * vector[unknowns[k]];
        return sum;
    }
    void addTo(std::span<double> vector, double factor) const {
        for (std::size_t k = 0; k < count; ++k)
            vector[unknowns[k]] += values[k] * factor;
    }
};

/// The matrix M + Σ ρ Jᵀ J of a problem: its masses, plus some of its rows, each with a weight ρ. Each slot
/// has three unknowns. The matrix is positive definite even if rows repeat each other.
///
/// Each of its rows is stored from its first entry that is not zero up to the diagonal, and Cholesky's factor
/// has the same shape. The factorisation is Carom's own, so that a game needs no further library, and gets
/// the same bits everywhere.
class BodyMatrix {
public:
    explicit BodyMatrix(const Problem& problem);

    /// About the work of one factor() and of a pass over the rows.
    static std::uint64_t workOf(const Problem& problem);
    std::uint64_t work() const;

    /// The first of a slot's unknowns: its velocity along x and y, and its angular velocity.
    std::size_t unknownOf(Index slot) const { return unknowns_[slot]; }
    /// By unknown: the diagonal of M.
    std::span<const double> masses() const { return masses_; }
    double totalMass() const { return totalMass_; }
    /// The Jacobians of the problem's rows.
    std::span<const Jacobian> jacobians() const { return jacobians_; }

    /// Makes the matrix M again.
    void reset();
    void addRow(std::size_t row, double weight);
    /// Replaces the matrix by its Cholesky factor. Returns false if rounding leaves a pivot that is not
    /// positive.
    bool factor();
    /// After factor(): replaces `vector` by the matrix's inverse times it.
    void divide(std::span<double> vector) const;

private:
    double& at(std::size_t row, std::size_t column) { return values_[starts_[row] + column]; }
    double at(std::size_t row, std::size_t column) const { return values_[starts_[row] + column]; }

    std::vector<std::size_t> unknowns_; ///< By slot.
    std::vector<std::size_t> first_;    ///< By row: its first column.
    std::vector<std::size_t> starts_;   ///< By row: where its column 0 would be in `values_`, modulo 2⁶⁴.
    std::vector<double> values_;        ///< In the factor, the diagonal is inverted.
    std::vector<double> masses_;
    std::vector<Jacobian> jacobians_;
    double totalMass_ = 0;
};

} // namespace carom::bodies
