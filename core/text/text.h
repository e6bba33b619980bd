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

/// Appends a number in the shortest form that reads back exactly.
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

/// Parses a finite number that fills the whole text, apart from spaces around it. Empty for any other text.
std::optional<double> parseNumber(std::string_view text);

/// The byte as two lower-case hexadecimal digits.
std::string hexOf(unsigned char byte);

/// The text with each byte that is not valid UTF-8 replaced by U+FFFD.
std::string validUtf8(std::string_view text);

/// The text with visible escapes in place of control characters, U+FFFE, U+FFFF and bytes that are not UTF-8.
/// So a user's text cannot break a line or an XML file, or drive a terminal.
std::string printable(std::string_view text);

/// A user's text, made fit for a message: cut to 120 bytes, printable() and in quotes.
std::string inQuotes(std::string_view text);

bool equalIgnoringCase(std::string_view a, std::string_view b);
/// The text's code points, with the letters of every alphabet in lower case, for comparisons that ignore
/// case.
std::u32string foldedCase(std::string_view text);

/// Whether `name` is one of `names`, ignoring the case of ASCII letters.
bool isAmong(std::string_view name, std::span<const std::string_view> names);

/// Joins the names in the form "a, b or c".
std::string listOfChoices(std::span<const std::string_view> names);

/// A hint such as ` (did you mean "radius"?)` if `text` looks like a typo for one of `names`. Empty
/// otherwise.
std::string suggestion(std::string_view text, std::span<const std::string_view> names);

} // namespace carom
