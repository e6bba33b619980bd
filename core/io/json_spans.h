#pragma once

// The byte ranges of a JSON text's values, for changing single values without rewriting the rest.

#include <cstdint>
#include <string>
#include <vector>

namespace carom::json {

/// Where a value is in its text, as byte offsets.
struct Span {
    std::size_t begin = 0; ///< The start of the value's key, or of the value itself if it has no key.
    std::size_t valueBegin = 0;
    std::size_t end = 0;
    std::size_t comma = 0; ///< The offset of the comma after the value; 0 if there is none.
    std::uint32_t descendants = 0;
};

/// The span of every value in a valid UTF-8 JSON text, in the same order as a Document's values.
std::vector<Span> spansOf(std::string_view text);

} // namespace carom::json
