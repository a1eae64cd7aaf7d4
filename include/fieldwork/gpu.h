/** The OpenGL 4.3 context that everything runs on. It belongs to the thread that made it, and must
 *  outlive whatever is made from it. */
#ifndef FIELDWORK_GPU_H
#define FIELDWORK_GPU_H

#include "fieldwork/base.h"

typedef struct fw_gpu fw_gpu;

typedef void (*fw_gl_function)(void);

/** The kind of shader that marches and lights pictures. Both run the same GLSL. */
typedef enum fw_marcher {
    FW_MARCHER_AUTO, /**< FIELDWORK_MARCHER if it is set, or else the faster for the driver. */
    FW_MARCHER_FRAGMENT,
    FW_MARCHER_COMPUTE,
} fw_marcher;

typedef struct fw_gpu_params {
    /** Use the context that is current on this thread, through this loader, such as
     *  glfwGetProcAddress. Default: make one with EGL, which needs no display. */
    fw_gl_function (*load)(const char *name);
    /** Turn on GL's debug output, so that a GL error's message gives its cause. */
    bool debug;
    /** The EGL device: its number from 0, as text, or "software". Default: FIELDWORK_DEVICE if it
     *  is set, or else the first card with OpenGL 4.3, or else Mesa's software rasteriser. */
    const char *device;
    fw_marcher marcher;
} fw_gpu_params;

typedef struct fw_gpu_info {
    const char *vendor, *renderer, *version;
    bool software;            /**< Shaders run on the CPU. */
    int max_texture_side;     /**< Texels. */
    size_t max_buffer_texels; /**< Elements in a buffer texture. */
    size_t max_storage_bytes; /**< Bytes in a shader storage block. */
    fw_marcher marcher;       /**< Never FW_MARCHER_AUTO. */
} fw_gpu_info;

/** Without OpenGL 4.3, the error names the driver that was found and what to install.
 *
 *  Three environment variables help with shaders. FIELDWORK_SHADER_DIR names a folder to read them
 *  from, in place of the embedded ones. FIELDWORK_DUMP_SHADERS names a folder that receives each
 *  program's whole source. FIELDWORK_PROFILE names a file that receives each shader's GPU time. */
FW_API fw_gpu *fw_gpu_create(const fw_gpu_params *params, fw_error *error);
FW_API void fw_gpu_destroy(fw_gpu *gpu);

/** How many devices EGL has, for fw_gpu_params.device. Some may have no OpenGL 4.3. */
FW_API int fw_gpu_device_count(void);

FW_API const fw_gpu_info *fw_gpu_describe(const fw_gpu *gpu);

/** Lends a context to work that may turn out to need none. It gives the same one at every call. */
typedef struct fw_gpu_source {
    fw_gpu *(*get)(void *user, fw_error *error);
    void *user;
} fw_gpu_source;

#endif
