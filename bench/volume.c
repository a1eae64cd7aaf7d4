/** Usage: bench_volume MESH SIZE RUNS FOLDER
 *
 *  Bakes a mesh to a whole volume, from its triangles in memory, and prints each run's seconds and
 *  the grid as JSON. It leaves the positions, triangles and values in FOLDER as bare arrays,
 *  for the peers to take and to be compared with. */
#include "bare_array.h"
#include "fieldwork/fieldwork.h"
#include "require.h"

/** The repair and the tree are part of the work. */
static fw_volume *bake(fw_mesh *mesh, int size) {
    fw_field *field = fw_field_create(
        "mesh", (fw_arg[]){{"mesh", {FW_TYPE_MESH, .mesh = mesh}}, {0}}, NULL, &error);
    fw_volume_params params = {0};
    require(field && fw_bake_grid(field, size, NULL, &params.grid, &error));
    fw_volume *volume = fw_volume_create(&params.grid, &error);
    require(volume && fw_bake_volume(NULL, field, &params, fw_volume_sink(volume), &error));
    fw_field_destroy(field);
    return volume;
}

int main(int argc, char **argv) {
    long runs = argc == 5 ? strtol(argv[3], NULL, 10) : 0;
    if (runs < 1) {
        fputs("Usage: bench_volume MESH SIZE RUNS FOLDER\n", stderr);
        return 2;
    }
    fw_mesh *mesh = fw_mesh_read(argv[1], NULL, &error);
    require(mesh);
    fw_volume *volume = NULL;
    printf("{\"runs\": [");
    for (long run = 0; run < runs; run++) {
        fw_volume_destroy(volume);
        fw_seconds start = fw_seconds_now();
        volume = bake(mesh, (int)strtol(argv[2], NULL, 10));
        fw_seconds end = fw_seconds_now();
        printf("%s{\"cpu\": %.6f, \"wall\": %.6f}", run ? ", " : "", end.cpu - start.cpu,
               end.wall - start.wall);
    }
    const fw_grid *grid = &volume->grid;
    size_t voxels = (size_t)grid->size[0] * (size_t)grid->size[1] * (size_t)grid->size[2];
    save_array(argv[4], "positions", mesh->positions, mesh->vertex_count * sizeof *mesh->positions);
    save_array(argv[4], "triangles", mesh->triangles,
               mesh->triangle_count * sizeof *mesh->triangles);
    save_array(argv[4], "values", volume->values, voxels * sizeof *volume->values);
    printf("], \"size\": [%d, %d, %d], \"corner\": [%.17g, %.17g, %.17g], "
           "\"voxel\": %.17g}\n",
           grid->size[0], grid->size[1], grid->size[2], grid->corner[0], grid->corner[1],
           grid->corner[2], grid->voxel);
    fw_volume_destroy(volume);
    fw_mesh_destroy(mesh);
    return 0;
}
