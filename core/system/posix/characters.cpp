#include "system/characters.h"

#include <clocale>
#include <cwctype>

#if __has_include(<xlocale.h>)
#include <xlocale.h>
#endif

namespace carom::os {

char32_t lowerCaseOf(char32_t code) {
#ifdef __APPLE__
    static const locale_t unicode = newlocale(LC_CTYPE_MASK, "UTF-8", nullptr);
#else
    static const locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
#endif
    return unicode ? static_cast<char32_t>(towlower_l(static_cast<wint_t>(code), unicode)) : code;
}

} // namespace carom::os
