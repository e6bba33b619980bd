#pragma once

#include <cstddef>

namespace carom {

/// Asks the processor to start loading a value that will soon be read. It changes no result.
template <class Value>
void prefetch([[maybe_unused]] const Value& value) {
#ifdef __GNUC__
    __builtin_prefetch(&value);
    asm volatile(""); // Otherwise g++ drops the calls to any function that only prefetches.
#endif
}

/// The same for all the cache lines that so many bytes can span.
inline void prefetchBytes(const void* first, std::size_t bytes) {
    constexpr std::size_t line = 64;
    for (std::size_t offset = 0; first != nullptr && offset < bytes; offset += line)
        prefetch(static_cast<const char*>(first)[offset]);
}

/// The same for a value that is larger than a cache line, from its byte `from` on.
template <class Value>
void prefetchAll(const Value& value, std::size_t from = 0) {
    prefetchBytes(reinterpret_cast<const char*>(&value) + from, sizeof(Value) - from);
}

} // namespace carom
