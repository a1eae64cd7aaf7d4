#include "base/random.h"

#include <xxhash.h>

double fw_random_unit(uint64_t seed, uint64_t index) {
    return (double)(XXH3_64bits_withSeed(&index, sizeof index, seed) >> 11) * 0x1p-53;
}
