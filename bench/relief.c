/** Times the relief bake of a heightmap that is already in memory, and prints one JSON object.
 *
 *  bench_relief HEIGHTMAP RATIO FOLDER [wrap]
 *
 *  FOLDER gets the distances of the last bake. */
#include "bare_array.h"
#include "clock.h"
#include "fieldwork/bake.h"
#include "fieldwork/io.h"
#include "require.h"

#include <string.h>

enum {
    RUNS = 3
};

int main(int argc, char **argv) {
    fw_relief_params params = {.wrap = argc == 5 && strcmp(argv[4], "wrap") == 0};
    if (argc != (params.wrap ? 5 : 4) ||
        !fw_number_parse(argv[2], strlen(argv[2]), &params.ratio)) {
        fputs("usage: bench_relief HEIGHTMAP RATIO FOLDER [wrap]\n", stderr);
        return 2;
    }
    fw_heightmap *map =
        fw_heightmap_read(argv[1], &(fw_heightmap_read_params){.unitless = true}, &error);
    fw_image *values = map ? fw_heightmap_values(map, &error) : NULL;
    fw_gpu *gpu = values ? fw_gpu_create(NULL, &error) : NULL;
    require(gpu);
    // The first compiles any shader.
    fw_image_destroy(fw_bake_relief(gpu, values, &params, &error));
    printf("{\"seconds\": [");
    for (int run = 0; run < RUNS; run++) {
        double start = now(gpu);
        fw_image *baked = fw_bake_relief(gpu, values, &params, &error);
        double seconds = now(gpu) - start;
        require(baked);
        if (run == RUNS - 1) {
            save_array(argv[3], "distances", baked->pixels,
                       (size_t)baked->width * (size_t)baked->height * sizeof(float));
        }
        fw_image_destroy(baked);
        printf("%s%.6f", run ? ", " : "", seconds);
    }
    puts("]}");
    fw_gpu_destroy(gpu);
    fw_image_destroy(values);
    fw_heightmap_destroy(map);
    return 0;
}
