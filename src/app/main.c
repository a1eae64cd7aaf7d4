#include "fieldwork/gpu.h"

#include <stdio.h>

int main(void) {
    fw_error error;
    fw_gpu *gpu = fw_gpu_create(NULL, &error);
    if (!gpu) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    const fw_gpu_info *info = fw_gpu_describe(gpu);
    printf("%s, OpenGL %s, %zu\n", info->renderer, info->version, info->max_buffer_texels);
    fw_gpu_destroy(gpu);
    return 0;
}
