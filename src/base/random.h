/** Random numbers that are a pure function of a seed and of what they are drawn for. */
#ifndef FW_BASE_RANDOM_H
#define FW_BASE_RANDOM_H

#include <stdint.h>

/** Uniform in [0, 1). */
double fw_random_unit(uint64_t seed, uint64_t index);

#endif
