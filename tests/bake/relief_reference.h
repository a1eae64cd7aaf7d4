/** The relief's definition, by brute force, and the inputs that it is tried on. */
#ifndef FW_TESTS_RELIEF_REFERENCE_H
#define FW_TESTS_RELIEF_REFERENCE_H

#include "fieldwork/bake.h"

typedef enum relief_content {
    RELIEF_NOISE,
    RELIEF_HILLS,
    RELIEF_SPIKES, /**< A plain with a few peaks, so that the nearest texel is far away. */
    RELIEF_HOLES,  /**< Noise, nearly all of it NaN. */
    RELIEF_CONTENTS
} relief_content;

fw_image *relief_input(int width, int height, relief_content content, uint64_t seed);

/** Bakes, and compares with brute force at every texel, or at the corners and `samples` random
 *  ones if there are more than that. */
void assert_relief_is_exact(const fw_image *values, const fw_relief_params *params, int samples);

#endif
