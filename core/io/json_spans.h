#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace carom::json {

/// Where a value is in its text.
struct Span {
    std::size_t begin = 0; ///< Of its key, if it has one.
    std::size_t valueBegin = 0;
    std::size_t end = 0;
    std::size_t comma = 0; ///< The one after it; 0 if there is none.
    std::uint32_t descendants = 0;
};

/// For valid UTF-8 text, in the order of Document's values.
std::vector<Span> spansOf(std::string_view text);

} // namespace carom::json
