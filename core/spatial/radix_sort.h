#pragma once

#include <carom/geometry.h>

namespace carom {

struct Keyed {
    std::uint32_t key;
    Index index;
};

/// By key, keeping the order of equal keys.
void radixSort(std::vector<Keyed>& items);

} // namespace carom
