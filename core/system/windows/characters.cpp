#include "system/characters.h"

#include "system/windows/win32.h"

#include <array>

namespace carom::os {

std::wstring toUtf16(std::string_view text) {
    std::wstring wide(text.size(), L'\0');
    const int size = static_cast<int>(text.size());
    wide.resize(
        static_cast<std::size_t>(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size)));
    return wide;
}

std::string toUtf8(std::wstring_view text) {
    std::string narrow(3 * text.size(), '\0');
    const int size = static_cast<int>(text.size());
    narrow.resize(static_cast<std::size_t>(
        WideCharToMultiByte(CP_UTF8, 0, text.data(), size, narrow.data(), 3 * size, nullptr, nullptr)));
    return narrow;
}

char32_t lowerCaseOf(char32_t code) {
    // A code point beyond U+FFFF is two units of UTF-16, with ten bits in each.
    const bool isPair = code > 0xffff;
    const char32_t beyond = code - 0x10000;
    std::array units{static_cast<wchar_t>(isPair ? 0xd800 + (beyond >> 10U) : code),
                     static_cast<wchar_t>(0xdc00 + (beyond & 0x3ffU))};
    const int count = isPair ? 2 : 1;
    LCMapStringEx(LOCALE_NAME_INVARIANT, LCMAP_LOWERCASE, units.data(), count, units.data(), count, nullptr,
                  nullptr, 0);
    return isPair ? 0x10000 + ((units[0] & 0x3ffU) << 10U) + (units[1] & 0x3ffU) : units[0];
}

} // namespace carom::os
