#include "simulation/bodies/body_matrix.h"

namespace carom::bodies {
namespace {

/// Slots are in the order of a breadth-first search. The unknowns are in the reverse of that, which keeps the
/// matrix narrow, as in the Cuthill-McKee ordering.
std::vector<std::size_t> firstColumnsOf(const Problem& problem) {
    std::vector<std::size_t> first(3 * (problem.twists.size() - 1));
    const auto unknownOf = [&](Index slot) { return first.size() - 3 * std::size_t{slot}; };
    for (std::size_t row = 0; row < first.size(); ++row)
        first[row] = row - row % 3;
    for (const Row& row : problem.rows)
        for (std::size_t k = 0; k < 3 && row.b != 0; ++k) {
            std::size_t& column = first[unknownOf(std::min(row.a, row.b)) + k];
            column = std::min(column, unknownOf(std::max(row.a, row.b)));
        }
    return first;
}

} // namespace

BodyMatrix::BodyMatrix(const Problem& problem)
    : first_(firstColumnsOf(problem)), starts_(first_.size()), masses_(first_.size()) {
    std::size_t size = 0;
    for (std::size_t row = 0; row < first_.size(); ++row) {
        starts_[row] = size - first_[row];
        size += row - first_[row] + 1;
    }
    values_.resize(size);
    for (Index slot = 1; slot < problem.twists.size(); ++slot) {
        const auto [inverseMass, inverseInertia] = problem.mobilities[slot];
        const std::size_t unknown = unknownOf(slot);
        masses_[unknown] = masses_[unknown + 1] = 1 / inverseMass;
        masses_[unknown + 2] = inverseInertia > 0 ? 1 / inverseInertia : 1; // No row acts on a fixed angle.
        totalMass_ += 1 / inverseMass;
    }
    jacobians_ = listOf(problem.rows, [&](const Row& row) {
        Jacobian jacobian;
        const auto add = [&](Index slot, double sign, double arm) {
            for (const double value :
                 {row.axis.x, row.axis.y, problem.mobilities[slot].inverseInertia > 0 ? arm : 0}) {
                jacobian.unknowns[jacobian.count] = unknownOf(slot) + jacobian.count % 3;
                jacobian.values[jacobian.count++] = sign * value;
            }
        };
        add(row.a, 1, row.armA);
        if (row.b != 0)
            add(row.b, -1, row.armB);
        return jacobian;
    });
}

std::uint64_t BodyMatrix::workOf(const Problem& problem) {
    const std::vector<std::size_t> first = firstColumnsOf(problem);
    std::size_t products = 0;
    // No column of a row takes longer than that column's own row is.
    std::vector<std::size_t> stored(first.size() + 1);
    for (std::size_t row = 0; row < first.size(); ++row) {
        const std::size_t width = row - first[row] + 1;
        stored[row + 1] = stored[row] + width;
        products += std::min(width * width / 2, 4 * (stored[row + 1] - stored[first[row]]));
    }
    return products / 32 + 4 * problem.rows.size();
}

void BodyMatrix::reset() {
    std::ranges::fill(values_, 0.0);
    for (std::size_t k = 0; k < masses_.size(); ++k)
        at(k, k) = masses_[k];
}

void BodyMatrix::addRow(std::size_t row, double weight) {
    const Jacobian& jacobian = jacobians_[row];
    for (std::size_t p = 0; p < jacobian.count; ++p)
        for (std::size_t q = 0; q < jacobian.count; ++q)
            if (jacobian.unknowns[q] <= jacobian.unknowns[p])
                at(jacobian.unknowns[p], jacobian.unknowns[q]) +=
                    weight * jacobian.values[p] * jacobian.values[q];
}

bool BodyMatrix::factor() {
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

void BodyMatrix::divide(std::span<double> vector) const {
    for (std::size_t row = 0; row < first_.size(); ++row) {
        double rest = vector[row];
        for (std::size_t k = first_[row]; k < row; ++k)
            rest -= at(row, k) * vector[k];
        vector[row] = rest * at(row, row);
    }
    for (std::size_t row = first_.size(); row-- > 0;) {
        const double value = vector[row] *= at(row, row);
        for (std::size_t k = first_[row]; k < row; ++k)
            vector[k] -= at(row, k) * value;
    }
}

} // namespace carom::bodies
