/** An OpenGL context with no window. */
#ifndef FW_GPU_EGL_H
#define FW_GPU_EGL_H

#include "fieldwork/gpu.h"

typedef struct fw_egl {
    void *display, *context;
} fw_egl;

/** Makes a context current: OpenGL 4.3 core if any device has it, or else the first context of any
 *  version, so that the caller can say which driver it found. `device` is as in fw_gpu_params,
 *  and may be NULL. */
bool fw_egl_open(fw_egl *egl, const char *device, bool debug, fw_error *error);
void fw_egl_close(fw_egl *egl);

bool fw_egl_make_current(const fw_egl *egl);
fw_gl_function fw_egl_load(const char *name);

#endif
