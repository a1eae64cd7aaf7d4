/** Times `attract` or a Poisson-disk scatter on data in memory, and prints its CPU and wall seconds
 *  as JSON. FOLDER gets the result as `out`, for the caller to check, and for `attract` holds
 *  `sources` and `targets`. Each is x, y and z for each point, as doubles.
 *
 *      bench_placement attract FOLDER RADIUS
 *      bench_placement poisson FOLDER CELLS SPACING */
#include "bare_array.h"
#include "require.h"

#include "base/memory.h"
#include "fieldwork/space.h"

#include <string.h>

static fw_table *read_points(const char *folder, const char *name) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    fw_error_set(&error, FW_ERROR_INPUT, "%s cannot be read", path);
    FILE *file = fopen(path, "rb");
    require(file && fseek(file, 0, SEEK_END) == 0);
    size_t rows = (size_t)ftell(file) / sizeof(double[3]);
    rewind(file);
    fw_table *table = fw_table_create(rows, &error);
    double *parts[3];
    require(table && fw_table_set_new(table, "position", FW_KIND_VECTOR3, parts, &error));
    for (size_t i = 0; i < 3 * rows; i++) {
        require(fread(&parts[i % 3][i / 3], sizeof(double), 1, file) == 1);
    }
    fclose(file);
    return table;
}

static void save_points(const fw_table *table, const char *folder) {
    const double *parts[3];
    require(fw_table_vectors(table, FW_ROLE_X, parts, &error));
    size_t count = 3 * fw_table_rows(table);
    double *numbers = fw_alloc(count, sizeof *numbers, &error);
    require(numbers);
    for (size_t i = 0; i < count; i++) {
        numbers[i] = parts[i % 3][i / 3];
    }
    save_array(folder, "out", numbers, count * sizeof *numbers);
    free(numbers);
}

/** A level square with sides of 1. */
static fw_field *make_ground(int cells) {
    fw_heightmap *map = fw_heightmap_create(cells + 1, cells + 1, &error);
    require(map);
    map->cell_x = map->cell_z = 1.0 / cells;
    fw_field *field = fw_field_create(
        "heightmap", (fw_arg[]){{"map", {FW_TYPE_HEIGHTMAP, .heightmap = map}}, {0}}, NULL, &error);
    require(field);
    fw_heightmap_destroy(map);
    return field;
}

int main(int argc, char **argv) {
    bool attracts = argc == 4 && strcmp(argv[1], "attract") == 0;
    if (!attracts && !(argc == 5 && strcmp(argv[1], "poisson") == 0)) {
        fputs("usage: bench_placement attract FOLDER RADIUS | poisson FOLDER CELLS SPACING\n",
              stderr);
        return 2;
    }
    const char *folder = argv[2];
    double length = strtod(argv[argc - 1], NULL);
    fw_table *sources = attracts ? read_points(folder, "sources") : NULL;
    fw_table *targets = attracts ? read_points(folder, "targets") : NULL;
    fw_field *ground = attracts ? NULL : make_ground((int)strtol(argv[3], NULL, 10));
    const fw_attract_params pull = {.radius = length, .weight = 1};
    const fw_scatter_params discs = {.spacing = length};
    fw_seconds start = fw_seconds_now();
    fw_table *result = attracts ? fw_attract(sources, targets, &pull, &error)
                                : fw_scatter(NULL, ground, &discs, &error);
    fw_seconds end = fw_seconds_now();
    require(result);
    save_points(result, folder);
    printf("{\"cpu\": %.6f, \"wall\": %.6f}\n", end.cpu - start.cpu, end.wall - start.wall);
    fw_table_destroy(result);
    fw_table_destroy(sources);
    fw_table_destroy(targets);
    fw_field_destroy(ground);
    return 0;
}
