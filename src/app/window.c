#include "app/window.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

struct window {
    GLFWwindow *handle;
    double cursor[2];
    window_events events;
};

static window_events *events_of(GLFWwindow *handle) {
    return &((window *)glfwGetWindowUserPointer(handle))->events;
}

static bool is_down(GLFWwindow *handle, int button) {
    return glfwGetMouseButton(handle, button) == GLFW_PRESS;
}

static bool is_panning(GLFWwindow *handle) {
    return is_down(handle, GLFW_MOUSE_BUTTON_RIGHT) || is_down(handle, GLFW_MOUSE_BUTTON_MIDDLE);
}

static void on_cursor(GLFWwindow *handle, double x, double y) {
    window *shown = glfwGetWindowUserPointer(handle);
    bool panning = is_panning(handle);
    // The cursor is in the window's units, which on some screens are not the framebuffer's pixels.
    int height = 0;
    if (panning || is_down(handle, GLFW_MOUSE_BUTTON_LEFT)) {
        glfwGetWindowSize(handle, NULL, &height);
    }
    if (height > 0) {
        double *drag = panning ? shown->events.pan : shown->events.turn;
        drag[0] += (x - shown->cursor[0]) / height;
        drag[1] += (y - shown->cursor[1]) / height;
    }
    shown->cursor[0] = x;
    shown->cursor[1] = y;
}

static void on_scroll(GLFWwindow *handle, double across, double notches) {
    (void)across;
    events_of(handle)->notches += notches;
}

/** Letters go by the keyboard's layout. Digits go by place, since some layouts need Shift for them.
 */
static char character_of(int key, int scancode) {
    if (key >= GLFW_KEY_0 && key <= GLFW_KEY_9) {
        return (char)('0' + key - GLFW_KEY_0);
    }
    const char *name = glfwGetKeyName(key, scancode);
    if (name && isalnum((unsigned char)name[0])) {
        return (char)tolower((unsigned char)name[0]);
    }
    if (key == GLFW_KEY_SPACE) {
        return ' ';
    }
    return (char)(key >= GLFW_KEY_A && key <= GLFW_KEY_Z ? 'a' + key - GLFW_KEY_A : '\0');
}

static void on_key(GLFWwindow *handle, int key, int scancode, int action, int modifiers) {
    (void)modifiers;
    char *typed = events_of(handle)->typed;
    if (action == GLFW_PRESS && key == GLFW_KEY_ESCAPE) {
        glfwSetWindowShouldClose(handle, GLFW_TRUE);
    } else if (action == GLFW_PRESS && strlen(typed) < MAX_TYPED) {
        typed[strlen(typed)] = character_of(key, scancode);
    }
}

static void on_refresh(GLFWwindow *handle) {
    events_of(handle)->exposed = true;
}

static window *fail_to_open(const char *what, fw_error *error) {
    const char *cause = NULL;
    glfwGetError(&cause);
    fw_error_set(error, FW_ERROR_SYSTEM,
                 "cannot open %s (%s); `fieldwork render INPUT -o picture.png` needs none", what,
                 cause ? cause : "no cause is given");
    return NULL;
}

/** Without OpenGL 4.3 any version will do, so that fw_gpu_create() can name the driver. */
static GLFWwindow *open_handle(int width, int height) {
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow *handle = glfwCreateWindow(width, height, "fieldwork", NULL, NULL);
    if (!handle) {
        glfwDefaultWindowHints();
        handle = glfwCreateWindow(width, height, "fieldwork", NULL, NULL);
    }
    return handle;
}

window *window_create(int width, int height, fw_error *error) {
    if (!glfwInit()) {
        return fail_to_open("a display", error);
    }
    GLFWwindow *handle = open_handle(width, height);
    window *shown = handle ? calloc(1, sizeof *shown) : NULL;
    if (!shown) {
        return fail_to_open("a window", error);
    }
    shown->handle = handle;
    glfwSetWindowUserPointer(handle, shown);
    glfwGetCursorPos(handle, &shown->cursor[0], &shown->cursor[1]);
    glfwSetCursorPosCallback(handle, on_cursor);
    glfwSetScrollCallback(handle, on_scroll);
    glfwSetKeyCallback(handle, on_key);
    glfwSetWindowRefreshCallback(handle, on_refresh);
    glfwMakeContextCurrent(handle);
    glfwSwapInterval(1);
    return shown;
}

void window_destroy(window *shown) {
    if (shown) {
        // GLFW stays until exit. To terminate it would unload the driver, whose static data a leak
        // checker then takes for lost.
        glfwDestroyWindow(shown->handle);
        free(shown);
    }
}

fw_gl_function window_load(const char *name) {
    return glfwGetProcAddress(name);
}

void window_set_title(window *shown, const char *title) {
    glfwSetWindowTitle(shown->handle, title);
}

window_events window_wait(window *shown, double seconds) {
    if (isinf(seconds)) {
        glfwWaitEvents();
    } else if (seconds > 0) {
        glfwWaitEventsTimeout(seconds);
    } else {
        glfwPollEvents();
    }
    GLFWwindow *handle = shown->handle;
    window_events events = shown->events;
    shown->events = (window_events){0};
    events.closed = glfwWindowShouldClose(handle);
    events.dragging = is_down(handle, GLFW_MOUSE_BUTTON_LEFT) || is_panning(handle);
    if (!glfwGetWindowAttrib(handle, GLFW_ICONIFIED) && glfwGetWindowAttrib(handle, GLFW_VISIBLE)) {
        glfwGetFramebufferSize(handle, &events.width, &events.height);
    }
    return events;
}

void window_swap(window *shown) {
    glfwSwapBuffers(shown->handle);
}
