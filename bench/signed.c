/** Times the signed bake of a mask that is already in memory, and prints one JSON object.
 *
 *  bench_signed MASK */
#include "fieldwork/bake.h"

#include <math.h>
#include <stdio.h>

enum {
    RUNS = 4
};

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: bench_signed MASK\n", stderr);
        return 2;
    }
    fw_error error;
    fw_image *mask = fw_mask_read(argv[1], NULL, NULL, &error);
    fw_gpu *gpu = mask ? fw_gpu_create(NULL, &error) : NULL;
    bool software = gpu && fw_gpu_describe(gpu)->software;
    bool baked = gpu != NULL;
    double best = INFINITY;
    for (int run = 0; baked && run < RUNS; run++) {
        fw_seconds start = fw_seconds_now();
        fw_image *field = fw_bake_signed(gpu, mask, NULL, &error);
        fw_seconds end = fw_seconds_now();
        best = fmin(best, software ? end.cpu - start.cpu : end.wall - start.wall);
        baked = field != NULL;
        fw_image_destroy(field);
    }
    if (baked) {
        printf("{\"seconds\": %.6f}\n", best);
    } else {
        fprintf(stderr, "%s\n", error.message);
    }
    fw_gpu_destroy(gpu);
    fw_image_destroy(mask);
    return baked ? 0 : 1;
}
