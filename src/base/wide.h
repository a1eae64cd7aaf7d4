/** Loops in vectors. */
#ifndef FW_BASE_WIDE_H
#define FW_BASE_WIDE_H

// For __GLIBC__.
#include <stdint.h>

/** Compiles a function for AVX2 as well, or also for AVX-512, and picks one when the program
 * starts. None fuses a product with a sum, so all give the same bits.
 *
 *  The function has to be static, with a name that no other such function has: Clang 14 does not
 *  define its symbol for other files, and does export that of its resolver. */
#if defined(__x86_64__) && defined(__GLIBC__)
#define FW_WIDE __attribute__((target_clones("avx2", "default")))
#define FW_WIDEST __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define FW_WIDE
#define FW_WIDEST
#endif
/** What such a function calls has to be part of it, to be compiled for its vectors. */
#define FW_WIDE_STEP static inline __attribute__((always_inline))

/** Unlike fminf() and fmaxf(), each is one instruction. If either value is NaN, they give `b`. */
FW_WIDE_STEP float fw_lesser(float a, float b) {
    return a < b ? a : b;
}

FW_WIDE_STEP float fw_greater(float a, float b) {
    return a > b ? a : b;
}

#endif
