/** CPU seconds for 1,000,000 queries near a terrain, as JSON: bench_query SIDE NEAR [OP].
 *
 *  The terrain has SIDE by SIDE samples, SIDE a power of two. It is the same fractal landscape, 10
 * km across, at every size: a larger one adds octaves, so it is no smoother from cell to cell. The
 *  points are uniform over the map, in random order, up to NEAR cells above or below the ground. */
#include "fieldwork/query.h"
#include "base/memory.h"
#include "base/random.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    POINTS = 1000000,
    REPEATS = 3,
    MAX_SIDE = 16384
};

#define EXTENT_METRES 10000.0
/** A midpoint's greatest displacement, over its distance from its parents. */
#define ROUGHNESS 0.3

static float *height_at(const fw_heightmap *map, int column, int row) {
    return &map->heights[(size_t)(row % map->rows) * (size_t)map->columns +
                         (size_t)(column % map->columns)];
}

/** Midpoint displacement, as rough from one sample to the next as from one hill to the next. */
static fw_heightmap *mountains(int side, fw_error *error) {
    fw_heightmap *map = fw_heightmap_create(side, side, error);
    if (!map) {
        return NULL;
    }
    map->cell_x = map->cell_z = EXTENT_METRES / side;
    for (int step = side / 2; step > 0; step /= 2) {
        for (int row = 0; row < side; row += step) {
            for (int column = 0; column < side; column += step) {
                int dx = column & step;
                int dz = row & step;
                double mean = (*height_at(map, column - dx, row - dz) +
                               *height_at(map, column + dx, row - dz) +
                               *height_at(map, column - dx, row + dz) +
                               *height_at(map, column + dx, row + dz)) /
                              4;
                double random =
                    fw_random_unit((uint64_t)(side / step),
                                   (uint64_t)(row / step) << 32 | (uint64_t)(column / step));
                double shift = dx || dz ? (2 * random - 1) * ROUGHNESS * step * map->cell_x : 0;
                *height_at(map, column, row) = (float)(mean + shift);
            }
        }
    }
    return map;
}

static fw_table *points_near(const fw_heightmap *map, double cells, fw_error *error) {
    static const char *const names[] = {"x", "y", "z", "dx", "dy", "dz"};
    fw_table *table = fw_table_create(POINTS, error);
    double *columns[6];
    for (size_t i = 0; table && i < 6; i++) {
        columns[i] = fw_table_set_numbers(table, names[i], FW_COLUMN_FLOAT64, error);
        if (!columns[i]) {
            fw_table_destroy(table);
            return NULL;
        }
        for (size_t row = 0; row < POINTS; row++) {
            columns[i][row] = 2 * fw_random_unit(i, row) - 1;
        }
    }
    for (size_t row = 0; table && row < POINTS; row++) {
        double x = (columns[0][row] + 1) / 2 * (map->columns - 1);
        double z = (columns[2][row] + 1) / 2 * (map->rows - 1);
        columns[0][row] = x * map->cell_x;
        columns[1][row] =
            *height_at(map, (int)lround(x), (int)lround(z)) + columns[1][row] * cells * map->cell_x;
        columns[2][row] = z * map->cell_z;
    }
    return table;
}

/** Prints the quickest of a few runs. Each includes building the hierarchy, and not compiling. */
static bool measure(fw_gpu *gpu, const fw_field *field, const fw_table *points, fw_query_op op,
                    fw_error *error) {
    double best = INFINITY;
    double build = 0;
    double primitives = 0;
    for (int i = 0; i < REPEATS; i++) {
        fw_query_params params = {.op = op, .stats = fw_stats_create(error)};
        double start = fw_seconds_now().cpu;
        fw_table *result = params.stats ? fw_query(gpu, field, points, &params, error) : NULL;
        double seconds = fw_seconds_now().cpu - start - fw_stats_stage(params.stats, "compile").cpu;
        if (seconds < best) {
            best = seconds;
            build = fw_stats_stage(params.stats, "build").cpu;
            primitives = fw_stats_count(params.stats, "primitives");
        }
        fw_stats_destroy(params.stats);
        if (!result) {
            return false;
        }
        fw_table_destroy(result);
    }
    printf("{\"cpu_seconds\": %.4f, \"build_cpu_seconds\": %.4f, \"triangles_per_point\": %.1f}\n",
           best, build, primitives / POINTS);
    return true;
}

int main(int argc, char **argv) {
    static const char *const ops[] = {"distance", "project", "drop", "ray"};
    long side = argc > 2 ? strtol(argv[1], NULL, 10) : 0;
    size_t op = 0;
    while (argc > 3 && op < FW_COUNT_OF(ops) && strcmp(argv[3], ops[op]) != 0) {
        op++;
    }
    if (side < 2 || side > MAX_SIDE || (side & (side - 1)) || op == FW_COUNT_OF(ops)) {
        fputs("usage: bench_query SIDE NEAR [distance|project|drop|ray]\n", stderr);
        return 2;
    }
    fw_error error;
    fw_gpu *gpu = fw_gpu_create(NULL, &error);
    fw_heightmap *map = gpu ? mountains((int)side, &error) : NULL;
    fw_table *points = map ? points_near(map, strtod(argv[2], NULL), &error) : NULL;
    const fw_arg args[] = {{"map", {FW_TYPE_HEIGHTMAP, .heightmap = map}},
                           {"solid", {FW_TYPE_BOOLEAN, .number = 0}},
                           {0}};
    fw_field *field = points ? fw_field_create("heightmap", args, NULL, &error) : NULL;
    bool measured = field && measure(gpu, field, points, (fw_query_op)op, &error);
    if (!measured) {
        fprintf(stderr, "%s\n", error.message);
    }
    fw_field_destroy(field);
    fw_table_destroy(points);
    fw_heightmap_destroy(map);
    fw_gpu_destroy(gpu);
    return !measured;
}
