#pragma once

#include "simulation/bodies/solver.h"

#include <array>

namespace carom::bodies {

/// A row's Jacobian, as its entries that can be other than zero: three for each of its one or two bodies.
struct Jacobian {
    std::array<Index, 2> firsts{}; ///< By body: its first unknown.
    bool hasTwoBodies = false;
    std::array<double, 6> values{};

    /// Calls `visit(unknown, value)` for each entry.
    template <class Visit>
    void forEachEntry(Visit visit) const {
        for (std::size_t k = 0; k < 3; ++k)
            visit(firsts[0] + k, values[k]);
        for (std::size_t k = 0; k < 3 && hasTwoBodies; ++k)
            visit(firsts[1] + k, values[3 + k]);
    }
    double times(std::span<const double> vector) const {
        double sum = 0;
        forEachEntry([&](std::size_t unknown, double value) { sum += value * vector[unknown]; });
        return sum;
    }
    void addTo(std::span<double> vector, double factor) const {
        forEachEntry([&](std::size_t unknown, double value) { vector[unknown] += value * factor; });
    }
};

/// The matrix M + Σ ρ Jᵀ J of a problem: its masses, plus some of its rows, each with a weight ρ. Each slot
/// has three unknowns. The matrix is positive definite even if rows repeat each other.
///
/// It is stored in blocks of 3 × 3. Each row of blocks runs from its first that is not zero up to the
/// diagonal, and Cholesky's factor has the same shape. The factorisation is Carom's own, so that a game needs
/// no further library, and gets the same bits everywhere.
class BodyMatrix {
public:
    using Block = std::array<std::array<double, 3>, 3>;

    explicit BodyMatrix(const Problem& problem);

    /// About the work of one factor() and of a pass over the rows.
    static std::uint64_t workOf(const Problem& problem);
    std::uint64_t work() const;

    /// The first of a slot's unknowns: its velocity along x and y, and its angular velocity.
    std::size_t unknownOf(Index slot) const { return std::size_t{3} * places_[slot]; }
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
    Block& at(std::size_t row, std::size_t column) { return blocks_[starts_[row] + column]; }
    const Block& at(std::size_t row, std::size_t column) const { return blocks_[starts_[row] + column]; }

    std::vector<Index> places_; ///< By slot: its row of blocks.
    std::vector<Index> first_;  ///< By row of blocks: its first column.
    std::vector<std::size_t>
        starts_; ///< By row of blocks: where its column 0 would be in `blocks_`, modulo 2⁶⁴.
    std::vector<Block> blocks_; ///< In the factor, the diagonal is inverted.
    std::vector<double> masses_;
    std::vector<Jacobian> jacobians_;
    double totalMass_ = 0;
};

} // namespace carom::bodies
