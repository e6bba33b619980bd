#include "spatial/radix_sort.h"

#include <algorithm>
#include <array>

namespace carom {

void radixSort(std::vector<Keyed>& items) {
    if (constexpr std::size_t few = 256; items.size() < few)
        return std::stable_sort(items.begin(), items.end(), [](Keyed a, Keyed b) { return a.key < b.key; });
    constexpr std::uint32_t digitBits = 11;
    constexpr std::uint32_t digitMask = (1U << digitBits) - 1;
    std::vector<Keyed> sorted(items.size());
    for (std::uint32_t shift = 0; shift < 32; shift += digitBits) {
        std::array<Index, digitMask + 2> starts{};
        for (const Keyed& item : items)
            ++starts[((item.key >> shift) & digitMask) + 1];
        for (std::size_t digit = 1; digit < starts.size(); ++digit)
            starts[digit] += starts[digit - 1];
        for (const Keyed& item : items)
            sorted[starts[(item.key >> shift) & digitMask]++] = item;
        items.swap(sorted);
    }
}

} // namespace carom
