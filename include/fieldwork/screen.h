/** For a program that keeps a window open: showing pictures, and keeping a context lean. */
#ifndef FIELDWORK_SCREEN_H
#define FIELDWORK_SCREEN_H

#include "fieldwork/gpu.h"

/** A picture that stays on the GPU, for the window of a context that the caller made. */
typedef struct fw_screen fw_screen;

FW_API fw_screen *fw_screen_create(fw_gpu *gpu, fw_error *error);
FW_API void fw_screen_destroy(fw_screen *screen);

/** Four bytes a pixel: red, green, blue and 255. The top row comes first. */
FW_API bool fw_screen_set_picture(fw_screen *screen, const void *pixels, int width, int height,
                                  fw_error *error);

/** Stretches the picture over a framebuffer of this size. With none yet, that is dark grey. */
FW_API bool fw_screen_show(fw_screen *screen, int width, int height, fw_error *error);

/** Deletes all but the `keep` programs that ran last. Any that is needed is compiled again. */
FW_API void fw_gpu_trim_programs(fw_gpu *gpu, size_t keep);

typedef struct fw_gpu_objects {
    size_t programs, textures, buffers;
    size_t others; /**< Shaders, framebuffers, vertex arrays, samplers and queries. */
} fw_gpu_objects;

/** Asks the driver which names are alive in the context, whoever made them. It is for finding
 *  leaks, and takes milliseconds. */
FW_API fw_gpu_objects fw_gpu_count_objects(fw_gpu *gpu);

#endif
