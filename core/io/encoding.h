#pragma once

#include <string>

namespace carom {

/// UTF-8 or UTF-16, with or without a byte order mark, as plain UTF-8. Throws json::LineError for
/// anything else.
std::string decodeText(std::string bytes);

bool isUtf8(std::string_view text);

/// The bytes of the UTF-8 character that `text` begins with; 0 if they are not valid.
std::size_t sizeOfCharacter(std::string_view text);

} // namespace carom
