#pragma once

// Powers of ten by arithmetic alone. The last bit of pow() and log10() differs between systems.

#include <algorithm>
#include <cmath>

namespace carom {

/// The nearest double for exponents from -22 to 22, and within a few units in the last place beyond them.
inline double powerOfTen(int exponent) {
    double power = 1;
    for (int left = std::abs(exponent); left > 0; left -= 22) {
        double exact = 1; // 1e22 is the last power of ten that a double holds exactly.
        for (int i = std::min(left, 22); i > 0; --i)
            exact *= 10;
        power *= exact;
    }
    return exponent < 0 ? 1 / power : power;
}

/// The exponent of the largest power of ten that is at most `size`: 2 for 100 and for 999. The size is
/// taken as at least 1e-300 and at most 1e300.
inline int decadeOf(double size) {
    size = size > 1e-300 ? std::min(size, 1e300) : 1e-300;
    // log10(2) is 0.30103, so this starts at or above the answer.
    int decade = static_cast<int>(std::floor(0.30103 * (std::ilogb(size) + 1))) + 1;
    while (powerOfTen(decade) > size)
        --decade;
    return decade;
}

} // namespace carom
