/** The footprint of a field: where a ray straight down meets it. */
#include "terrain/mask.h"

#include "base/error.h"
#include "field/release.h"
#include "fieldwork/query.h"

#include <math.h>

/** A small field gets cells finer than the terrain's, up to so many rays in all. */
#define FINE_RAYS 1e6
#define RAYS_A_FEATURE 16
#define RAYS_A_QUERY ((size_t)1 << 18)

static fw_heightmap *lay_grid(const fw_mask *mask, fw_mask_grid *grid, fw_error *error) {
    const fw_heightmap *heights = fw_terrain_heights(mask->terrain);
    const fw_box box = fw_field_bounds(mask->data);
    grid->x = fmax(box.min[0], 0);
    grid->z = fmax(box.min[2], 0);
    double width = fmax(fmin(box.max[0], (heights->columns - 1) * heights->cell_x) - grid->x, 0);
    double depth = fmax(fmin(box.max[2], (heights->rows - 1) * heights->cell_z) - grid->z, 0);
    double cell = fmax(fw_field_feature_size(mask->data) / RAYS_A_FEATURE,
                       fmax(sqrt(width * depth / FINE_RAYS), fmax(width, depth) / FINE_RAYS * 2));
    double coarsest = fmin(heights->cell_x, heights->cell_z);
    cell = cell > 0 ? fmin(cell, coarsest) : coarsest;
    fw_heightmap *map = fw_heightmap_create((int)fmin(ceil(width / cell) + 1, INT32_MAX),
                                            (int)fmin(ceil(depth / cell) + 1, INT32_MAX), error);
    if (map) {
        map->cell_x = map->cell_z = cell;
    }
    return map;
}

static fw_table *make_rays(const fw_mask_grid *grid, double top, size_t first, size_t count,
                           fw_error *error) {
    const fw_heightmap *map = grid->map;
    fw_table *rays = fw_table_create(count, error);
    double *x = rays ? fw_table_set_numbers(rays, "x", FW_COLUMN_FLOAT64, error) : NULL;
    double *y = x ? fw_table_set_numbers(rays, "y", FW_COLUMN_FLOAT64, error) : NULL;
    double *z = y ? fw_table_set_numbers(rays, "z", FW_COLUMN_FLOAT64, error) : NULL;
    if (!z) {
        fw_table_destroy(rays);
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        size_t row = (first + i) / (size_t)map->columns;
        x[i] = grid->x + (double)((first + i) % (size_t)map->columns) * map->cell_x;
        y[i] = top;
        z[i] = grid->z + (double)row * map->cell_z;
    }
    return rays;
}

static bool drop_rays(fw_gpu *gpu, const fw_field *field, const fw_table *rays, float *values,
                      fw_error *error) {
    fw_table *ends = fw_query(gpu, field, rays, &(fw_query_params){.op = FW_QUERY_DROP}, error);
    const double *hits = ends ? fw_table_numbers(ends, fw_table_find(ends, "hit"), error) : NULL;
    const double *distances =
        hits ? fw_table_numbers(ends, fw_table_find(ends, "distance"), error) : NULL;
    // A ray within a field that has no top never comes out.
    for (size_t i = 0; distances && i < fw_table_rows(rays); i++) {
        values[i] = hits[i] != 0 || distances[i] < 0 ? 1 : 0;
    }
    bool dropped = distances != NULL;
    fw_table_destroy(ends);
    return dropped;
}

static bool compute(const fw_mask *mask, const fw_mask_work *work, fw_mask_grid *grid,
                    fw_error *error) {
    const fw_field *field = mask->data;
    if (!work->gpu.get) {
        return fw_fail(error, FW_ERROR_USAGE, "the footprint of a field needs a GPU; lend one");
    }
    fw_gpu *gpu = work->gpu.get(work->gpu.user, error);
    grid->bounded = true;
    grid->map = gpu ? lay_grid(mask, grid, error) : NULL;
    bool going = grid->map != NULL;
    size_t count = going ? fw_grid_samples(grid->map) : 0;
    const fw_box subject = fw_field_subject(field);
    double top =
        subject.max[1] + (subject.max[1] - subject.min[1]) / 16 + fw_field_feature_size(field);
    fw_seconds began = fw_seconds_now();
    for (size_t first = 0; going && first < count; first += RAYS_A_QUERY) {
        fw_table *rays = make_rays(grid, top, first, FW_MIN(RAYS_A_QUERY, count - first), error);
        going = rays && drop_rays(gpu, field, rays, grid->map->heights + first, error) &&
                fw_progress_report(&work->progress, (double)first / (double)count, error);
        fw_table_destroy(rays);
    }
    fw_stats_add_stage(work->stats, "footprint", began);
    return going;
}

fw_mask *fw_mask_of_field(fw_terrain *terrain, fw_field *field, fw_error *error) {
    static const fw_param none[] = {{0}};
    static const fw_mask_kind kind = {{"footprint", "1 under a field.", none, .white = 1},
                                      .compute = compute};
    fw_mask *mask = fw_mask_make(&kind, terrain, NULL, NULL, NULL, error);
    if (mask) {
        mask->data = fw_arena_own(&mask->arena, fw_field_retain(field), fw_field_release, error);
    }
    if (mask && !mask->data) {
        fw_mask_destroy(mask);
        return NULL;
    }
    return mask;
}
