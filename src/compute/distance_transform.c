#include "compute/lower_envelope.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "compute/gpu_grid.h"

enum {
    /** A thread wants a batch that stays in its cache; a card, many lines at once. */
    THREAD_BATCH_TEXELS = 1 << 16,
    SHADER_BATCH_TEXELS = 1 << 23,
    /** A grid's way to a card and back takes about as long as so many threads' whole work. */
    MOST_THREADS_BEATEN = 4,
    /** Below this, compiling the shaders takes longer than the work. */
    LEAST_CARD_TEXELS = 1 << 22,
};

size_t fw_distance_grid_texels(const fw_distance_grid *grid) {
    return (size_t)FW_MAX(grid->size[0], 1) * (size_t)FW_MAX(grid->size[1], 1) *
           (size_t)FW_MAX(grid->size[2], 1);
}

static bool shader_can_run(const fw_gpu *gpu, const fw_distance_grid *grid) {
    return gpu && FW_MAX(FW_MAX(grid->size[0], grid->size[1]), grid->size[2]) <= FW_MAX_GPU_LINE;
}

bool fw_distance_grid_goes_whole(const fw_gpu *gpu, const fw_distance_grid *grid) {
    size_t texels = fw_distance_grid_texels(grid);
    if (!shader_can_run(gpu, grid) || grid->batch_texels || texels > fw_gpu_grid_limit(gpu)) {
        return false;
    }
    return grid->engine == FW_DISTANCE_FASTEST
               ? !fw_gpu_describe(gpu)->software && texels >= LEAST_CARD_TEXELS &&
                     fw_thread_count() <= MOST_THREADS_BEATEN
               : grid->engine == FW_DISTANCE_SHADER;
}

bool fw_distance_transform_along(fw_gpu *gpu, const fw_distance_grid *grid, int axis,
                                 fw_error *error) {
    // One axis alone never repays the transfers.
    bool shader = grid->engine == FW_DISTANCE_SHADER && shader_can_run(gpu, grid);
    size_t batch_texels = grid->batch_texels ? grid->batch_texels
                          : shader           ? FW_MIN(SHADER_BATCH_TEXELS, fw_gpu_grid_limit(gpu))
                                             : THREAD_BATCH_TEXELS;
    fw_grid_lines along = fw_grid_lines_along(grid, axis, batch_texels);
    return along.length <= 1 || (shader ? fw_lower_envelopes_on_gpu(gpu, &along, error)
                                        : fw_lower_envelopes_on_threads(&along, error));
}

bool fw_distance_transform(fw_gpu *gpu, const fw_distance_grid *grid, fw_error *error) {
    if (fw_distance_grid_goes_whole(gpu, grid)) {
        return fw_whole_grid_on_gpu(gpu, grid, error);
    }
    // Squared distance is a sum over the axes, so its minimum can be taken along one at a time.
    for (int axis = 0; axis < 3; axis++) {
        if (!fw_distance_transform_along(gpu, grid, axis, error)) {
            return false;
        }
    }
    return true;
}
