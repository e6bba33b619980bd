#pragma once

#include <carom/geometry.h>

namespace carom {

/// An array that grows a page at a time, so growing never copies its values or moves them.
template <class Value>
class Paged {
public:
    Value& operator[](Index index) { return pages_[index / pageSize][index % pageSize]; }
    const Value& operator[](Index index) const { return pages_[index / pageSize][index % pageSize]; }

    /// Returns the value at `index`, and first allocates its page if that is missing.
    Value& reach(Index index) {
        if (index / pageSize >= pages_.size())
            pages_.resize(index / pageSize + 1);
        pages_[index / pageSize].resize(pageSize);
        return (*this)[index];
    }

private:
    static constexpr Index pageSize = 256;

    std::vector<std::vector<Value>> pages_;
};

} // namespace carom
