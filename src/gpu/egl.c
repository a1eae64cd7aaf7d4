#include "gpu/egl.h"

#include "base/error.h"

#include <glad/egl.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_DEVICES = 32
};

/** The loader keeps EGL's functions and versions in globals, which each opening writes again. */
static pthread_mutex_t loading = PTHREAD_MUTEX_INITIALIZER;

static bool is_software(EGLDeviceEXT device) {
    const char *extensions = eglQueryDeviceStringEXT(device, EGL_EXTENSIONS);
    return extensions && strstr(extensions, "EGL_MESA_device_software");
}

static bool load_client(void) {
    return gladLoaderLoadEGL(EGL_NO_DISPLAY) && GLAD_EGL_EXT_platform_base;
}

static int list_devices(EGLDeviceEXT devices[MAX_DEVICES]) {
    EGLint count = 0;
    if (GLAD_EGL_EXT_platform_device && eglQueryDevicesEXT && eglQueryDeviceStringEXT) {
        eglQueryDevicesEXT(MAX_DEVICES, devices, &count);
    }
    return count;
}

static int count_devices(void) {
    EGLDeviceEXT devices[MAX_DEVICES];
    return load_client() ? list_devices(devices) : 0;
}

int fw_gpu_device_count(void) {
    pthread_mutex_lock(&loading);
    int count = count_devices();
    pthread_mutex_unlock(&loading);
    return count;
}

static bool is_wanted(EGLDeviceEXT device, int number, const char *name) {
    char digits[16];
    snprintf(digits, sizeof digits, "%d", number);
    return name
               ? strcmp(name, digits) == 0 || (strcmp(name, "software") == 0 && is_software(device))
               : !is_software(device);
}

/** With no name, cards come first, then Mesa's own choice, which falls back on its software
 *  rasteriser. */
static int list_displays(const char *name, EGLDisplay displays[MAX_DEVICES + 1]) {
    int count = 0;
    EGLDeviceEXT devices[MAX_DEVICES];
    int device_count = list_devices(devices);
    for (int i = 0; i < device_count; i++) {
        if (is_wanted(devices[i], i, name)) {
            displays[count++] = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL);
        }
    }
    if (!name && GLAD_EGL_MESA_platform_surfaceless) {
        displays[count++] = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    }
    return count;
}

/** Sets `*occupied` if the thread has a context of another window system, which EGL cannot oust. */
static bool open_on(fw_egl *egl, EGLDisplay display, const EGLint *attributes, bool *occupied) {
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
    *occupied |= egl->context && eglGetError() == EGL_BAD_ACCESS;
    fw_egl_close(egl);
    return false;
}

static bool open_best(fw_egl *egl, const char *device, bool debug, fw_error *error) {
    // Unless it is asked, a driver hides a reset, and every later answer is rubbish.
    // clang-format off
    const EGLint watched[] = {EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, EGL_LOSE_CONTEXT_ON_RESET,
                              EGL_CONTEXT_MAJOR_VERSION, 4,
                              EGL_CONTEXT_MINOR_VERSION, 3,
                              EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                              EGL_CONTEXT_OPENGL_DEBUG, debug,
                              EGL_NONE};
    // clang-format on
    const EGLint *core = watched + 2;
    EGLDisplay displays[MAX_DEVICES + 1];
    int count = load_client() ? list_displays(device, displays) : 0;
    bool occupied = false;
    for (int i = 0; i < count; i++) {
        if (open_on(egl, displays[i], watched, &occupied) ||
            open_on(egl, displays[i], core, &occupied)) {
            return true;
        }
    }
    for (int i = 0; i < count; i++) {
        if (open_on(egl, displays[i], NULL, &occupied)) {
            return true;
        }
    }
    if (occupied) {
        return fw_fail(error, FW_ERROR_USAGE,
                       "this thread already has a GLX context; give its loader as "
                       "fw_gpu_params.load, or call from another thread");
    }
    if (device && count_devices() > 0) {
        return fw_fail(error, count ? FW_ERROR_SYSTEM : FW_ERROR_USAGE,
                       "%s \"%.40s\"; give --device or FIELDWORK_DEVICE a number that `fieldwork "
                       "info` lists",
                       count ? "OpenGL does not start on the device" : "there is no device",
                       device);
    }
    return fw_fail(error, FW_ERROR_SYSTEM,
                   "found no OpenGL driver through EGL; install your card's driver, or Mesa "
                   "(on Debian: apt install libegl1 libegl-mesa0 libgl1-mesa-dri)");
}

bool fw_egl_open(fw_egl *egl, const char *device, bool debug, fw_error *error) {
    pthread_mutex_lock(&loading);
    bool opened = open_best(egl, device, debug, error);
    pthread_mutex_unlock(&loading);
    return opened;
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

bool fw_egl_make_current(const fw_egl *egl) {
    if (!egl->context || eglGetCurrentContext() == egl->context) {
        return true;
    }
    // The choice of API is each thread's own.
    if (eglBindAPI(EGL_OPENGL_API) &&
        eglMakeCurrent(egl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, egl->context)) {
        return true;
    }
    // Otherwise the calls that follow would go to whichever context was current.
    eglMakeCurrent(egl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    return false;
}

fw_gl_function fw_egl_load(const char *name) {
    return eglGetProcAddress(name);
}
