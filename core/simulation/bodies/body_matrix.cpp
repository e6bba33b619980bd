#include "simulation/bodies/body_matrix.h"

#include "tuning.h"

#include <numeric>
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

/// By slot: its row of blocks. The reverse of a search's order keeps the matrix narrow, as in the
/// Cuthill-McKee ordering.
std::vector<Index> placesOf(const Problem& problem) {
    std::vector<Index> places(problem.twists.size());
    auto place = static_cast<Index>(places.size() - 1);
    for (const Index slot : searchOrderOf(problem))
        places[slot] = --place;
    return places;
}

std::vector<Index> firstColumnsOf(const Problem& problem, std::span<const Index> places) {
    std::vector<Index> first(places.size() - 1);
    std::iota(first.begin(), first.end(), 0);
    for (const Row& row : problem.rows)
        if (row.b != 0) {
            Index& column = first[std::max(places[row.a], places[row.b])];
            column = std::min({column, places[row.a], places[row.b]});
        }
    return first;
}

std::uint64_t workFor(std::span<const Index> firstColumns, std::size_t rows) {
    std::size_t products = 0;
    // No column of a row takes longer than that column's own row is.
    std::vector<std::size_t> storedBefore(firstColumns.size());
    std::size_t stored = 0;
    for (std::size_t block = 0; block < firstColumns.size(); ++block) {
        storedBefore[block] = stored;
        for (std::size_t k = 1; k <= 3; ++k) {
            const std::size_t width = 3 * (block - firstColumns[block]) + k;
            stored += width;
            products += std::min(width * width / 2, 4 * (stored - storedBefore[firstColumns[block]]));
        }
    }
    return products / 32 + 4 * rows;
}

using Block = BodyMatrix::Block;

/// Takes a bᵀ from `rest`.
void subtractProduct(Block& rest, const Block& a, const Block& b) {
    for (std::size_t p = 0; p < 3; ++p)
        for (std::size_t q = 0; q < 3; ++q)
            rest[p][q] = rest[p][q] - a[p][0] * b[q][0] - a[p][1] * b[q][1] - a[p][2] * b[q][2];
}

/// Solves L x = `row` in place, where L is a block on the factor's diagonal.
void divideByFactor(std::array<double, 3>& row, const Block& factor) {
    row[0] *= factor[0][0];
    row[1] = (row[1] - row[0] * factor[1][0]) * factor[1][1];
    row[2] = (row[2] - row[0] * factor[2][0] - row[1] * factor[2][1]) * factor[2][2];
}

/// Cholesky's method on the lower half of one block. Returns false at a pivot that is not positive.
bool factorBlock(Block& block) {
    for (std::size_t p = 0; p < 3; ++p)
        for (std::size_t q = 0; q <= p; ++q) {
            double rest = block[p][q];
            for (std::size_t k = 0; k < q; ++k)
                rest -= block[p][k] * block[q][k];
            if (q == p && !(rest > 0))
                return false;
            block[p][q] = q == p ? 1 / std::sqrt(rest) : rest * block[q][q];
        }
    return true;
}

} // namespace

BodyMatrix::BodyMatrix(const Problem& problem)
    : places_(placesOf(problem)), first_(firstColumnsOf(problem, places_)), starts_(first_.size()),
      masses_(3 * first_.size()) {
    std::size_t size = 0;
    for (std::size_t row = 0; row < first_.size(); ++row) {
        starts_[row] = size - first_[row];
        size += row - first_[row] + 1;
    }
    blocks_.resize(size);
    for (Index slot = 1; slot < problem.twists.size(); ++slot) {
        const auto [inverseMass, inverseInertia] = problem.mobilities[slot];
        const std::size_t unknown = unknownOf(slot);
        masses_[unknown] = masses_[unknown + 1] = 1 / inverseMass;
        masses_[unknown + 2] = inverseInertia > 0 ? 1 / inverseInertia : 1; // No row acts on a fixed angle.
        totalMass_ += 1 / inverseMass;
    }
    jacobians_ = listOf(problem.rows, [&](const Row& row) {
        const auto armOf = [&](Index slot, double arm) {
            return problem.mobilities[slot].inverseInertia > 0 ? arm : 0;
        };
        return Jacobian{{3 * places_[row.a], 3 * places_[row.b]},
                        row.b != 0,
                        {row.axis.x, row.axis.y, armOf(row.a, row.armA), -row.axis.x, -row.axis.y,
                         -armOf(row.b, row.armB)}};
    });
}

std::uint64_t BodyMatrix::workOf(const Problem& problem) {
    return workFor(firstColumnsOf(problem, placesOf(problem)), problem.rows.size());
}

std::uint64_t BodyMatrix::work() const {
    return workFor(first_, jacobians_.size());
}

void BodyMatrix::reset() {
    std::ranges::fill(blocks_, Block{});
    for (std::size_t row = 0; row < first_.size(); ++row)
        for (std::size_t k = 0; k < 3; ++k)
            at(row, row)[k][k] = masses_[3 * row + k];
}

void BodyMatrix::addRow(std::size_t row, double weight) {
    const Jacobian jacobian = jacobians_[row];
    const auto addBlock = [&](std::size_t high, std::size_t low) {
        Block& block = at(jacobian.firsts[high] / 3, jacobian.firsts[low] / 3);
        for (std::size_t p = 0; p < 3; ++p)
            for (std::size_t q = 0; q < (high == low ? p + 1 : 3); ++q)
                block[p][q] += weight * jacobian.values[3 * high + p] * jacobian.values[3 * low + q];
    };
    addBlock(0, 0);
    if (!jacobian.hasTwoBodies)
        return;
    addBlock(1, 1);
    jacobian.firsts[0] > jacobian.firsts[1] ? addBlock(0, 1) : addBlock(1, 0);
}

bool BodyMatrix::factor() {
    for (std::size_t row = 0; row < first_.size(); ++row)
        for (std::size_t column = first_[row]; column <= row; ++column) {
            Block rest = at(row, column);
            for (std::size_t between = std::max(first_[row], first_[column]); between < column; ++between)
                subtractProduct(rest, at(row, between), at(column, between));
            if (column < row)
                for (std::array<double, 3>& line : rest)
                    divideByFactor(line, at(column, column));
            else if (!factorBlock(rest))
                return false;
            at(row, column) = rest;
        }
    return true;
}

void BodyMatrix::divide(std::span<double> vector) const {
    for (std::size_t row = 0; row < first_.size(); ++row) {
        std::array rest{vector[3 * row], vector[3 * row + 1], vector[3 * row + 2]};
        for (std::size_t column = first_[row]; column < row; ++column)
            for (std::size_t p = 0; p < 3; ++p)
                for (std::size_t q = 0; q < 3; ++q)
                    rest[p] -= at(row, column)[p][q] * vector[3 * column + q];
        divideByFactor(rest, at(row, row));
        std::ranges::copy(rest, &vector[3 * row]);
    }
    for (std::size_t row = first_.size(); row-- > 0;) {
        const Block& own = at(row, row);
        const double z = vector[3 * row + 2] * own[2][2];
        const double y = (vector[3 * row + 1] - own[2][1] * z) * own[1][1];
        const double x = (vector[3 * row] - own[2][0] * z - own[1][0] * y) * own[0][0];
        std::ranges::copy(std::array{x, y, z}, &vector[3 * row]);
        for (std::size_t column = first_[row]; column < row; ++column) {
            const Block block = at(row, column);
            for (std::size_t q = 0; q < 3; ++q)
                vector[3 * column + q] =
                    vector[3 * column + q] - block[2][q] * z - block[1][q] * y - block[0][q] * x;
        }
    }
}

} // namespace carom::bodies
