#pragma once

#include <cstdint>

namespace carom {

/// SplitMix64. The standard library's distributions differ between platforms; this does not.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9e3779b97f4a7c15U;
        bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
        bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
        return bits ^ (bits >> 31U);
    }

    /// Makes all later numbers depend on `value`.
    void mixIn(std::uint64_t value) { state_ = next() ^ value; }

    double between(double low, double high) {
        return low + (high - low) * (static_cast<double>(next() >> 11U) * 0x1p-53);
    }

private:
    std::uint64_t state_;
};

} // namespace carom
