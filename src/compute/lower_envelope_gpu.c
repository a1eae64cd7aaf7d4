/** Takes grids in host memory to the GPU and back. One that is too large goes in batches of lines,
 *  so a grid's size is bounded by the host's memory alone. */
#include "compute/lower_envelope.h"

#include "compute/gpu_grid.h"

bool fw_lower_envelopes_on_gpu(fw_gpu *gpu, const fw_grid_lines *along, fw_error *error) {
    size_t texels = along->batch * along->length;
    fw_arena arena = {0};
    fw_gpu_grid held;
    float *staging = fw_arena_alloc(&arena, texels, sizeof(float), error);
    bool done = staging && fw_gpu_grid_create(&held, gpu, texels, &arena, error);
    for (size_t first = 0; done && first < along->count; first += along->batch) {
        size_t count = FW_MIN(along->batch, along->count - first);
        const fw_gpu_lines lines = {count, along->length, 1, along->wrap};
        size_t bytes = lines.count * lines.length * sizeof(float);
        float *batch = fw_grid_lines_take(along, first, staging);
        done = fw_buffer_write(held.squares, 0, bytes, batch, error) &&
               fw_gpu_grid_transform(&held, &lines, error) &&
               fw_buffer_read(held.squares, 0, bytes, batch, error);
        fw_grid_lines_return(along, first, staging);
    }
    fw_arena_clear(&arena);
    return done;
}

bool fw_whole_grid_on_gpu(fw_gpu *gpu, const fw_distance_grid *grid, fw_error *error) {
    size_t texels = fw_distance_grid_texels(grid);
    fw_arena arena = {0};
    fw_gpu_grid held;
    bool done = fw_gpu_grid_create(&held, gpu, texels, &arena, error) &&
                fw_buffer_write(held.squares, 0, texels * sizeof(float), grid->squares, error);
    for (int axis = 0; done && axis < 3; axis++) {
        fw_grid_lines along = fw_grid_lines_along(grid, axis, texels);
        const fw_gpu_lines lines = {along.count, along.length, along.stride, along.wrap};
        done = fw_gpu_grid_transform(&held, &lines, error);
    }
    done = done && fw_buffer_read(held.squares, 0, texels * sizeof(float), grid->squares, error);
    fw_arena_clear(&arena);
    return done;
}

bool fw_two_valued_mask_on_gpu(fw_gpu *gpu, const fw_distance_grid *grid, const uint8_t *inside,
                               fw_error *error) {
    size_t texels = fw_distance_grid_texels(grid);
    fw_arena arena = {0};
    fw_gpu_grid held;
    fw_buffer *mask = fw_buffer_create(gpu, &arena, texels, inside, error);
    bool done = mask && fw_gpu_grid_create(&held, gpu, texels, &arena, error) &&
                fw_gpu_grid_measure_mask(&held, mask, grid->size, grid->wrap, error) &&
                fw_buffer_read(held.squares, 0, texels * sizeof(float), grid->squares, error);
    fw_arena_clear(&arena);
    return done;
}
