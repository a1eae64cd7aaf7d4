/** Usage: bench_volume MESH SIZE FOLDER
 *
 *  Bakes a mesh to a whole volume, from its triangles in memory, and prints the least CPU seconds
 *  of several bakes, and the grid, as JSON. It leaves the positions,
 *  triangles and values in FOLDER as bare arrays, for the peers to take and to be compared with. */
#include "fieldwork/fieldwork.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    REPEATS = 5
};

static void require(bool done, const fw_error *error) {
    if (!done) {
        fprintf(stderr, "%s\n", error->message);
        exit(1);
    }
}

static void save(const char *folder, const char *name, const void *items, size_t bytes) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(items, 1, bytes, file) != bytes || fclose(file) != 0) {
        perror(path);
        exit(1);
    }
}

/** The repair and the tree are part of the work. */
static fw_volume *bake(fw_mesh *mesh, int size) {
    fw_error error;
    fw_field *field = fw_field_create(
        "mesh", (fw_arg[]){{"mesh", {FW_TYPE_MESH, .mesh = mesh}}, {0}}, NULL, &error);
    fw_volume_params params = {0};
    require(field && fw_bake_grid(field, size, NULL, &params.grid, &error), &error);
    fw_volume *volume = fw_volume_create(&params.grid, &error);
    require(volume && fw_bake_volume(NULL, field, &params, fw_volume_sink(volume), &error), &error);
    fw_field_destroy(field);
    return volume;
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fputs("Usage: bench_volume MESH SIZE FOLDER\n", stderr);
        return 2;
    }
    fw_error error;
    fw_mesh *mesh = fw_mesh_read(argv[1], NULL, &error);
    require(mesh, &error);
    fw_volume *volume = NULL;
    double least = INFINITY;
    for (int i = 0; i < REPEATS; i++) {
        fw_volume_destroy(volume);
        double start = fw_seconds_now().cpu;
        volume = bake(mesh, (int)strtol(argv[2], NULL, 10));
        least = fmin(least, fw_seconds_now().cpu - start);
    }
    const fw_grid *grid = &volume->grid;
    size_t voxels = (size_t)grid->size[0] * (size_t)grid->size[1] * (size_t)grid->size[2];
    save(argv[3], "positions", mesh->positions, mesh->vertex_count * sizeof *mesh->positions);
    save(argv[3], "triangles", mesh->triangles, mesh->triangle_count * sizeof *mesh->triangles);
    save(argv[3], "values", volume->values, voxels * sizeof *volume->values);
    printf("{\"seconds\": %.6f, \"size\": [%d, %d, %d], \"corner\": [%.17g, %.17g, %.17g], "
           "\"voxel\": %.17g}\n",
           least, grid->size[0], grid->size[1], grid->size[2], grid->corner[0], grid->corner[1],
           grid->corner[2], grid->voxel);
    fw_volume_destroy(volume);
    fw_mesh_destroy(mesh);
    return 0;
}
