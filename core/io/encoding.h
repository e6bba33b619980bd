#pragma once

#include <string>

namespace carom {

/// UTF-8 or UTF-16, with or without a byte order mark, as plain UTF-8. Throws json::LineError for
/// anything else.
std::string decodeText(std::string bytes);

bool isUtf8(std::string_view text);

} // namespace carom
