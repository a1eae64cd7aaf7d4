/** A mask over the whole of its terrain. */
#include "terrain/terrain.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/select.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

enum {
    QUANTILE_DETAIL = 1024
};

bool fw_mask_choose_gpu(const fw_mask_work *work, size_t samples, fw_gpu **gpu, fw_error *error) {
    *gpu = NULL;
    if (work->engine == FW_MASK_THREADS || !work->gpu.get) {
        return true;
    }
    fw_gpu *lent = work->gpu.get(work->gpu.user, error);
    const fw_gpu_info *driver = lent ? fw_gpu_describe(lent) : NULL;
    if (driver && samples <= driver->max_buffer_texels &&
        (!driver->software || work->engine == FW_MASK_SHADERS)) {
        *gpu = lent;
    }
    return lent != NULL;
}

bool fw_mask_work_out(fw_mask *mask, const fw_mask_work *work, fw_error *error) {
    if (mask->awaits) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "the mask \"%.80s\" has not been published; read it in a species that comes "
                       "after the one that publishes it",
                       mask->awaits);
    }
    if (mask->grid.map || mask->kind->evaluate) {
        return true;
    }
    mask->grid.stepped = mask->kind->stepped;
    if (mask->kind->derive) {
        mask->grid.map = fw_terrain_derive(mask, work, error);
        return mask->grid.map != NULL;
    }
    fw_mask_grid grid = mask->grid;
    if (!fw_mask_check_cost(&mask, 1, error) || !mask->kind->compute(mask, work, &grid, error)) {
        fw_heightmap_destroy(grid.map);
        return false;
    }
    fw_stats_add_count(work->stats, "masks_computed", 1);
    mask->grid = grid;
    return true;
}

typedef struct filling {
    const fw_mask_reader *reader;
    const fw_heightmap *heights;
    fw_heightmap *values;
    const double *x;
    atomic_bool failed;
} filling;

static void fill_row(void *user, size_t row) {
    filling *work = user;
    const fw_heightmap *map = work->values;
    size_t columns = (size_t)map->columns;
    float *values = map->heights + row * columns;
    double z[FW_MASK_BATCH];
    float heights[FW_MASK_BATCH];
    for (size_t i = 0; i < FW_MASK_BATCH; i++) {
        z[i] = (double)row * map->cell_z;
    }
    bool same_samples = map->columns == work->heights->columns && map->rows == work->heights->rows;
    fw_heightmap ground = *work->heights;
    for (size_t first = 0; first < columns; first += FW_MASK_BATCH) {
        const fw_mask_points points = {work->x + first, z, FW_MIN(FW_MASK_BATCH, columns - first),
                                       fmax(map->cell_x, map->cell_z)};
        if (!fw_mask_reader_read(work->reader, &points, values + first, NULL)) {
            work->failed = true;
        }
        const float *under = same_samples ? ground.heights + row * columns + first : heights;
        if (!same_samples) {
            fw_grid_read(&(fw_mask_grid){.map = &ground}, &points, heights);
        }
        for (size_t i = 0; i < points.count; i++) {
            values[first + i] = isnan(under[i]) ? NAN : values[first + i];
        }
    }
}

bool fw_mask_fill(fw_mask *mask, const fw_mask_work *work, fw_heightmap *values, fw_error *error) {
    fw_mask_reader *reader = fw_mask_reader_create(mask, work, error);
    double *x = reader ? fw_alloc((size_t)values->columns, sizeof *x, error) : NULL;
    filling rows = {reader, fw_terrain_heights(mask->terrain), values, x, x == NULL};
    if (x) {
        for (int column = 0; column < values->columns; column++) {
            x[column] = column * values->cell_x;
        }
        fw_seconds began = fw_seconds_now();
        fw_parallel_for((size_t)values->rows, fill_row, &rows);
        fw_stats_add_stage(work->stats, "combine_masks", began);
        if (rows.failed) {
            fw_error_set(error, FW_ERROR_SYSTEM, "out of memory for a mask; free some");
        }
    }
    free(x);
    fw_mask_reader_destroy(reader);
    return !rows.failed;
}

fw_heightmap *fw_mask_compute(fw_mask *mask, int detail, const fw_mask_work *work,
                              fw_error *error) {
    work = work ? work : &(const fw_mask_work){0};
    const fw_heightmap *heights = fw_terrain_heights(mask->terrain);
    if (!fw_mask_work_out(mask, work, error)) {
        return NULL;
    }
    fw_heightmap *own = mask->grid.map;
    bool whole = detail <= 0 || detail >= FW_MAX(heights->columns, heights->rows);
    if (whole && own && (mask->kind->derive || own == heights) &&
        fw_grid_samples(own) == fw_grid_samples(heights)) {
        return fw_heightmap_retain(own);
    }
    fw_heightmap *values = fw_grid_create(heights, detail, error);
    if (values && !fw_mask_fill(mask, work, values, error)) {
        fw_heightmap_destroy(values);
        return NULL;
    }
    return values;
}

static double value_of(const void *item, int axis) {
    return ((const float *)item)[axis];
}

static bool find_quantile(const fw_heightmap *map, double share, double *value, fw_error *error) {
    float *values = fw_alloc(fw_grid_samples(map), sizeof *values, error);
    if (!values) {
        return false;
    }
    size_t count = 0;
    for (size_t i = 0; i < fw_grid_samples(map); i++) {
        values[count] = map->heights[i];
        count += isnan(values[count]) ? 0U : 1U;
    }
    size_t rank = count ? (size_t)round(share * (double)(count - 1)) : 0;
    fw_select((fw_selection){values, count, sizeof *values, value_of, 0}, rank);
    *value = count ? values[rank] : NAN;
    free(values);
    return true;
}

bool fw_mask_quantile(fw_mask *mask, double share, const fw_mask_work *work, double *value,
                      fw_error *error) {
    if (!(share >= 0 && share <= 1)) {
        return fw_fail(error, FW_ERROR_USAGE, "the share is %g; give one from 0 to 1", share);
    }
    bool is_end = share == 0 || share == 1;
    fw_heightmap *map = fw_mask_compute(mask, is_end ? 0 : QUANTILE_DETAIL, work, error);
    float ends[2];
    if (map && is_end) {
        *value = fw_heightmap_range(map, &ends[0], &ends[1]) ? ends[share == 1] : NAN;
    }
    bool found = map && (is_end || find_quantile(map, share, value, error));
    fw_heightmap_destroy(map);
    return found;
}
