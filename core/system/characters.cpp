#include "system/characters.h"

#include <charconv>
#include <version>

#if !defined(__cpp_lib_to_chars) && !defined(_WIN32)
#include <cerrno>
#include <clocale>
#include <cstdlib>
#include <string>
#if __has_include(<xlocale.h>)
#include <xlocale.h>
#endif
#endif

namespace carom::os {

std::optional<double> doubleOf(std::string_view text) {
#if defined(__cpp_lib_to_chars) || defined(_WIN32)
    double number = 0;
    const auto result = std::from_chars(text.data(), text.data() + text.size(), number);
    const bool isRead = result.ec == std::errc{} && result.ptr == text.data() + text.size();
#else
    // libc++ has from_chars() only for whole numbers. strtod() also takes spaces, a plus and hexadecimals.
    if (text.empty() || text[0] == '+' || text.find_first_not_of("0123456789.eE+-") != std::string_view::npos)
        return std::nullopt;
    static const locale_t plain = newlocale(LC_NUMERIC_MASK, "C", nullptr);
    const std::string digits(text);
    char* end = nullptr;
    errno = 0;
    const double number = strtod_l(digits.c_str(), &end, plain);
    const bool isRead = *end == '\0' && (errno == 0 || number != 0);
#endif
    return isRead ? std::optional(number) : std::nullopt;
}

} // namespace carom::os
