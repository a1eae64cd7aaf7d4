/** A plane through the field, painted with the distance. */
#include "app/shortage.h"
#include "app/view/gizmo.h"
#include "app/view/orbit.h"
#include "app/view/shades.h"
#include "app/view/tools.h"
#include "app/view/ui.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/** In longest sides of the subject. */
#define MARGIN 0.2
#define KEY_STEP 0.02
#define LEAST_CONTOURS_IN_VIEW 20
/** The opacity of the slice where a surface is in front of it. */
#define BEHIND_SURFACE 216

enum {
    ACROSS_VIEW = 3
};

typedef struct plane {
    bool on;
    int facing;
    double normal[3]; /**< Zero until it has first been on. */
    double level;     /**< The dot product of its points with the normal. */
    double spacing;   /**< Of the contours. Zero follows the zoom. */
    fw_box subject;
} plane;

typedef struct slicing {
    double grip; /**< From the pointer to the plane, along the normal, during a drag. */
} slicing;

static double longest_side(const plane *cut) {
    const fw_box *box = &cut->subject;
    return fmax(fmax(box->max[0] - box->min[0], box->max[1] - box->min[1]),
                box->max[2] - box->min[2]);
}

/** The subject's centre, moved onto the plane. Returns its level before that. */
static double find_middle(const plane *cut, double middle[3]) {
    for (int axis = 0; axis < 3; axis++) {
        middle[axis] = 0.5 * (cut->subject.min[axis] + cut->subject.max[axis]);
    }
    double level = dot3(middle, cut->normal);
    for (int axis = 0; axis < 3; axis++) {
        middle[axis] += (cut->level - level) * cut->normal[axis];
    }
    return level;
}

static ui_range range_of(const plane *cut) {
    double middle[3];
    double reach = 0;
    for (int axis = 0; axis < 3; axis++) {
        double half = 0.5 * (cut->subject.max[axis] - cut->subject.min[axis]);
        reach += fabs(cut->normal[axis]) * (half + 0.9 * MARGIN * longest_side(cut));
    }
    double level = find_middle(cut, middle);
    return (ui_range){level - reach, level + reach, .format = "%.6g"};
}

/** How far the ray goes to the plane, within so many margins of the subject; or else NaN. */
static double meet(const plane *cut, const double origin[3], const double direction[3],
                   double margins, double point[3]) {
    double along = (cut->level - dot3(origin, cut->normal)) / dot3(direction, cut->normal);
    double margin = margins * MARGIN * longest_side(cut);
    bool within = along > 0;
    for (int axis = 0; axis < 3; axis++) {
        point[axis] = origin[axis] + along * direction[axis];
        within &= point[axis] >= cut->subject.min[axis] - margin &&
                  point[axis] <= cut->subject.max[axis] + margin;
    }
    return within ? along : NAN;
}

bool slice_meets(const wish *wanted, const double origin[3], const double direction[3],
                 double point[3]) {
    const plane *cut = (const void *)wanted->tools[tool_index(&slice_tool)];
    return cut->on && !isnan(meet(cut, origin, direction, 1, point));
}

static double spacing_of(const plane *cut, const fw_camera *camera) {
    return cut->spacing > 0 ? cut->spacing
                            : round_spacing(camera_span(camera, camera_distance(camera)) /
                                            LEAST_CONTOURS_IN_VIEW);
}

/* On the worker */

/** The field at every `stride`th pixel. */
typedef struct lattice {
    int stride, columns, rows;
    fw_reading *readings;
} lattice;

static double meet_pixel(const plane *cut, const fw_render_params *params, int x, int y,
                         double margins, double point[3]) {
    double origin[3], direction[3];
    camera_ray(&params->camera, (const int[]){params->width, params->height},
               (const double[]){x + 0.5, y + 0.5}, origin, direction);
    return meet(cut, origin, direction, margins, point);
}

static bool read_lattice(const tool_work *work, const fw_render_params *params, lattice *grid,
                         fw_error *error) {
    int stride = layer_stride(params);
    *grid = (lattice){stride, params->width / stride + 2, .rows = params->height / stride + 2};
    size_t count = (size_t)grid->columns * (size_t)grid->rows;
    grid->readings = calloc(count, sizeof *grid->readings);
    if (!grid->readings) {
        return fail_for_memory(error);
    }
    for (int i = 0; i < grid->columns * grid->rows; i++) {
        double *point = grid->readings[i].position;
        // A wider margin gives the pixels at the rim all four of their neighbours.
        if (isnan(meet_pixel(work->wish, params, i % grid->columns * stride,
                             i / grid->columns * stride, 1.5, point))) {
            point[0] = NAN;
        }
    }
    fw_gauge *gauge = stage_gauge(work->set, error);
    return gauge && fw_gauge_read(gauge, grid->readings, count, &params->progress, error);
}

/** Zero if the lattice does not reach. */
static uint32_t shade_pixel(const lattice *grid, int x, int y, double spacing) {
    const fw_reading *top = &grid->readings[y / grid->stride * grid->columns + x / grid->stride];
    const fw_reading *bottom = top + grid->columns;
    if (isnan(top[0].position[0] + top[1].position[0] + bottom[0].position[0] +
              bottom[1].position[0])) {
        return 0;
    }
    double right = (double)(x % grid->stride) / grid->stride;
    double down = (double)(y % grid->stride) / grid->stride;
    double across[2] = {top[1].distance - top[0].distance, bottom[1].distance - bottom[0].distance};
    double above = top[0].distance + right * across[0];
    double fall = bottom[0].distance + right * across[1] - above;
    double run = across[0] + down * (across[1] - across[0]);
    uint32_t shade = shade_of_distance(above + down * fall,
                                       sqrt(run * run + fall * fall) / grid->stride, spacing);
    return top->slope > TOO_STEEP ? shade_mix(shade, WARNING_SHADE, (x + y) % 8 < 4 ? 0.8 : 0.3)
                                  : shade;
}

static bool make_layer(const tool_work *work, const fw_render_params *params, picture *blank,
                       fw_error *error) {
    lattice grid;
    fw_image *depths = read_lattice(work, params, &grid, error)
                           ? stage_pass(work->set, params, FW_PASS_DEPTH, error)
                           : NULL;
    double spacing = spacing_of(work->wish, &params->camera);
    for (int i = 0; depths && i < blank->width * blank->height; i++) {
        double point[3];
        int x = i % blank->width;
        int y = i / blank->width;
        uint32_t shade = shade_pixel(&grid, x, y, spacing);
        double along = shade ? meet_pixel(work->wish, params, x, y, 1, point) : NAN;
        if (!isnan(along)) {
            shade_store(shade, blank->pixels[i]);
            blank->pixels[i][3] = depths->pixels[i] < along ? BEHIND_SURFACE : 255;
        }
    }
    bool made = depths != NULL;
    fw_image_destroy(depths);
    free(grid.readings);
    return made;
}

static bool paint(const tool_work *work, const fw_render_params *params, picture *drawn,
                  fw_error *error) {
    return !((const plane *)work->wish)->on || layer_paint(work, params, make_layer, drawn, error);
}

/* On the interface's thread */

static void face(viewer *view, int facing) {
    plane *cut = viewer_wish(view, &slice_tool);
    viewer_redraw(view);
    const camera_axes axes = camera_orient(&view->shown->about.camera);
    for (int axis = 0; axis < 3; axis++) {
        cut->normal[axis] = facing == ACROSS_VIEW ? -axes.forward[axis] : axis == facing;
    }
    double middle[3];
    cut->facing = facing;
    cut->subject = view->listed->subject;
    cut->level = find_middle(cut, middle);
}

static void toggle(viewer *view) {
    plane *cut = viewer_wish(view, &slice_tool);
    viewer_redraw(view);
    cut->on = !cut->on;
    if (dot3(cut->normal, cut->normal) == 0) {
        const camera_axes axes = camera_orient(&view->shown->about.camera);
        int nearest = 2;
        for (int axis = 0; axis < 2; axis++) {
            nearest = fabs(axes.forward[axis]) > fabs(axes.forward[nearest]) ? axis : nearest;
        }
        face(view, nearest);
    }
}

static void move_to(viewer *view, double level) {
    plane *cut = viewer_wish(view, &slice_tool);
    const ui_range range = range_of(cut);
    viewer_redraw(view);
    cut->level = fmin(fmax(level, range.min), range.max);
}

static void panel(viewer *view, void *state) {
    (void)state;
    plane *cut = viewer_wish(view, &slice_tool);
    plane next = *cut;
    if (ui_switch(&(ui_row){"slice", .help = "Orange is outside, and blue inside (K)."},
                  &next.on)) {
        toggle(view);
        return;
    }
    if (!cut->on) {
        return;
    }
    if (ui_choice(&(ui_row){"facing", .help = "The plane's normal."}, &next.facing,
                  (const char *const[]){"x", "y", "z", "the eye", NULL})) {
        face(view, next.facing);
    }
    const ui_range range = range_of(cut);
    if (ui_numbers(&(ui_row){"at", .help = "Or drag its knob, or press [ and ]."}, &next.level, 1,
                   &range)) {
        move_to(view, next.level);
    }
    bool reset = false;
    next.spacing = spacing_of(cut, &view->shown->about.camera);
    if (ui_numbers(&(ui_row){"contours", "Metres between lines. Default: it follows the zoom.",
                             cut->spacing > 0 ? &reset : NULL},
                   &next.spacing, 1, &(ui_range){1e-9, 1e9, .speed = 0.01 * next.spacing}) ||
        reset) {
        viewer_redraw(view);
        cut->spacing = reset ? 0 : next.spacing;
    }
}

static void overlay(viewer *view, void *state) {
    (void)state;
    plane *cut = viewer_wish(view, &slice_tool);
    if (!cut->on) {
        return;
    }
    const fw_box *subject = &view->listed->subject;
    bool same = true;
    for (int axis = 0; axis < 3; axis++) {
        same &= subject->min[axis] == cut->subject.min[axis] &&
                subject->max[axis] == cut->subject.max[axis];
    }
    if (!same && view->listed->has_field) {
        cut->subject = *subject;
        move_to(view, cut->level);
    }
    double middle[3];
    find_middle(cut, middle);
    gizmo_handle(view, middle, cut->normal,
                 cut->facing < 3 ? gizmo_axis_shades[cut->facing] : GIZMO_SELECTED);
}

static bool on_event(viewer *view, void *state, const event *input) {
    slicing *hand = state;
    const plane *cut = viewer_wish(view, &slice_tool);
    double middle[3];
    find_middle(cut, middle);
    bool back = is_plain_key(input, KEY_LEFT_BRACKET);
    if (is_plain_key(input, 'K')) {
        toggle(view);
    } else if (cut->on && (back || is_plain_key(input, KEY_RIGHT_BRACKET))) {
        double step = KEY_STEP * longest_side(cut) * (input->shift ? 0.1 : 1);
        move_to(view, cut->level + (back ? -step : step));
    } else if (cut->on && input->type == EVENT_PRESS && input->button == BUTTON_LEFT &&
               gizmo_handle_is_pointed_at(view, middle, cut->normal)) {
        hand->grip = gizmo_pointer_along(view, middle, cut->normal);
    } else if (input->type == EVENT_MOVE && view->drag.owner == DRAG_TOOL) {
        move_to(view, cut->level + gizmo_pointer_along(view, middle, cut->normal) - hand->grip);
    } else {
        return false;
    }
    return true;
}

const tool slice_tool = {
    .name = "See the field",
    .keys = (const key_help[]){{"K, [ and ]", "Slice the field; move the slice"}, {0}},
    .state_size = sizeof(slicing),
    .kept_size = sizeof(layer),
    .suits = shows_field,
    .panel = panel,
    .overlay = overlay,
    .event = on_event,
    .paint = paint,
    .release_kept = layer_release,
};
