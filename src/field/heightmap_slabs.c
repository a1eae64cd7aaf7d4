#include "field/heightmap_slabs.h"

#include "base/pages.h"
#include "base/parallel.h"
#include "base/wide.h"
#include "field/heightmap.h"
#include "field/hull.h"

#include <float.h>
#include <math.h>

enum {
    /** Blocks that are fitted together, and that a row of parts is reduced in. */
    RUN = 64,
    /** A slab round slabs is looser than one round their triangles, so look so many levels down. */
    FIT_DEPTH = 2,
};

/** The most that a point may be off the surface and count as on it, in metres. */
#define MOST_TOLERANCE 5e-5
/** Far more than doubles lose, over the largest coordinate. */
#define LEAST_TOLERANCE 1e-13

typedef struct job {
    fw_heightmap_slabs *slabs;
    int level;
} job;

/** `low` and `high` are measured from a plane through `base`, that rises by `tilt` to a corner. */
FW_WIDE_STEP void enclose(float base, float low, float high, float tilt, float *height,
                          float *thickness) {
    *height = base + (low + high) / 2;
    float rounding = FLT_EPSILON * (fabsf(*height) + 4 * (fabsf(low) + fabsf(high) + tilt));
    *thickness = (high - low) / 2 + rounding;
}

/** Fits a row of blocks to their samples. */
FW_WIDEST static void fit_blocks(void *user, size_t row) {
    const fw_heightmap *map = ((job *)user)->slabs->map;
    const fw_slab_level *level = &((job *)user)->slabs->levels[0];
    for (int first = 0; first < level->columns; first += RUN) {
        float h[3][2 * RUN + 2];
        for (size_t z = 0; z < 3; z++) {
            int known = 2 * row + z < (size_t)map->rows ? map->columns - 2 * first : 0;
            size_t start = (2 * row + z) * (size_t)map->columns + 2 * (size_t)first;
            known = FW_MIN(known, 2 * RUN + 2);
            for (int x = 0; x < known; x++) {
                h[z][x] = map->heights[start + (size_t)x];
            }
            for (int x = known; x < 2 * RUN + 2; x++) {
                h[z][x] = NAN;
            }
        }
        float fitted[4][RUN];
        for (ptrdiff_t i = 0; i < RUN; i++) {
            float across = 0;
            float down = 0;
            for (int k = 0; k < 3; k++) {
                across += (h[k][2 * i + 2] - h[k][2 * i]) * (k == 1 ? 0.25F : 0.125F);
                down += (h[2][2 * i + k] - h[0][2 * i + k]) * (k == 1 ? 0.25F : 0.125F);
            }
            across = isnan(across) ? 0 : across;
            down = isnan(down) ? 0 : down;
            float low = INFINITY;
            float high = -INFINITY;
            for (int k = 0; k < 9; k++) {
                int x = k % 3;
                int z = k / 3;
                float above = h[z][2 * i + x] - (across * (float)(x - 1) + down * (float)(z - 1));
                low = fw_lesser(above, low);
                high = fw_greater(above, high);
            }
            enclose(0, low, high, fabsf(across) + fabsf(down), &fitted[0][i], &fitted[3][i]);
            fitted[1][i] = across;
            fitted[2][i] = down;
        }
        float *const planes[] = {level->height, level->rise_x, level->rise_z, level->thickness};
        for (int plane = 0; plane < 4; plane++) {
            for (int i = 0; i < FW_MIN(RUN, level->columns - first); i++) {
                planes[plane][row * level->pitch + (size_t)(first + i)] = fitted[plane][i];
            }
        }
    }
}

/** The mean of the children's heights and rises. False if they are all void. */
FW_WIDE_STEP bool mean_of_children(const fw_slab_level *below, int column, size_t row,
                                   float mean[3]) {
    float sums[3] = {0};
    float count = 0;
    for (size_t i = 0; i < (size_t)FW_SLAB_FAN * FW_SLAB_FAN; i++) {
        size_t at = (FW_SLAB_FAN * row + i / FW_SLAB_FAN) * below->pitch +
                    FW_SLAB_FAN * (size_t)column + i % FW_SLAB_FAN;
        if (!isnan(below->height[at])) {
            sums[0] += below->height[at];
            sums[1] += below->rise_x[at];
            sums[2] += below->rise_z[at];
            count++;
        }
    }
    for (int i = 0; i < 3; i++) {
        mean[i] = sums[i] / FW_MAX(count, 1);
    }
    return count > 0;
}

/** Fits a row of nodes to the slabs of a lower level. */
FW_WIDEST static void fit_nodes(void *user, size_t row) {
    const job *todo = user;
    const fw_slab_level *level = &todo->slabs->levels[todo->level];
    int part_level = FW_MAX(todo->level - FIT_DEPTH, 0);
    const fw_slab_level *parts = &todo->slabs->levels[part_level];
    int side = fw_slab_quads(todo->level) / fw_slab_quads(part_level);
    float radius = (float)fw_slab_quads(part_level) / 2;
    for (int column = 0; column < level->columns; column++) {
        float mean[3];
        if (!mean_of_children(level - 1, column, row, mean)) {
            continue;
        }
        float low[FW_SLAB_FAN] = {INFINITY, INFINITY, INFINITY, INFINITY};
        float high[FW_SLAB_FAN] = {-INFINITY, -INFINITY, -INFINITY, -INFINITY};
        for (int z = 0; z < FW_MIN(side, parts->rows - (int)row * side); z++) {
            for (int x = 0; x < FW_MIN(side, parts->columns - column * side); x += FW_SLAB_FAN) {
                size_t at =
                    (row * (size_t)side + (size_t)z) * parts->pitch + (size_t)(column * side + x);
#pragma GCC unroll 1
                for (int i = 0; i < FW_SLAB_FAN; i++) {
                    size_t part = at + (size_t)i;
                    float above = parts->height[part] - mean[0] -
                                  radius * (mean[1] * (float)(2 * (x + i) + 1 - side) +
                                            mean[2] * (float)(2 * z + 1 - side));
                    float spread =
                        parts->thickness[part] + radius * (fabsf(parts->rise_x[part] - mean[1]) +
                                                           fabsf(parts->rise_z[part] - mean[2]));
                    low[i] = fw_lesser(above - spread, low[i]);
                    high[i] = fw_greater(above + spread, high[i]);
                }
            }
        }
        size_t at = row * level->pitch + (size_t)column;
        enclose(mean[0], fw_lesser(fw_lesser(low[3], low[2]), fw_lesser(low[1], low[0])),
                fw_greater(fw_greater(high[3], high[2]), fw_greater(high[1], high[0])),
                (fabsf(mean[1]) + fabsf(mean[2])) * radius * (float)side, &level->height[at],
                &level->thickness[at]);
        level->rise_x[at] = mean[1];
        level->rise_z[at] = mean[2];
    }
}

static bool add_level(fw_heightmap_slabs *slabs, int index, fw_arena *arena, fw_error *error) {
    fw_slab_level *level = &slabs->levels[index];
    level->columns = (slabs->map->columns - 2) / fw_slab_quads(index) + 1;
    level->rows = (slabs->map->rows - 2) / fw_slab_quads(index) + 1;
    level->pitch = (size_t)level->columns + FW_SLAB_FAN - 1;
    size_t count = level->pitch * (size_t)(level->rows + FW_SLAB_FAN - 1);
    size_t bytes = 4 * count * sizeof(float);
    level->height = fw_will_fill(fw_arena_alloc(arena, bytes, 1, error), bytes);
    if (!level->height) {
        return false;
    }
    level->rise_x = level->height + count;
    level->rise_z = level->rise_x + count;
    level->thickness = level->rise_z + count;
    for (size_t i = 0; i < count; i++) {
        level->height[i] = NAN;
    }
    fw_parallel_for((size_t)level->rows, index ? fit_nodes : fit_blocks, &(job){slabs, index});
    return true;
}

/** It forgives a point that was kept as floats, unless that would cost a large map its precision.
 */
static double tolerance_for(const fw_box *bounds) {
    double side = fmax(bounds->max[0], bounds->max[2]);
    double largest = fw_box_largest_coordinate(bounds);
    return fmax(fmin(2 * FLT_EPSILON * side, MOST_TOLERANCE), LEAST_TOLERANCE * largest);
}

fw_heightmap_slabs *fw_heightmap_slabs_fit(const fw_field *heightmap, fw_arena *arena,
                                           fw_error *error) {
    fw_heightmap_slabs *slabs = fw_arena_alloc(arena, 1, sizeof *slabs, error);
    if (!slabs) {
        return NULL;
    }
    slabs->map = fw_field_heights(heightmap);
    slabs->bounds = fw_field_bounds(heightmap);
    slabs->base = NAN;
    slabs->tolerance = tolerance_for(&slabs->bounds);
    slabs->rim = slabs->tolerance / fmax(slabs->map->cell_x, slabs->map->cell_z);
    for (; add_level(slabs, slabs->top_level, arena, error); slabs->top_level++) {
        const fw_slab_level *top = &slabs->levels[slabs->top_level];
        if (FW_MAX(top->columns, top->rows) <= FW_SLAB_FAN) {
            return slabs;
        }
    }
    return NULL;
}
