#include "panels/pair_ranking.h"

#include "geometry/basics.h"
#include "machine/prefetch.h"

#include <bit>

namespace carom {
namespace {

double rankedDistance(const Contact& pair) {
    return pair.relation == Relation::Touching ? infinity : pair.separation.distance;
}

/// A sort key for a distance: the bits of the nearest float, changed so that they rise with the number.
std::uint32_t keyOfDistance(double distance) {
    const auto bits = std::bit_cast<std::uint32_t>(static_cast<float>(distance));
    return bits ^ ((0U - (bits >> 31U)) | 0x8000'0000U);
}

/// A sort key made of four bytes of a text, from `start` on. Keys sort as those bytes do.
std::uint32_t keyOfText(std::string_view text, std::size_t start) {
    std::uint32_t key = 0;
    for (std::size_t i = start; i < start + 4; ++i)
        key = key << 8U | (i < text.size() ? static_cast<unsigned char>(text[i]) : 0U);
    return key;
}

/// Calls `visit` with each span of two or more items that have the same key.
template <class Visit>
void forEachTie(std::span<Keyed> sorted, const Visit& visit) {
    const auto areTied = [](Keyed p, Keyed q) { return p.key == q.key; };
    for (auto end = sorted.begin(); end != sorted.end();) {
        const auto first = std::adjacent_find(end, sorted.end(), areTied);
        end = std::find_if_not(first, sorted.end(), [&](Keyed one) { return areTied(one, *first); });
        if (first != end)
            visit(std::span(first, end));
    }
}

/// Sorts items by their texts, and keeps equal texts in order. The texts must agree in their bytes before
/// `start`.
template <class TextOf>
void sortByText(std::span<Keyed> items, const TextOf& textOf, std::size_t start) {
    constexpr std::size_t fewestForKeys = 64;
    constexpr std::size_t mostBytesInKeys = 32;
    if (items.size() < fewestForKeys || start == mostBytesInKeys)
        return std::sort(items.begin(), items.end(), [&](Keyed p, Keyed q) {
            return std::tie(textOf(p), p.index) < std::tie(textOf(q), q.index);
        });
    std::vector<Keyed> keyed = listOf(items, [&](Keyed one) {
        return Keyed{keyOfText(textOf(one), start), one.index};
    });
    radixSort(keyed);
    std::ranges::copy(keyed, items.begin());
    forEachTie(items, [&](std::span<Keyed> tie) { sortByText(tie, textOf, start + 4); });
}

} // namespace

PairRanking::PairRanking(std::span<const Contact> pairs) : pairs_(pairs) {
    ranked_.reserve(pairs.size());
}

void PairRanking::add(const Contact& pair) {
    ranked_.push_back({keyOfDistance(rankedDistance(pair)), static_cast<Index>(&pair - pairs_.data())});
}

void PairRanking::sortByDistance() {
    radixSort(ranked_);
    const auto isNearer = [this](Keyed p, Keyed q) {
        return std::pair(rankedDistance(pairs_[p.index]), p.index) <
               std::pair(rankedDistance(pairs_[q.index]), q.index);
    };
    forEachTie(ranked_, [&](std::span<Keyed> tie) {
        if (!std::ranges::is_sorted(tie, isNearer))
            std::ranges::sort(tie, isNearer);
    });
}

void PairRanking::sortByLabel(const Scene& scene, Index Contact::*shape) {
    const auto label = [&](Keyed one) -> const std::string& {
        const Shape& named = scene.shapes[pairs_[one.index].*shape];
        return named.name.empty() ? named.id : named.name;
    };
    sortByText(ranked_, label, 0);
}

void PairRanking::copyTo(std::vector<Contact>& rows, std::size_t count, Qt::SortOrder order) const {
    const auto pairAt = [&](std::size_t row) -> const Contact& {
        return pairs_[ranked_[order == Qt::AscendingOrder ? row : ranked_.size() - 1 - row].index];
    };
    rows.resize(count);
    for (std::size_t row = 0; row < count; ++row) {
        prefetch(pairAt(std::min(row + 16, count - 1)));
        rows[row] = pairAt(row);
    }
}

} // namespace carom
