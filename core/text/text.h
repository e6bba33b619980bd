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

/// Two digits.
std::string hexOf(unsigned char byte);

/// Each byte that is not UTF-8 becomes U+FFFD.
std::string validUtf8(std::string_view text);

/// Control characters, U+FFFE, U+FFFF and bytes that are not UTF-8 become visible escapes, so users' text
/// cannot break a line or an XML file, or drive a terminal.
std::string printable(std::string_view text);

/// Users' text for a message: printable, shortened and in quotes.
std::string inQuotes(std::string_view text);

bool equalIgnoringCase(std::string_view a, std::string_view b);
/// With the letters of every alphabet in lower case.
std::u32string foldedCase(std::string_view text);

/// In any letter case.
bool isAmong(std::string_view name, std::span<const std::string_view> names);

/// "a, b or c"
std::string listOfChoices(std::span<const std::string_view> names);

/// ` (did you mean "radius"?)` if `text` is a slip of the keyboard away from one of `names`.
std::string suggestion(std::string_view text, std::span<const std::string_view> names);

} // namespace carom
