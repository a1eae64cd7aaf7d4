/** The distance transform of a grid that stays on the GPU. */
#ifndef FW_COMPUTE_GPU_GRID_H
#define FW_COMPUTE_GPU_GRID_H

#include "gpu/resource.h"

enum {
    /** An invocation may try every site of a line, eight to a turn, and Mesa stops its loops after
     *  65,535 turns. */
    FW_MAX_GPU_LINE = 1 << 17
};

typedef struct fw_gpu_grid {
    fw_gpu *gpu;
    fw_buffer *squares; /**< Floats. Each transform swaps it with `spare`. */
    fw_buffer *spare, *owners[2];
} fw_gpu_grid;

/** Texel i of a line is at (slab * length + i) * stride + lane. */
typedef struct fw_gpu_lines {
    size_t count; /**< A multiple of `stride`. */
    size_t length, stride;
    bool wrap;
} fw_gpu_lines;

/** The most texels that a grid can have. */
size_t fw_gpu_grid_limit(const fw_gpu *gpu);

/** Its buffers belong to `arena`. */
bool fw_gpu_grid_create(fw_gpu_grid *grid, fw_gpu *gpu, size_t texels, fw_arena *arena,
                        fw_error *error);

/** Gives each texel the least, over its line, of a square plus that of the distance to it. */
bool fw_gpu_grid_transform(fw_gpu_grid *grid, const fw_gpu_lines *lines, fw_error *error);

/** Fills `squares` with each texel's distance to the nearest of the other kind, less a half, and
 *  negative inside. `inside` has a byte for each texel, 1 or 0. */
bool fw_gpu_grid_measure_mask(fw_gpu_grid *grid, fw_buffer *inside, const int size[2], bool wrap,
                              fw_error *error);

#endif
