#pragma once

// What the standard library cannot do everywhere without the user's locale.

#include <optional>
#include <string_view>

namespace carom::os {

/// The lower case of a code point, in any alphabet.
char32_t lowerCaseOf(char32_t code);

/// The nearest double, if the whole text is a number as std::from_chars() reads it.
std::optional<double> doubleOf(std::string_view text);

} // namespace carom::os
