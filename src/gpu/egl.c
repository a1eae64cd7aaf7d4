#include "gpu/egl.h"

#include "base/error.h"

#include <glad/egl.h>
#include <string.h>

enum {
    MAX_DEVICES = 32
};

static bool is_software(EGLDeviceEXT device) {
    const char *extensions = eglQueryDeviceStringEXT(device, EGL_EXTENSIONS);
    return extensions && strstr(extensions, "EGL_MESA_device_software");
}

/** Cards come first, then Mesa's own choice, which falls back on its software rasteriser. */
static int list_displays(EGLDisplay displays[MAX_DEVICES + 1]) {
    int count = 0;
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint device_count = 0;
    if (GLAD_EGL_EXT_platform_device && eglQueryDevicesEXT && eglQueryDeviceStringEXT) {
        eglQueryDevicesEXT(MAX_DEVICES, devices, &device_count);
    }
    for (int i = 0; i < device_count; i++) {
        if (!is_software(devices[i])) {
            displays[count++] = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL);
        }
    }
    if (GLAD_EGL_MESA_platform_surfaceless) {
        displays[count++] = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    }
    return count;
}

static bool open_on(fw_egl *egl, EGLDisplay display, const EGLint *attributes) {
    // The functions of EGL 1.1 and later load only once a display has been initialised.
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL) ||
        !gladLoaderLoadEGL(display) || !GLAD_EGL_VERSION_1_5 || !eglBindAPI(EGL_OPENGL_API)) {
        return false;
    }
    const EGLint wanted[] = {EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_SURFACE_TYPE, EGL_PBUFFER_BIT,
                             EGL_NONE};
    EGLConfig config = NULL;
    EGLint configs = 0;
    if (!eglChooseConfig(display, wanted, &config, 1, &configs) || configs == 0) {
        return false;
    }
    *egl = (fw_egl){display, eglCreateContext(display, config, EGL_NO_CONTEXT, attributes)};
    if (egl->context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, egl->context)) {
        return true;
    }
    fw_egl_close(egl);
    return false;
}

bool fw_egl_open(fw_egl *egl, bool debug, fw_error *error) {
    // clang-format off
    const EGLint core[] = {EGL_CONTEXT_MAJOR_VERSION, 4,
                           EGL_CONTEXT_MINOR_VERSION, 3,
                           EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                           EGL_CONTEXT_OPENGL_DEBUG, debug,
                           EGL_NONE};
    // clang-format on
    EGLDisplay displays[MAX_DEVICES + 1];
    bool loaded = gladLoaderLoadEGL(EGL_NO_DISPLAY) && GLAD_EGL_EXT_platform_base;
    int count = loaded ? list_displays(displays) : 0;
    for (int i = 0; i < 2 * count; i++) {
        if (open_on(egl, displays[i % count], i < count ? core : NULL)) {
            return true;
        }
    }
    return fw_fail(error, FW_ERROR_SYSTEM,
                   "found no OpenGL driver through EGL; install your card's driver, or Mesa "
                   "(on Debian: apt install libegl1 libegl-mesa0 libgl1-mesa-dri)");
}

// The display stays initialised: it is one for the whole process, and others may be using it.
void fw_egl_close(fw_egl *egl) {
    if (egl->context) {
        if (eglGetCurrentContext() == egl->context) {
            eglMakeCurrent(egl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        }
        eglDestroyContext(egl->display, egl->context);
    }
    *egl = (fw_egl){0};
}

void fw_egl_make_current(const fw_egl *egl) {
    if (egl->context && eglGetCurrentContext() != egl->context) {
        eglMakeCurrent(egl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, egl->context);
    }
}

fw_gl_function fw_egl_load(const char *name) {
    return eglGetProcAddress(name);
}
