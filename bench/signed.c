/** Times the signed bake of a mask that is already in memory, and prints one JSON object.
 *
 *  bench_signed MASK FOLDER
 *
 *  The first of its two bakes compiles any shader, and is not timed. FOLDER gets the distances. */
#include "fieldwork/bake.h"
#include "require.h"

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: bench_signed MASK FOLDER\n", stderr);
        return 2;
    }
    fw_image *mask = fw_mask_read(argv[1], NULL, NULL, &error);
    require(mask);
    fw_gpu *gpu = fw_gpu_create(NULL, &error);
    require(gpu);
    fw_image_destroy(fw_bake_signed(gpu, mask, NULL, &error));
    fw_seconds start = fw_seconds_now();
    fw_image *field = fw_bake_signed(gpu, mask, NULL, &error);
    fw_seconds end = fw_seconds_now();
    require(field);
    printf("{\"seconds\": %.6f}\n",
           fw_gpu_describe(gpu)->software ? end.cpu - start.cpu : end.wall - start.wall);
    save_array(argv[2], "distances", field->pixels,
               (size_t)field->width * (size_t)field->height * sizeof(float));
    fw_image_destroy(field);
    fw_gpu_destroy(gpu);
    fw_image_destroy(mask);
    return 0;
}
