#include "terrain/lands.h"

#include "fieldwork/noise.h"

float *sample_of(const fw_heightmap *map, int column, int row) {
    return map->heights + (size_t)row * (size_t)map->columns + column;
}

fw_heightmap *make_plane(int columns, int rows, double cell_x, double cell_z, double east,
                         double south) {
    fw_error error;
    fw_heightmap *map = fw_heightmap_create(columns, rows, &error);
    assert_ok(map, error);
    map->cell_x = cell_x;
    map->cell_z = cell_z;
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            *sample_of(map, column, row) = (float)(column * cell_x * east + row * cell_z * south);
        }
    }
    return map;
}

fw_heightmap *make_hills(int columns, int rows, uint32_t seed) {
    fw_heightmap *map = make_plane(columns, rows, 10, 14, 0, 0);
    const fw_noise_params noise = {.octaves = 2, .seed = seed};
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            *sample_of(map, column, row) =
                (float)(60 * fw_noise2(column / 20.0, row / 14.0, &noise));
        }
    }
    return map;
}

void punch_holes(fw_heightmap *map, double share, uint64_t seed) {
    for (int i = 0; i < map->columns * map->rows; i++) {
        map->heights[i] = test_random(&seed, 0, 1) < share ? NAN : map->heights[i];
    }
}

fw_mask_work work_on(fw_mask_engine engine) {
    return (fw_mask_work){.gpu = test_gpu_source(), .engine = engine};
}

fw_heightmap *compute_mask(fw_heightmap *map, const char *name, const fw_arg *args,
                           fw_mask_engine engine) {
    fw_error error;
    fw_terrain *terrain = fw_terrain_create(map, &error);
    assert_ok(terrain, error);
    fw_mask *mask = fw_mask_create(terrain, name, args, NULL, &error);
    assert_ok(mask, error);
    const fw_mask_work work = work_on(engine);
    fw_heightmap *values = fw_mask_compute(mask, 0, &work, &error);
    assert_ok(values, error);
    fw_mask_destroy(mask);
    fw_terrain_destroy(terrain);
    return values;
}

void assert_maps_agree(const fw_heightmap *a, const fw_heightmap *b, double tolerance,
                       const char *what) {
    assert_that(a->columns == b->columns && a->rows == b->rows, "%s: the sizes differ", what);
    for (int i = 0; i < a->columns * a->rows; i++) {
        double first = a->heights[i];
        double second = b->heights[i];
        assert_that(isnan(first) ? isnan(second) : fabs(first - second) <= tolerance,
                    "%s at column %d, row %d: %.9g and %.9g", what, i % a->columns, i / a->columns,
                    first, second);
    }
}
