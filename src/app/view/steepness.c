/** Marks the surface where the field is steeper than it declares, which is where holes start. */
#include "app/shortage.h"
#include "app/view/gizmo.h"
#include "app/view/orbit.h"
#include "app/view/shades.h"
#include "app/view/tools.h"
#include "app/view/ui.h"

#include <math.h>
#include <stdlib.h>

typedef struct survey {
    layer paint;
    double steepest;
} survey;

typedef struct verdict {
    unsigned pictures;
    double steepest;
} verdict;

static void place_readings(const fw_render_params *params, const fw_image *depths, int columns,
                           int count, fw_reading *readings) {
    int stride = layer_stride(params);
    for (int i = 0; i < count; i++) {
        int x = i % columns * stride;
        int y = i / columns * stride;
        double origin[3], direction[3];
        camera_ray(&params->camera, (const int[]){params->width, params->height},
                   (const double[]){x + 0.5, y + 0.5}, origin, direction);
        for (int axis = 0; axis < 3; axis++) {
            readings[i].position[axis] =
                origin[axis] + depths->pixels[y * params->width + x] * direction[axis];
        }
    }
}

static bool make_layer(const tool_work *work, const fw_render_params *params, picture *blank,
                       fw_error *error) {
    survey *found = work->kept;
    int stride = layer_stride(params);
    int columns = (params->width + stride - 1) / stride;
    int count = columns * ((params->height + stride - 1) / stride);
    fw_reading *readings = calloc((size_t)count, sizeof *readings);
    if (!readings) {
        return fail_for_memory(error);
    }
    fw_gauge *gauge = stage_gauge(work->set, error);
    fw_image *depths = gauge ? stage_pass(work->set, params, FW_PASS_DEPTH, error) : NULL;
    if (depths) {
        place_readings(params, depths, columns, count, readings);
    }
    bool read = depths && fw_gauge_read(gauge, readings, (size_t)count, &params->progress, error);
    found->steepest = 0;
    for (int i = 0; read && i < blank->width * blank->height; i++) {
        int x = i % blank->width;
        int y = i / blank->width;
        double slope = readings[y / stride * columns + x / stride].slope;
        found->steepest = fmax(found->steepest, slope);
        if (slope > TOO_STEEP && isfinite(depths->pixels[i])) {
            shade_store(WARNING_SHADE, blank->pixels[i]);
            blank->pixels[i][3] = (uint8_t)fmin(110 * slope, 220);
        }
    }
    fw_image_destroy(depths);
    free(readings);
    return read;
}

static bool paint(const tool_work *work, const fw_render_params *params, picture *drawn,
                  fw_error *error) {
    return !*(const bool *)work->wish || layer_paint(work, params, make_layer, drawn, error);
}

static bool fetch(stage *set, void *data, fw_error *error) {
    (void)error;
    *(double *)data = ((const survey *)stage_kept(set, &steepness_tool))->steepest;
    return true;
}

static void take(viewer *view, void *data, const fw_error *failure) {
    (void)failure;
    verdict *known = viewer_state(view, &steepness_tool);
    known->steepest = *(const double *)data;
    viewer_trace(view, "steepest %.2f", known->steepest);
}

static void toggle(viewer *view) {
    viewer_redraw(view);
    *(bool *)viewer_wish(view, &steepness_tool) ^= true;
    *(verdict *)viewer_state(view, &steepness_tool) = (verdict){.pictures = view->pictures};
}

static void panel(viewer *view, void *state) {
    (void)state;
    bool on = *(const bool *)viewer_wish(view, &steepness_tool);
    if (ui_switch(&(ui_row){"too steep", .help = "Magenta where the gradient is steeper than the "
                                                 "field declares, so rays may overshoot (G)."},
                  &on)) {
        toggle(view);
    }
}

static void overlay(viewer *view, void *state) {
    static const task_kind kind = {fetch, take, .replaceable = true};
    verdict *known = state;
    if (!*(const bool *)viewer_wish(view, &steepness_tool)) {
        return;
    }
    if (known->pictures != view->pictures) {
        known->pictures = view->pictures;
        viewer_post(view, &kind, &known->steepest, sizeof known->steepest);
    }
    char text[96] = "No surface in view is steeper than declared";
    if (known->steepest > TOO_STEEP) {
        snprintf(text, sizeof text, "Up to %.2f times as steep as declared", known->steepest);
    }
    if (known->steepest > 0) {
        ui_draw_label((const double[]){ui_points(10), view->size[1] - ui_points(64)},
                      (const double[]){0, 1}, known->steepest > TOO_STEEP ? 0xff90ffff : GIZMO_TEXT,
                      text);
    }
}

static bool on_event(viewer *view, void *state, const event *input) {
    (void)state;
    if (is_plain_key(input, 'G')) {
        toggle(view);
    }
    return is_plain_key(input, 'G');
}

const tool steepness_tool = {
    .name = "See the field",
    .keys = (const key_help[]){{"G", "Where the gradient is steeper than declared"}, {0}},
    .state_size = sizeof(verdict),
    .kept_size = sizeof(survey),
    .suits = shows_field,
    .panel = panel,
    .overlay = overlay,
    .event = on_event,
    .paint = paint,
    .release_kept = layer_release,
};
