#include "compute/lower_envelope.h"

#include "base/memory.h"

enum {
    /** A thread wants a batch that stays in its cache; a card, many lines at once. */
    THREAD_BATCH_TEXELS = 1 << 16,
    SHADER_BATCH_TEXELS = 1 << 23,
};

bool fw_distance_transform_along(fw_gpu *gpu, const fw_distance_grid *grid, int axis,
                                 fw_error *error) {
    const fw_gpu_info *driver = gpu ? fw_gpu_describe(gpu) : NULL;
    // The envelope is a stack, and a software rasteriser reaches memory lane by lane.
    bool threads =
        !driver || (grid->engine == FW_DISTANCE_FASTEST ? driver->software
                                                        : grid->engine == FW_DISTANCE_THREADS);
    size_t batch_texels = grid->batch_texels ? grid->batch_texels
                          : threads          ? THREAD_BATCH_TEXELS
                                    : FW_MIN(SHADER_BATCH_TEXELS, driver->max_buffer_texels);
    fw_grid_lines along = fw_grid_lines_along(grid, axis, batch_texels);
    return along.length <= 1 || (threads ? fw_lower_envelopes_on_threads(&along, error)
                                         : fw_lower_envelopes_on_gpu(gpu, &along, error));
}

bool fw_distance_transform(fw_gpu *gpu, const fw_distance_grid *grid, fw_error *error) {
    // Squared distance is a sum over the axes, so its minimum can be taken along one at a time.
    for (int axis = 0; axis < 3; axis++) {
        if (!fw_distance_transform_along(gpu, grid, axis, error)) {
            return false;
        }
    }
    return true;
}
