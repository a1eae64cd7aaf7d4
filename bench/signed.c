/** Times the signed bake of a mask that is already in memory, and prints one JSON object.
 *
 *  bench_signed MASK FOLDER
 *
 *  The first of its two bakes compiles any shader, and is not timed. FOLDER gets the distances. */
#include "bare_array.h"
#include "clock.h"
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
    double start = now(gpu);
    fw_image *field = fw_bake_signed(gpu, mask, NULL, &error);
    double seconds = now(gpu) - start;
    require(field);
    printf("{\"seconds\": %.6f}\n", seconds);
    save_array(argv[2], "distances", field->pixels,
               (size_t)field->width * (size_t)field->height * sizeof(float));
    fw_image_destroy(field);
    fw_gpu_destroy(gpu);
    fw_image_destroy(mask);
    return 0;
}
