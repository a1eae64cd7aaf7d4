/** Prefix sums on the GPU. They add integers in a fixed tree, so every run gives the same bytes. */
#ifndef FW_COMPUTE_SCAN_H
#define FW_COMPUTE_SCAN_H

#include "gpu/resource.h"

/** The bytes of one element: four unsigned integers, which are summed side by side. */
#define FW_SCAN_ELEMENT_BYTES ((size_t)16)

/** Returns a buffer of `count + 1` elements, in which element i is the sum of the first i of
 *  `values`. The last is the total. */
fw_buffer *fw_scan(fw_gpu *gpu, fw_arena *arena, fw_buffer *values, size_t count, fw_error *error);

#endif
