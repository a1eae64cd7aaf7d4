/** Times `attract` or a Poisson-disk scatter on data in memory, writes the result for its caller to
 *  check, and prints its CPU and wall seconds as JSON. The files are x, y and z for each point, as
 * doubles.
 *
 *  bench_placement attract OUT SOURCES TARGETS RADIUS
 *  bench_placement poisson OUT CELLS SPACING */
#include "fieldwork/space.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static fw_table *read_points(const char *path, fw_error *error) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        fw_error_set(error, FW_ERROR_INPUT, "%s cannot be read", path);
        return NULL;
    }
    fseek(file, 0, SEEK_END);
    size_t rows = (size_t)ftell(file) / sizeof(double[3]);
    rewind(file);
    fw_table *table = fw_table_create(rows, error);
    double *parts[3];
    bool read = table && fw_table_set_new(table, "position", FW_KIND_VECTOR3, parts, error);
    for (size_t i = 0; read && i < 3 * rows; i++) {
        read = fread(&parts[i % 3][i / 3], sizeof(double), 1, file) == 1;
    }
    fclose(file);
    if (!read) {
        fw_table_destroy(table);
        return NULL;
    }
    return table;
}

static bool write_points(const fw_table *table, const char *path, fw_error *error) {
    const double *parts[3];
    FILE *file = fw_table_vectors(table, FW_ROLE_X, parts, error) ? fopen(path, "wb") : NULL;
    for (size_t i = 0; file && i < 3 * fw_table_rows(table); i++) {
        fwrite(&parts[i % 3][i / 3], sizeof(double), 1, file);
    }
    return file && fclose(file) == 0;
}

/** A level square with sides of 1. */
static fw_field *make_ground(int cells, fw_error *error) {
    fw_heightmap *map = fw_heightmap_create(cells + 1, cells + 1, error);
    if (!map) {
        return NULL;
    }
    map->cell_x = map->cell_z = 1.0 / cells;
    fw_field *field = fw_field_create(
        "heightmap", (fw_arg[]){{"map", {FW_TYPE_HEIGHTMAP, .heightmap = map}}, {0}}, NULL, error);
    fw_heightmap_destroy(map);
    return field;
}

int main(int argc, char **argv) {
    bool attracts = argc == 6 && strcmp(argv[1], "attract") == 0;
    if (!attracts && !(argc == 5 && strcmp(argv[1], "poisson") == 0)) {
        fputs("usage: bench_placement attract OUT SOURCES TARGETS RADIUS | poisson OUT CELLS "
              "SPACING\n",
              stderr);
        return 2;
    }
    fw_error error = {.message = "a file cannot be read or written"};
    double length = strtod(argv[argc - 1], NULL);
    fw_table *sources = attracts ? read_points(argv[3], &error) : NULL;
    fw_table *targets = sources ? read_points(argv[4], &error) : NULL;
    fw_field *ground = attracts ? NULL : make_ground((int)strtol(argv[3], NULL, 10), &error);
    fw_seconds start = fw_seconds_now();
    fw_table *result = NULL;
    if (targets) {
        result = fw_attract(sources, targets, &(fw_attract_params){.radius = length, .weight = 1},
                            &error);
    } else if (ground) {
        result = fw_scatter(NULL, ground, &(fw_scatter_params){.spacing = length}, &error);
    }
    fw_seconds end = fw_seconds_now();
    bool going = result && write_points(result, argv[2], &error);
    if (going) {
        printf("{\"cpu\": %.6f, \"wall\": %.6f}\n", end.cpu - start.cpu, end.wall - start.wall);
    } else {
        fprintf(stderr, "%s\n", error.message);
    }
    fw_table_destroy(result);
    fw_table_destroy(sources);
    fw_table_destroy(targets);
    fw_field_destroy(ground);
    return going ? 0 : 1;
}
