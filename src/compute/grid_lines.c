#include "compute/grid_lines.h"

#include "base/memory.h"

#include <string.h>

enum {
    /** Lines that cross the grid's rows are interleaved in groups of this many: a cache line. */
    GROUP_LINES = 16
};

static size_t side(const fw_distance_grid *grid, int axis) {
    return (size_t)FW_MAX(grid->size[axis], 1);
}

fw_grid_lines fw_grid_lines_along(const fw_distance_grid *grid, int axis, size_t batch_texels) {
    fw_grid_lines along = {
        .squares = grid->squares, .wrap = grid->wrap, .length = side(grid, axis), .stride = 1};
    for (int before = 0; before < axis; before++) {
        along.stride *= side(grid, before);
    }
    along.count = side(grid, 0) * side(grid, 1) * side(grid, 2) / along.length;
    along.batch = FW_MAX(FW_MIN(batch_texels / along.length, along.count), 1);
    along.group = along.stride == 1 ? 1 : FW_MIN(along.batch, GROUP_LINES);
    along.batch -= along.batch % along.group;
    return along;
}

static void copy_run(float *to, const float *from, size_t count) {
    // A size that the compiler knows is a few moves, not a call.
    if (count == GROUP_LINES) {
        memcpy(to, from, GROUP_LINES * sizeof *to);
    } else {
        memcpy(to, from, count * sizeof *to);
    }
}

static void copy_batch(const fw_grid_lines *along, size_t first, float *staging, bool back) {
    size_t count = FW_MIN(along->batch, along->count - first);
    size_t first_slab = first / along->stride;
    size_t first_place = first % along->stride;
    for (size_t i = 0; i < along->length; i++) {
        size_t slab = first_slab;
        size_t place = first_place;
        size_t lane = 0;
        float *staged = staging + i * along->group;
        // A run of lines lies side by side in both, until its group or its slab of the grid ends.
        for (size_t left = count, run; left > 0; left -= run) {
            run = FW_MIN(left, FW_MIN(along->group - lane, along->stride - place));
            float *held = along->squares + (slab * along->length + i) * along->stride + place;
            copy_run(back ? held : staged + lane, back ? staged + lane : held, run);
            place += run;
            lane += run;
            if (place == along->stride) {
                place = 0;
                slab++;
            }
            if (lane == along->group) {
                lane = 0;
                staged += along->group * along->length;
            }
        }
    }
}

float *fw_grid_lines_take(const fw_grid_lines *along, size_t first, float *staging) {
    if (along->stride == 1) {
        return along->squares + first * along->length;
    }
    copy_batch(along, first, staging, false);
    return staging;
}

void fw_grid_lines_return(const fw_grid_lines *along, size_t first, float *staging) {
    if (along->stride > 1) {
        copy_batch(along, first, staging, true);
    }
}
