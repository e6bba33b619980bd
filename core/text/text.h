#pragma once

// Numbers and messages as UTF-8 text. Nothing here depends on the locale.

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

namespace carom {

inline void append(std::string& text, std::string_view part) {
    text += part;
}

/// The shortest form that reads back exactly.
void append(std::string& text, double number);

template <class Whole, std::enable_if_t<std::is_integral_v<Whole>, bool> = true>
void append(std::string& text, Whole number) {
    text += std::to_string(number);
}

template <class... Parts>
void appendAll(std::string& text, const Parts&... parts) {
    (append(text, parts), ...);
}

template <class... Parts>
std::string concat(const Parts&... parts) {
    std::string text;
    appendAll(text, parts...);
    return text;
}

/// A finite number that fills the whole text, apart from spaces around it.
std::optional<double> parseNumber(std::string_view text);

/// The bytes of the UTF-8 character that `text` begins with; 0 if they are not valid.
std::size_t sizeOfCharacter(std::string_view text);

/// For one character: U+0000 to U+001F, or U+007F to U+009F. Its last byte is then its code.
bool isControl(std::string_view character);

/// Control characters and bytes that are not UTF-8 become visible escapes, so users' text cannot break a line
/// or drive a terminal.
std::string printable(std::string_view text);

/// Users' text for a message: printable, shortened and in quotes.
std::string inQuotes(std::string_view text);

bool equalIgnoringCase(std::string_view a, std::string_view b);

/// "a, b or c"
std::string listOfChoices(std::span<const std::string_view> names);

/// ` (did you mean "radius"?)` if `text` is a slip of the keyboard away from one of `names`.
std::string suggestion(std::string_view text, std::span<const std::string_view> names);

} // namespace carom
