#pragma once

#include <carom/geometry.h>

namespace carom {

struct Keyed {
    std::uint32_t key;
    Index index;
};

/// Sorts the items by rising key. The sort is stable.
void radixSort(std::vector<Keyed>& items);

} // namespace carom
