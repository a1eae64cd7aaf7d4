/** The insides of the gpu module, for its own files only. */
#ifndef FW_GPU_CONTEXT_H
#define FW_GPU_CONTEXT_H

#include "gpu/egl.h"
#include "gpu/resource.h"

#include <glad/gl.h>

struct fw_gpu {
    GladGLContext gl;
    fw_egl egl;
    fw_gpu_info info;
    fw_arena arena;
    struct fw_program *programs;
    struct fw_spares *spares; /**< Buffers to lend. */
    struct fw_timer *timer;
    GLuint vertex_array, framebuffer;
    GLuint samplers[FW_FILTERS][2][2];        /**< By filter and clamps, made when first needed. */
    fw_seconds compiling;                     /**< Since the last stage ended. */
    int programs_compiled;                    /**< In that time. */
    GLenum(GLAD_API_PTR *reset_status)(void); /**< NULL if the driver cannot tell. */
    bool lost;                                /**< The driver has reset it. */
    char debug_message[512];                  /**< What the driver said about its last error. */
};

struct fw_buffer {
    fw_gpu *gpu;
    GLuint name;
    size_t size;
    size_t stored; /**< The bytes that the driver holds, which are at least `size`. */
    size_t filled; /**< The bytes from here on stand for zeros, and have not been given them. */
    GLuint views[FW_TEXEL_KINDS]; /**< Buffer textures, made when first needed. */
};

struct fw_texture {
    fw_gpu *gpu;
    GLuint name;
    fw_texel texel;
    GLenum target;
    int width, height, layers, levels;
};

/** Attaches one layer of the texture's first level to the framebuffer that is bound. */
void fw_texture_attach(const fw_texture *texture, GLenum framebuffer, GLenum attachment, int layer);

/** The sampler object that reads so. */
GLuint fw_gpu_sampler(fw_gpu *gpu, fw_sampling sampling);

typedef struct fw_texel_layout {
    GLenum internal_format, type;
    int channels;
    size_t bytes;
} fw_texel_layout;

fw_texel_layout fw_texel_describe(fw_texel texel);

/** The buffer's name, for a use that may read any of it. It changes GL_COPY_WRITE_BUFFER. */
GLuint fw_buffer_whole(fw_buffer *buffer);

/** The buffer texture that sees `buffer` as `texel`s, or 0 if the driver allows none so long. */
GLuint fw_buffer_view(fw_buffer *buffer, fw_texel texel, fw_error *error);

/** Makes the context current, if it is the library's own, and returns its functions. */
const GladGLContext *fw_gpu_enter(fw_gpu *gpu);

/** Fails if GL has raised an error. `doing` completes "while ...". */
bool fw_gpu_check(fw_gpu *gpu, const char *doing, fw_error *error);

#endif
