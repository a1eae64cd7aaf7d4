/** Loops in vectors. */
#ifndef FW_BASE_WIDE_H
#define FW_BASE_WIDE_H

#include <stdint.h>

/** Compiles a function for AVX2 as well, and picks one when the program starts. Neither fuses a
 *  product with a sum, so both give the same bits. */
#if defined(__x86_64__) && defined(__GLIBC__)
#define FW_WIDE __attribute__((target_clones("avx2", "default")))
#else
#define FW_WIDE
#endif
/** What such a function calls has to be part of it, to be compiled for its vectors. */
#define FW_WIDE_STEP static inline __attribute__((always_inline))

#endif
