/** A window with an OpenGL context, and what the user does in it. */
#ifndef FW_APP_WINDOW_H
#define FW_APP_WINDOW_H

#include "fieldwork/gpu.h"

typedef struct window window;

enum {
    MAX_TYPED = 15
};

/** All that happened since the last wait. Drags are right and down, in heights of the window. */
typedef struct window_events {
    double turn[2], pan[2], notches;
    char typed[MAX_TYPED + 1]; /**< Letters, in lower case, digits and spaces. */
    bool exposed;              /**< The picture has to be drawn again. */
    bool closed;
    bool dragging;     /**< A button is still down. */
    int width, height; /**< Of the framebuffer, in pixels. Zero while it is minimised. */
} window_events;

/** Opens the window, and makes its context current. The size is multiplied by the screen's scale.
 */
window *window_create(int width, int height, fw_error *error);
void window_destroy(window *shown);

/** The loader for fw_gpu_params. */
fw_gl_function window_load(const char *name);

void window_set_title(window *shown, const char *title);

/** Sleeps until something happens or `seconds` have passed, which may be zero or infinite. */
window_events window_wait(window *shown, double seconds);

/** Shows what has been drawn. */
void window_swap(window *shown);

#endif
