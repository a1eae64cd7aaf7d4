/** Times 1,000,000 distance queries near a terrain, and prints one JSON object.
 *
 *  bench_query TERRAIN NEAR RUNS [FOLDER]
 *
 *  TERRAIN is a file, or a power of two: the side of one fractal landscape, 10 km across, to which
 *  a larger size adds octaves. The points are uniform over the map, in random order, up to NEAR
 *  cells above or below the ground. FOLDER gets the heights, points and distances as bare arrays.
 */
#include "fieldwork/query.h"
#include "bare_array.h"
#include "base/random.h"
#include "clock.h"
#include "fieldwork/io.h"
#include "require.h"

#include <math.h>

enum {
    POINTS = 1000000,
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
static fw_heightmap *mountains(int side) {
    fw_heightmap *map = fw_heightmap_create(side, side, &error);
    require(map);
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

static fw_table *points_near(const fw_heightmap *map, double cells, double *columns[3]) {
    static const char *const names[] = {"x", "y", "z"};
    fw_table *table = fw_table_create(POINTS, &error);
    require(table);
    for (size_t axis = 0; axis < 3; axis++) {
        columns[axis] = fw_table_set_numbers(table, names[axis], FW_COLUMN_FLOAT64, &error);
        require(columns[axis]);
    }
    for (size_t row = 0; row < POINTS; row++) {
        double x = fw_random_unit(0, row) * (map->columns - 1);
        double z = fw_random_unit(2, row) * (map->rows - 1);
        float ground = *height_at(map, (int)lround(x), (int)lround(z));
        columns[0][row] = x * map->cell_x;
        columns[1][row] =
            (isnan(ground) ? 0 : ground) + (2 * fw_random_unit(1, row) - 1) * cells * map->cell_x;
        columns[2][row] = z * map->cell_z;
    }
    return table;
}

/** The time includes sorting the points and building the hierarchy, and not compiling. */
static fw_table *print_run(fw_gpu *gpu, const fw_field *field, const fw_table *points) {
    fw_query_params params = {.stats = fw_stats_create(&error)};
    require(params.stats);
    double start = now(gpu);
    fw_table *result = fw_query(gpu, field, points, &params, &error);
    require(result);
    double seconds = now(gpu) - start;
    printf("{\"seconds\": %.6f, \"build\": %.6f, \"search\": %.6f, \"triangles\": %.1f}",
           seconds - on_clock(gpu, fw_stats_stage(params.stats, "compile")),
           on_clock(gpu, fw_stats_stage(params.stats, "build")),
           on_clock(gpu, fw_stats_stage(params.stats, "search")),
           fw_stats_count(params.stats, "primitives") / POINTS);
    fw_stats_destroy(params.stats);
    return result;
}

int main(int argc, char **argv) {
    char *end = "";
    long side = argc > 3 ? strtol(argv[1], &end, 10) : 0;
    long runs = argc > 3 ? strtol(argv[3], NULL, 10) : 0;
    if (runs < 1 || (!*end && (side < 2 || side > MAX_SIDE || (side & (side - 1))))) {
        fputs("usage: bench_query SIDE|FILE NEAR RUNS [FOLDER]\n", stderr);
        return 2;
    }
    fw_gpu *gpu = fw_gpu_create(NULL, &error);
    require(gpu);
    fw_heightmap *map = *end ? fw_heightmap_read(argv[1], &(fw_heightmap_read_params){0}, &error)
                             : mountains((int)side);
    require(map);
    double *columns[3];
    fw_table *points = points_near(map, strtod(argv[2], NULL), columns);
    const fw_arg args[] = {{"map", {FW_TYPE_HEIGHTMAP, .heightmap = map}},
                           {"solid", {FW_TYPE_BOOLEAN, .number = 0}},
                           {0}};
    fw_field *field = fw_field_create("heightmap", args, NULL, &error);
    require(field);
    printf("{\"size\": [%d, %d], \"cell\": [%.17g, %.17g], \"runs\": [", map->columns, map->rows,
           map->cell_x, map->cell_z);
    fw_table *result = NULL;
    for (long run = 0; run < runs; run++) {
        fw_table_destroy(result);
        result = print_run(gpu, field, points);
        fputs(run + 1 < runs ? ", " : "]}\n", stdout);
    }
    if (argc > 4) {
        size_t samples = (size_t)map->columns * (size_t)map->rows;
        save_array(argv[4], "heights", map->heights, samples * sizeof(float));
        save_array(argv[4], "x", columns[0], POINTS * sizeof(double));
        save_array(argv[4], "y", columns[1], POINTS * sizeof(double));
        save_array(argv[4], "z", columns[2], POINTS * sizeof(double));
        save_array(argv[4], "distance",
                   fw_table_numbers(result, fw_table_find(result, "distance"), NULL),
                   POINTS * sizeof(double));
    }
    fw_table_destroy(result);
    fw_field_destroy(field);
    fw_table_destroy(points);
    fw_heightmap_destroy(map);
    fw_gpu_destroy(gpu);
    return 0;
}
