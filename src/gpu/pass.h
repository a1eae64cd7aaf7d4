/** Running shaders. */
#ifndef FW_GPU_PASS_H
#define FW_GPU_PASS_H

#include "gpu/resource.h"

/** What a shader's name stands for. The shader's own declaration says which member is used, and
 *  how. Lists of bindings end with a NULL name. A name that the shader does not use is ignored,
 *  and one that it uses and is not given is an error. */
typedef struct fw_binding {
    const char *name;    /**< Of a uniform, such as "leaf.blend", or of a block. */
    double value[4];     /**< For a float, int, uint or bool, or a vector of them. */
    fw_texture *texture; /**< For a sampler of any shape, or an image2D. */
    /** For a samplerBuffer, an imageBuffer or a block. On Mesa's software rasteriser a
     *  samplerBuffer is the fastest to read, and a storage block holds only 128 MiB. */
    fw_buffer *buffer;
    fw_texel texel;       /**< How a samplerBuffer or an imageBuffer sees its buffer. */
    fw_sampling sampling; /**< How a sampler reads its texture. */
} fw_binding;

enum {
    FW_MAX_TARGETS = 4,
    FW_MAX_FLAT_VECTORS = 30, /**< What Mesa's software rasteriser allows. */
};

/** A fragment shader is drawn only in this rectangle. One that runs as a compute shader is not. */
typedef struct fw_gpu_crop {
    int x, y, width, height;
    /** The four numbers that the rest of each target gets. With NULL it keeps what it has. */
    const float *outside[FW_MAX_TARGETS];
} fw_gpu_crop;

/** One run of a shader. Its program is compiled the first time, and kept. */
typedef struct fw_gpu_pass {
    const char *shader; /**< A `.comp` or `.frag` file, relative to shaders/. */
    /** Text that goes after `#version`, before the file: defines, and includes. */
    const char *prelude;
    /** Text that goes after the file, to define functions that it only declares. */
    const char *appendix;
    const fw_binding *bindings, *more_bindings;

    /** A compute shader's invocations in x and y, rounded up to whole work groups. Zero in y means
     *  one. Any count in x works for a shader that uses invocation_index() of gpu/invocation.glsl.
     */
    size_t invocations[2];

    /** A fragment shader's outputs, by location. With none it draws in the window. */
    fw_texture *targets[FW_MAX_TARGETS];
    int width, height; /**< The pixels that it covers, from (0, 0). */

    /** If not zero, both stages have FLAT_VECTORS defined as this. See gpu/screen.vert. */
    int flat_vectors;
    const char *text; /**< If not NULL, it stands in for the file that `shader` names. */

    int layer; /**< Of targets that are cube maps. */
    /** If not NULL, this runs, and `shader` only names it in messages. See gpu/user_program.h. */
    const struct fw_program *program;
    /** The `.frag` file is written as gpu/pixel.glsl says, and runs as the context's marcher does.
     */
    bool either_stage;
    const fw_gpu_crop *crop; /**< Or NULL. */
} fw_gpu_pass;

static inline int fw_gpu_pass_target_count(const fw_gpu_pass *pass) {
    int count = 0;
    while (count < FW_MAX_TARGETS && pass->targets[count]) {
        count++;
    }
    return count;
}

/** Starts a pass. Later passes and reads see all that it writes. */
bool fw_gpu_run(fw_gpu *gpu, const fw_gpu_pass *pass, fw_error *error);

/** Hands the passes so far to the driver, as a job of their own. */
void fw_gpu_flush(fw_gpu *gpu);

/** Waits for every pass. */
void fw_gpu_wait(fw_gpu *gpu);

/** Waits for every pass, then adds the time since `*start` to a stage and moves `*start` on. The
 *  time that went on compiling shaders goes to the stage "compile" instead, and their
 *  number to the count "programs_compiled". Without `stats` it does
 *  nothing, not even wait. */
void fw_gpu_end_stage(fw_gpu *gpu, fw_stats *stats, const char *name, fw_seconds *start);

#endif
