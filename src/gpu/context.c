#include "gpu/context.h"

#include "base/error.h"
#include "fieldwork/screen.h"
#include "gpu/timer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/** From GL_KHR_robustness, which is core only from 4.5. */
#define CONTEXT_LOST 0x0507
#define ERROR_KINDS 8

static void GLAD_API_PTR remember_message(GLenum source, GLenum type, GLuint id, GLenum severity,
                                          GLsizei length, const GLchar *message, const void *user) {
    (void)source, (void)id, (void)severity, (void)length;
    // GL hands back as const the pointer that it was given.
    union {
        const void *user;
        fw_gpu *gpu;
    } given = {user};
    if (type == GL_DEBUG_TYPE_ERROR) {
        snprintf(given.gpu->debug_message, sizeof given.gpu->debug_message, ": %s", message);
    }
}

static const char *gl_string(const fw_gpu *gpu, GLenum name) {
    const GLubyte *text = gpu->gl.GetString ? gpu->gl.GetString(name) : NULL;
    return text ? (const char *)text : "unknown";
}

static size_t gl_limit(const fw_gpu *gpu, GLenum name) {
    GLint64 limit = 0;
    gpu->gl.GetInteger64v(name, &limit);
    return (size_t)limit;
}

/** NULL if the variable is unset or empty. */
static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

/** A rule and not a trial, so that one driver always gives the same bytes. docs/performance.md has
 *  the times behind it. */
static bool choose_marcher(fw_gpu_info *info, fw_marcher wanted, fw_error *error) {
    const char *named = variable("FIELDWORK_MARCHER");
    if (wanted == FW_MARCHER_FRAGMENT || wanted == FW_MARCHER_COMPUTE) {
        info->marcher = wanted;
    } else if (!named) {
        info->marcher = info->software ? FW_MARCHER_FRAGMENT : FW_MARCHER_COMPUTE;
    } else if (strcmp(named, "fragment") == 0 || strcmp(named, "compute") == 0) {
        info->marcher = *named == 'f' ? FW_MARCHER_FRAGMENT : FW_MARCHER_COMPUTE;
    } else {
        return fw_fail(error, FW_ERROR_USAGE,
                       "FIELDWORK_MARCHER is \"%.40s\"; give fragment or compute, or unset it",
                       named);
    }
    return true;
}

/** A loader may give an address for any name, so only the list of extensions tells. */
static void watch_for_resets(fw_gpu *gpu, fw_gl_function (*load)(const char *name)) {
    for (size_t i = 0, count = gl_limit(gpu, GL_NUM_EXTENSIONS); i < count; i++) {
        const char *name = (const char *)gpu->gl.GetStringi(GL_EXTENSIONS, (GLuint)i);
        if (name && strcmp(name, "GL_ARB_robustness") == 0) {
            gpu->reset_status = (GLenum(GLAD_API_PTR *)(void))load("glGetGraphicsResetStatusARB");
        }
    }
}

/** With this one function, the loader would copy the list of extensions, and it crashes if it runs
 *  out of memory there. No extension is loaded through it. */
static GLADapiproc load_core(void *user, const char *name) {
    const fw_gpu_params *params = user;
    return strcmp(name, "glGetStringi") == 0 ? NULL : params->load(name);
}

static bool start(fw_gpu *gpu, const fw_gpu_params *params, fw_error *error) {
    const char *device = params->device ? params->device : variable("FIELDWORK_DEVICE");
    if (!params->load && !fw_egl_open(&gpu->egl, device, params->debug, error)) {
        return false;
    }
    GladGLContext *gl = &gpu->gl;
    fw_gpu_params source = {.load = params->load ? params->load : fw_egl_load};
    gladLoadGLContextUserPtr(gl, load_core, &source);
    gl->GetStringi = (PFNGLGETSTRINGIPROC)source.load("glGetStringi");
    fw_gpu_info *info = &gpu->info;
    info->vendor = gl_string(gpu, GL_VENDOR);
    info->renderer = gl_string(gpu, GL_RENDERER);
    info->version = gl_string(gpu, GL_VERSION);
    if (!gl->VERSION_4_3) {
        return fw_fail(error, FW_ERROR_SYSTEM,
                       "OpenGL 4.3 is needed, and the driver found is %s, version %s; install a "
                       "newer driver for your card, or Mesa 21 or later (on Debian: apt install "
                       "libegl-mesa0 libgl1-mesa-dri)",
                       info->renderer, info->version);
    }
    info->software = strstr(info->renderer, "llvmpipe") || strstr(info->renderer, "softpipe");
    info->max_texture_side = (int)gl_limit(gpu, GL_MAX_TEXTURE_SIZE);
    info->max_buffer_texels = gl_limit(gpu, GL_MAX_TEXTURE_BUFFER_SIZE);
    info->max_storage_bytes = gl_limit(gpu, GL_MAX_SHADER_STORAGE_BLOCK_SIZE);
    if (params->debug) {
        gl->Enable(GL_DEBUG_OUTPUT);
        gl->Enable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        gl->DebugMessageCallback(remember_message, gpu);
    }
    watch_for_resets(gpu, source.load);
    gl->Enable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    gl->GenVertexArrays(1, &gpu->vertex_array);
    gl->GenFramebuffers(1, &gpu->framebuffer);
    return choose_marcher(info, params->marcher, error) &&
           (!variable("FIELDWORK_PROFILE") || fw_timer_start(gpu, error)) &&
           fw_gpu_check(gpu, "starting", error);
}

fw_gpu *fw_gpu_create(const fw_gpu_params *params, fw_error *error) {
    fw_gpu *gpu = fw_alloc(1, sizeof *gpu, error);
    if (gpu && !start(gpu, params ? params : &(fw_gpu_params){0}, error)) {
        fw_gpu_destroy(gpu);
        return NULL;
    }
    return gpu;
}

void fw_gpu_destroy(fw_gpu *gpu) {
    if (!gpu) {
        return;
    }
    if (gpu->vertex_array) {
        const GladGLContext *gl = fw_gpu_enter(gpu);
        fw_timer_close(gpu);
        fw_gpu_trim_programs(gpu, 0);
        fw_arena_clear(&gpu->arena);
        gl->DeleteVertexArrays(1, &gpu->vertex_array);
        gl->DeleteFramebuffers(1, &gpu->framebuffer);
        gl->DeleteSamplers(sizeof gpu->samplers / sizeof(GLuint), &gpu->samplers[0][0][0]);
        void *listener = NULL;
        gl->GetPointerv(GL_DEBUG_CALLBACK_USER_PARAM, &listener);
        if (listener == gpu) {
            gl->DebugMessageCallback(NULL, NULL);
        }
    }
    fw_egl_close(&gpu->egl);
    free(gpu);
}

const fw_gpu_info *fw_gpu_describe(const fw_gpu *gpu) {
    return &gpu->info;
}

const GladGLContext *fw_gpu_enter(fw_gpu *gpu) {
    gpu->lost |= !fw_egl_make_current(&gpu->egl);
    return &gpu->gl;
}

/** A driver may keep a flag for each kind of error, and give them in any order. This clears them
 *  all and returns the gravest, of which the others are likely to be results. */
static GLenum take_errors(const fw_gpu *gpu) {
    GLenum gravest = GL_NO_ERROR;
    for (int i = 0; i < ERROR_KINDS && gravest != CONTEXT_LOST; i++) {
        GLenum code = gpu->gl.GetError();
        if (code == GL_NO_ERROR) {
            break;
        }
        bool graver = gravest == GL_NO_ERROR || code == GL_OUT_OF_MEMORY || code == CONTEXT_LOST;
        gravest = graver ? code : gravest;
    }
    return gravest;
}

bool fw_gpu_check(fw_gpu *gpu, const char *doing, fw_error *error) {
    GLenum code = take_errors(gpu);
    // GL reports a loss once, and then ignores every call. Some drivers tell only when asked.
    gpu->lost = gpu->lost || code == CONTEXT_LOST ||
                (gpu->reset_status && gpu->reset_status() != GL_NO_ERROR);
    if (gpu->lost) {
        return fw_fail(error, FW_ERROR_SYSTEM,
                       "the driver reset %s while %s; run it again, with --resume if it is a long "
                       "job, and with a simpler scene or shader if it happens again",
                       gpu->info.renderer, doing);
    }
    if (code == GL_OUT_OF_MEMORY) {
        return fw_fail(error, FW_ERROR_SYSTEM,
                       "%s ran out of memory while %s; free some, or use a smaller input",
                       gpu->info.renderer, doing);
    }
    return code == GL_NO_ERROR ||
           fw_fail(error, FW_ERROR_SYSTEM,
                   "%s raised GL error 0x%x while %s%s; please report this, with the output of "
                   "`fieldwork info`",
                   gpu->info.renderer, code, doing, gpu->debug_message);
}
