// Changing bytes mostly breaks the syntax. Half the time a whole number is swapped for an extreme one
// instead, which gets past the reader to the geometry and the simulation.

#include "simulation/random.h"

#include <array>
#include <string>

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room,
                                               unsigned seed) {
    constexpr std::array numbers{"0",      "1",      "-1",        "0.5",   "100",
                                 "600",    "1e6",    "1e12",      "-1e12", "999999999999.9",
                                 "0.001",  "1e-9",   "1e-30",     "1e30",  "1e-160",
                                 "1e-300", "5e-324", "4294967295"};
    carom::Random random(seed);
    std::string text(data, data + size);
    const std::size_t digit = text.find_first_of("0123456789", random.next() % (size + 1));
    if (digit == std::string::npos || random.next() % 2 == 0)
        return LLVMFuzzerMutate(data, size, room);
    const std::size_t first = text.find_last_not_of("0123456789.e-", digit) + 1;
    text.replace(first, text.find_first_not_of("0123456789.e-", digit) - first,
                 numbers[random.next() % numbers.size()]);
    return text.copy(reinterpret_cast<char*>(data), room);
}
// NOLINTEND(readability-identifier-naming)
