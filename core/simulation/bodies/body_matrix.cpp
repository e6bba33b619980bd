#include "simulation/bodies/body_matrix.h"

#include "tuning.h"

#include <utility>

namespace carom::bodies {
namespace {

/// The slots from 1 up, in the order of a breadth-first search along the rows that begins at a far end. A
/// chain then has the narrowest matrix, whatever else lies on it.
std::vector<Index> searchOrderOf(const Problem& problem) {
    const auto count = static_cast<Index>(problem.twists.size());
    std::vector<Index> order;
    order.reserve(count);
    if (problem.joints <= tuning::smallIsland) { // The slots are in the order of such a search already.
        for (Index slot = 1; slot < count; ++slot)
            order.push_back(slot);
        return order;
    }
    // Each slot's neighbours are a linked list of half rows.
    constexpr std::size_t none = std::numeric_limits<std::size_t>::max();
    std::vector<std::size_t> heads(count, none);
    std::vector<std::size_t> next(2 * problem.rows.size());
    for (std::size_t half = 0; half < next.size(); ++half) {
        const Row& row = problem.rows[half / 2];
        next[half] = std::exchange(heads[half % 2 == 0 ? row.a : row.b], half);
    }
    std::vector<bool> isListed(count);
    const auto searchFrom = [&](Index root) {
        std::size_t done = order.size();
        order.push_back(root);
        for (isListed[root] = true; done < order.size(); ++done)
            for (std::size_t half = heads[order[done]]; half != none; half = next[half])
                if (const Row& row = problem.rows[half / 2]; row.b != 0)
                    if (const Index other = half % 2 == 0 ? row.b : row.a; !isListed[other]) {
                        isListed[other] = true;
                        order.push_back(other);
                    }
    };
    for (Index slot = count; slot-- > 1;)
        if (!isListed[slot])
            searchFrom(slot);
    return order;
}

/// By slot: its first unknown. The reverse of a search's order keeps the matrix narrow, as in the
/// Cuthill-McKee ordering.
std::vector<std::size_t> unknownsOf(const Problem& problem) {
    std::vector<std::size_t> unknowns(problem.twists.size());
    std::size_t unknown = 3 * (unknowns.size() - 1);
    for (const Index slot : searchOrderOf(problem))
        unknowns[slot] = unknown -= 3;
    return unknowns;
}

std::vector<std::size_t> firstColumnsOf(const Problem& problem, std::span<const std::size_t> unknowns) {
    std::vector<std::size_t> first(3 * (unknowns.size() - 1));
    for (std::size_t row = 0; row < first.size(); ++row)
        first[row] = row - row % 3;
    for (const Row& row : problem.rows)
        for (std::size_t k = 0; k < 3 && row.b != 0; ++k) {
            std::size_t& column = first[std::max(unknowns[row.a], unknowns[row.b]) + k];
            column = std::min({column, unknowns[row.a], unknowns[row.b]});
        }
    return first;
}

std::uint64_t workFor(std::span<const std::size_t> firstColumns, std::size_t rows) {
    std::size_t products = 0;
    // No column of a row takes longer than that column's own row is.
    std::vector<std::size_t> stored(firstColumns.size() + 1);
    for (std::size_t row = 0; row < firstColumns.size(); ++row) {
        const std::size_t width = row - firstColumns[row] + 1;
        stored[row + 1] = stored[row] + width;
        products += std::min(width * width / 2, 4 * (stored[row + 1] - stored[firstColumns[row]]));
    }
    return products / 32 + 4 * rows;
}

} // namespace

BodyMatrix::BodyMatrix(const Problem& problem)
    : unknowns_(unknownsOf(problem)), first_(firstColumnsOf(problem, unknowns_)), starts_(first_.size()),
      masses_(first_.size()) {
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
    return workFor(firstColumnsOf(problem, unknownsOf(problem)), problem.rows.size());
}

std::uint64_t BodyMatrix::work() const {
    return workFor(first_, jacobians_.size());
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
