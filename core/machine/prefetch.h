#pragma once

namespace carom {

/// Asks the processor to start loading a value that will soon be read. It changes no result.
template <class Value>
void prefetch([[maybe_unused]] const Value& value) {
#ifdef __GNUC__
    __builtin_prefetch(&value);
    asm volatile(""); // Otherwise g++ drops the calls to any function that only prefetches.
#endif
}

} // namespace carom
