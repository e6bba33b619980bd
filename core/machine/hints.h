#pragma once

// Hints to the compilers that take them. They change no result.

#ifdef __GNUC__
#define CAROM_ALWAYS_INLINE [[gnu::always_inline]]
/// Keeps the next loop a loop.
#define CAROM_NO_UNROLLING _Pragma("GCC unroll 1")
#else
#define CAROM_ALWAYS_INLINE
#define CAROM_NO_UNROLLING
#endif
