#include "app/view/window.h"

#include "app/shortage.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DOUBLE_CLICK_SECONDS 0.35
#define DOUBLE_CLICK_POINTS 5

struct window {
    GLFWwindow *handle;
    event *queue;
    size_t taken, count, capacity;
    char *dropped; /**< The path of the event that was last taken. */
    event present; /**< The pointer and the modifiers, which every event carries. */
    event last_press;
    double last_press_seconds;
    int windowed[4]; /**< Its place and size before it filled the screen. */
};

/** The clipboard is the process's, and not one window's. */
static bool has_copied;

static window *window_of(GLFWwindow *handle) {
    return glfwGetWindowUserPointer(handle);
}

/** With no memory the event is lost, and goes to `present`, which overlooks all but its state. */
static event *add_event(window *shown, event_type type) {
    if (shown->count == shown->capacity) {
        size_t capacity = 2 * shown->capacity + 64;
        event *queue = realloc(shown->queue, capacity * sizeof *queue);
        if (!queue) {
            return &shown->present;
        }
        shown->queue = queue;
        shown->capacity = capacity;
    }
    const event *now = &shown->present;
    shown->queue[shown->count] = (event){type,
                                         {now->at[0], now->at[1]},
                                         .shift = now->shift,
                                         .control = now->control,
                                         .alt = now->alt};
    return &shown->queue[shown->count++];
}

/** The cursor is in the window's units, which on Wayland are not the framebuffer's pixels. */
static double pixels_per_unit(GLFWwindow *handle) {
    int units = 0;
    int pixels = 0;
    glfwGetWindowSize(handle, &units, NULL);
    glfwGetFramebufferSize(handle, &pixels, NULL);
    return units > 0 && pixels > 0 ? (double)pixels / units : 1;
}

static void on_cursor(GLFWwindow *handle, double x, double y) {
    window *shown = window_of(handle);
    double ratio = pixels_per_unit(handle);
    event *move = add_event(shown, EVENT_MOVE);
    for (int axis = 0; axis < 2; axis++) {
        double at = ratio * (axis ? y : x);
        move->by[axis] = at - shown->present.at[axis];
        move->at[axis] = shown->present.at[axis] = at;
    }
}

static void on_enter(GLFWwindow *handle, int entered) {
    if (!entered) {
        add_event(window_of(handle), EVENT_LEAVE);
    }
}

static void take_modifiers(window *shown, int modifiers) {
    shown->present.shift = modifiers & GLFW_MOD_SHIFT;
    shown->present.control = modifiers & GLFW_MOD_CONTROL;
    shown->present.alt = modifiers & GLFW_MOD_ALT;
}

static void on_button(GLFWwindow *handle, int button, int action, int modifiers) {
    window *shown = window_of(handle);
    if (button > GLFW_MOUSE_BUTTON_MIDDLE) {
        return;
    }
    take_modifiers(shown, modifiers);
    event *click = add_event(shown, action == GLFW_PRESS ? EVENT_PRESS : EVENT_RELEASE);
    click->button = (pointer_button)button;
    if (action == GLFW_PRESS) {
        const event *last = &shown->last_press;
        double now = fw_seconds_now().wall;
        click->twice = !last->twice && last->button == click->button &&
                       now - shown->last_press_seconds < DOUBLE_CLICK_SECONDS &&
                       hypot(click->at[0] - last->at[0], click->at[1] - last->at[1]) <
                           DOUBLE_CLICK_POINTS * window_scale(shown);
        shown->last_press = *click;
        shown->last_press_seconds = now;
    }
}

static void on_scroll(GLFWwindow *handle, double across, double up) {
    event *scroll = add_event(window_of(handle), EVENT_SCROLL);
    scroll->by[0] = across;
    scroll->by[1] = up;
}

static int key_at(int place) {
    // clang-format off
    static const int pairs[][2] = {
        {GLFW_KEY_BACKSPACE, KEY_BACKSPACE}, {GLFW_KEY_TAB, KEY_TAB}, {GLFW_KEY_ENTER, KEY_ENTER},
        {GLFW_KEY_KP_ENTER, KEY_ENTER}, {GLFW_KEY_ESCAPE, KEY_ESCAPE}, {GLFW_KEY_SPACE, KEY_SPACE},
        {GLFW_KEY_LEFT_SHIFT, KEY_SHIFT}, {GLFW_KEY_RIGHT_SHIFT, KEY_SHIFT},
        {GLFW_KEY_LEFT_CONTROL, KEY_CONTROL}, {GLFW_KEY_RIGHT_CONTROL, KEY_CONTROL},
        {GLFW_KEY_LEFT_ALT, KEY_ALT}, {GLFW_KEY_PAGE_UP, KEY_PAGE_UP},
        {GLFW_KEY_PAGE_DOWN, KEY_PAGE_DOWN}, {GLFW_KEY_END, KEY_END}, {GLFW_KEY_HOME, KEY_HOME},
        {GLFW_KEY_LEFT, KEY_LEFT}, {GLFW_KEY_UP, KEY_UP}, {GLFW_KEY_RIGHT, KEY_RIGHT},
        {GLFW_KEY_DOWN, KEY_DOWN}, {GLFW_KEY_INSERT, KEY_INSERT}, {GLFW_KEY_DELETE, KEY_DELETE},
        {GLFW_KEY_KP_DECIMAL, KEY_PAD_POINT}, {GLFW_KEY_EQUAL, KEY_EQUALS},
        {GLFW_KEY_COMMA, KEY_COMMA}, {GLFW_KEY_MINUS, KEY_MINUS}, {GLFW_KEY_PERIOD, KEY_FULL_STOP},
        {GLFW_KEY_LEFT_BRACKET, KEY_LEFT_BRACKET}, {GLFW_KEY_RIGHT_BRACKET, KEY_RIGHT_BRACKET},
        {0}};
    // clang-format on
    for (int i = 0; pairs[i][0]; i++) {
        if (pairs[i][0] == place) {
            return pairs[i][1];
        }
    }
    if (place >= GLFW_KEY_KP_0 && place <= GLFW_KEY_KP_9) {
        return KEY_PAD_0 + place - GLFW_KEY_KP_0;
    }
    if (place >= GLFW_KEY_F1 && place <= GLFW_KEY_F12) {
        return KEY_F1 + place - GLFW_KEY_F1;
    }
    return (place >= '0' && place <= '9') || (place >= 'A' && place <= 'Z') ? place : 0;
}

static void on_key(GLFWwindow *handle, int place, int scancode, int action, int modifiers) {
    window *shown = window_of(handle);
    if (action == GLFW_REPEAT) {
        return;
    }
    int key = key_at(place);
    // X11 gives the modifiers as they were before this key.
    int own = key == KEY_SHIFT     ? GLFW_MOD_SHIFT
              : key == KEY_CONTROL ? GLFW_MOD_CONTROL
              : key == KEY_ALT     ? GLFW_MOD_ALT
                                   : 0;
    take_modifiers(shown, action == GLFW_PRESS ? modifiers | own : modifiers & ~own);
    event *stroke = add_event(shown, action == GLFW_PRESS ? EVENT_KEY_DOWN : EVENT_KEY_UP);
    // Only letters go by the layout, since some layouts need Shift for their digits.
    const char *name = glfwGetKeyName(place, scancode);
    // Not toupper(), since GLFW sets the user's locale, and in Turkish that makes no I of i.
    int capital = name && name[0] && !name[1] ? name[0] & ~('a' - 'A') : 0;
    stroke->key = capital >= 'A' && capital <= 'Z' ? capital : key;
    stroke->place = key;
}

static void on_character(GLFWwindow *handle, unsigned character) {
    add_event(window_of(handle), EVENT_TEXT)->character = character;
}

static void on_drop(GLFWwindow *handle, int count, const char **paths) {
    for (int i = 0; i < count; i++) {
        event *drop = add_event(window_of(handle), EVENT_DROP);
        drop->path = drop != &window_of(handle)->present ? strdup(paths[i]) : NULL;
    }
}

static void on_refresh(GLFWwindow *handle) {
    add_event(window_of(handle), EVENT_EXPOSE);
}

static void on_close(GLFWwindow *handle) {
    add_event(window_of(handle), EVENT_CLOSE);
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
    // Unless it is asked, a driver hides a reset.
    glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, GLFW_LOSE_CONTEXT_ON_RESET);
    GLFWwindow *handle = glfwCreateWindow(width, height, "fieldwork", NULL, NULL);
    if (!handle) {
        glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, GLFW_NO_ROBUSTNESS);
        handle = glfwCreateWindow(width, height, "fieldwork", NULL, NULL);
    }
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
    if (!handle) {
        return fail_to_open("a window", error);
    }
    window *shown = calloc(1, sizeof *shown);
    if (!shown) {
        glfwDestroyWindow(handle);
        fail_for_memory(error);
        return NULL;
    }
    shown->handle = handle;
    glfwSetWindowUserPointer(handle, shown);
    glfwGetCursorPos(handle, &shown->present.at[0], &shown->present.at[1]);
    shown->present.at[0] *= pixels_per_unit(handle);
    shown->present.at[1] *= pixels_per_unit(handle);
    glfwSetCursorPosCallback(handle, on_cursor);
    glfwSetCursorEnterCallback(handle, on_enter);
    glfwSetMouseButtonCallback(handle, on_button);
    glfwSetScrollCallback(handle, on_scroll);
    glfwSetKeyCallback(handle, on_key);
    glfwSetCharCallback(handle, on_character);
    glfwSetDropCallback(handle, on_drop);
    glfwSetWindowRefreshCallback(handle, on_refresh);
    glfwSetWindowCloseCallback(handle, on_close);
    glfwMakeContextCurrent(handle);
    glfwSwapInterval(1);
    return shown;
}

void window_destroy(window *shown) {
    if (shown) {
        for (event unused; window_next_event(shown, &unused);) {
        }
        glfwDestroyWindow(shown->handle);
        // Ending GLFW hands the clipboard to the desktop. It also unloads the driver, whose
        // lasting allocations then look like leaks, so otherwise that is left to the system.
        if (has_copied) {
            glfwTerminate();
        }
        free(shown->queue);
        free(shown);
    }
}

fw_gl_function window_load(const char *name) {
    return glfwGetProcAddress(name);
}

void window_set_title(window *shown, const char *title) {
    glfwSetWindowTitle(shown->handle, title);
}

/** The monitor that holds a point of the desktop, or else the first. */
static GLFWmonitor *monitor_at(int x, int y) {
    int count = 0;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; i++) {
        int left, top;
        glfwGetMonitorPos(monitors[i], &left, &top);
        const GLFWvidmode *mode = glfwGetVideoMode(monitors[i]);
        if (mode && x >= left && x < left + mode->width && y >= top && y < top + mode->height) {
            return monitors[i];
        }
    }
    return glfwGetPrimaryMonitor();
}

void window_toggle_full_screen(window *shown) {
    GLFWwindow *handle = shown->handle;
    int *box = shown->windowed;
    if (glfwGetWindowMonitor(handle)) {
        glfwSetWindowMonitor(handle, NULL, box[0], box[1], box[2], box[3], GLFW_DONT_CARE);
        return;
    }
    glfwGetWindowPos(handle, &box[0], &box[1]);
    glfwGetWindowSize(handle, &box[2], &box[3]);
    GLFWmonitor *monitor = monitor_at(box[0] + box[2] / 2, box[1] + box[3] / 2);
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    if (mode) {
        // The picture is to stay in sight while the user edits on another monitor.
        glfwSetWindowAttrib(handle, GLFW_AUTO_ICONIFY, GLFW_FALSE);
        glfwSetWindowMonitor(handle, monitor, 0, 0, mode->width, mode->height, GLFW_DONT_CARE);
    }
}

void window_hide(window *shown) {
    // GLFW does not hide a window that fills the screen.
    if (glfwGetWindowMonitor(shown->handle)) {
        window_toggle_full_screen(shown);
    }
    glfwHideWindow(shown->handle);
}

void window_size(const window *shown, int size[2]) {
    GLFWwindow *handle = shown->handle;
    size[0] = size[1] = 0;
    if (!glfwGetWindowAttrib(handle, GLFW_ICONIFIED) && glfwGetWindowAttrib(handle, GLFW_VISIBLE)) {
        glfwGetFramebufferSize(handle, &size[0], &size[1]);
    }
}

double window_scale(const window *shown) {
    float scale = 1;
    glfwGetWindowContentScale(shown->handle, &scale, NULL);
    return fmin(fmax(scale, 1), 4);
}

void window_wait(window *shown, double seconds) {
    if (shown->taken < shown->count || seconds <= 0) {
        glfwPollEvents();
    } else if (isinf(seconds)) {
        glfwWaitEvents();
    } else {
        glfwWaitEventsTimeout(seconds);
    }
}

void window_wake(void) {
    glfwPostEmptyEvent();
}

bool window_next_event(window *shown, event *next) {
    free(shown->dropped);
    shown->dropped = NULL;
    if (shown->taken == shown->count) {
        shown->taken = shown->count = 0;
        return false;
    }
    *next = shown->queue[shown->taken++];
    shown->dropped = next->path;
    return true;
}

void window_set_clipboard(const char *text) {
    glfwSetClipboardString(NULL, text);
    has_copied = true;
}

const char *window_clipboard(void) {
    return glfwGetClipboardString(NULL);
}

void window_swap(window *shown) {
    glfwSwapBuffers(shown->handle);
}
