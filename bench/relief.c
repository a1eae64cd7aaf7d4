/** Times the relief bake of a heightmap, upload and read-back included, and prints one JSON object.
 *
 *  bench_relief HEIGHTMAP RATIO [wrap] */
#include "fieldwork/bake.h"
#include "fieldwork/io.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    /** The first also compiles the shader, and is never the best. */
    RUNS = 4
};

static bool time_bake(fw_gpu *gpu, const fw_image *values, const fw_relief_params *params,
                      fw_error *error) {
    fw_seconds best = {INFINITY, INFINITY};
    for (int run = 0; run < RUNS; run++) {
        fw_seconds start = fw_seconds_now();
        fw_image *baked = fw_bake_relief(gpu, values, params, error);
        fw_seconds end = fw_seconds_now();
        if (!baked) {
            return false;
        }
        fw_image_destroy(baked);
        best.wall = fmin(best.wall, end.wall - start.wall);
        best.cpu = fmin(best.cpu, end.cpu - start.cpu);
    }
    printf("{\"cpu_seconds\": %.6f, \"seconds\": %.6f, \"software\": %s}\n", best.cpu, best.wall,
           fw_gpu_describe(gpu)->software ? "true" : "false");
    return true;
}

int main(int argc, char **argv) {
    fw_relief_params params = {.wrap = argc == 4 && strcmp(argv[3], "wrap") == 0};
    if (argc != (params.wrap ? 4 : 3) ||
        !fw_number_parse(argv[2], strlen(argv[2]), &params.ratio)) {
        fputs("usage: bench_relief HEIGHTMAP RATIO [wrap]\n", stderr);
        return 2;
    }
    fw_error error;
    fw_heightmap *map =
        fw_heightmap_read(argv[1], &(fw_heightmap_read_params){.unitless = true}, &error);
    fw_image *values = map ? fw_heightmap_values(map, &error) : NULL;
    fw_gpu *gpu = values ? fw_gpu_create(NULL, &error) : NULL;
    bool timed = gpu && time_bake(gpu, values, &params, &error);
    if (!timed) {
        fprintf(stderr, "%s\n", error.message);
    }
    fw_gpu_destroy(gpu);
    fw_image_destroy(values);
    fw_heightmap_destroy(map);
    return timed ? 0 : 1;
}
