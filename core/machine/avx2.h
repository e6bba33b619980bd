#pragma once

// The few innermost loops that have a version for AVX2, chosen at run time. Each gives the same bits as
// the plain version beside it, which other processors run and the tests compare it with.

#if defined(__x86_64__) && defined(__GNUC__)
#define CAROM_AVX2 __attribute__((target("avx2")))
#include <immintrin.h>
#endif

namespace carom {

/// Whether the AVX2 versions run: true if the processor supports them. Only tests change it, and only to
/// false.
#ifdef CAROM_AVX2
inline bool useAvx2 = (__builtin_cpu_init(), __builtin_cpu_supports("avx2") != 0);
#else
inline bool useAvx2 = false;
#endif

} // namespace carom
