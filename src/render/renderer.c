#include "base/error.h"
#include "field/node.h"
#include "render/film.h"

#include <math.h>
#include <stdlib.h>

enum {
    DEFAULT_WIDTH = 1280,
    DEFAULT_HEIGHT = 720,
    DEFAULT_BEAUTY_SAMPLES = 4,
    DEFAULT_MAX_STEPS = 20000,
    /** Steps are counted in floats. */
    MOST_STEPS = 1 << 24,
    /** Small enough that no draw keeps a card for long, and that memory does not follow the size.
     */
    TILE_WIDTH = 1024,
    TILE_HEIGHT = 512,
};

#define DEFAULT_TOLERANCE 1e-4
/** The field is uploaded again when the eye has gone this many times further from its origin than
 *  from the target. Floats then still resolve a hundredth of a pixel. */
#define ORIGIN_DRIFT 64.0
/** In feature sizes. Lengths in field space are squared in floats. */
#define FURTHEST_EYE 1e17

struct fw_renderer {
    fw_gpu *gpu;
    fw_field *field;
    fw_gpu_field *gpu_field;
    fw_evaluator evaluator; /**< That it was made with. */
    fw_layers layers;
};

int fw_pass_channels(fw_pass pass) {
    return pass == FW_PASS_BEAUTY || pass == FW_PASS_NORMAL ? 3 : 1;
}

fw_renderer *fw_renderer_create(fw_gpu *gpu, fw_field *field, fw_error *error) {
    fw_renderer *renderer = fw_alloc(1, sizeof *renderer, error);
    if (renderer) {
        *renderer = (fw_renderer){.gpu = gpu, .field = fw_field_retain(field)};
    }
    return renderer;
}

void fw_renderer_destroy(fw_renderer *renderer) {
    if (renderer) {
        fw_arena_clear(&renderer->layers.arena);
        fw_gpu_field_destroy(renderer->gpu_field);
        fw_field_destroy(renderer->field);
        free(renderer);
    }
}

void fw_renderer_set_field(fw_renderer *renderer, fw_field *field) {
    if (field != renderer->field) {
        fw_gpu_field_destroy(renderer->gpu_field);
        renderer->gpu_field = NULL;
        fw_field_destroy(renderer->field);
        renderer->field = fw_field_retain(field);
    }
}

static bool is_unset(const fw_camera *camera) {
    for (int axis = 0; axis < 3; axis++) {
        if (camera->eye[axis] != 0 || camera->target[axis] != 0) {
            return false;
        }
    }
    return true;
}

static bool check_ranges(const fw_view *view, fw_error *error) {
    static const fw_param ranges[] = {
        {"width", FW_TYPE_INTEGER, .min = 1, .max = FW_MAX_RENDER_SIDE},
        {"height", FW_TYPE_INTEGER, .min = 1, .max = FW_MAX_RENDER_SIDE},
        {"samples", FW_TYPE_INTEGER, .min = 1, .max = FW_MAX_RENDER_SAMPLES},
        {"pass", FW_TYPE_INTEGER, .max = FW_PASS_STEPS},
        {"max_steps", FW_TYPE_INTEGER, .min = 1, .max = MOST_STEPS},
        {"tolerance", FW_TYPE_NUMBER, .max = 1, .above_min = true},
        {0},
    };
    const fw_render_params *params = &view->params;
    const fw_arg given[] = {
        {"width", {FW_TYPE_NUMBER, .number = params->width}},
        {"height", {FW_TYPE_NUMBER, .number = params->height}},
        {"samples", {FW_TYPE_NUMBER, .number = params->samples}},
        {"pass", {FW_TYPE_NUMBER, .number = params->pass}},
        {"max_steps", {FW_TYPE_NUMBER, .number = params->max_steps}},
        {"tolerance", {FW_TYPE_NUMBER, .number = params->tolerance}},
        {0},
    };
    const fw_arg look[] = {
        {"refraction", {FW_TYPE_NUMBER, .number = view->look.refraction}},
        {"shadow", {FW_TYPE_NUMBER, .number = view->look.shadow}},
        {"shadow_step", {FW_TYPE_NUMBER, .number = view->look.shadow_step}},
        {0},
    };
    fw_value values[FW_MAX_PARAMS];
    return fw_params_resolve(ranges, given, values, error) &&
           fw_params_resolve(fw_look_params(), look, values, error);
}

static bool settle_view(fw_view *view, fw_error *error) {
    fw_render_params *params = &view->params;
    params->width = params->width ? params->width : DEFAULT_WIDTH;
    params->height = params->height ? params->height : DEFAULT_HEIGHT;
    if (params->samples == 0) {
        params->samples = params->pass == FW_PASS_BEAUTY ? DEFAULT_BEAUTY_SAMPLES : 1;
    }
    params->max_steps = params->max_steps ? params->max_steps : DEFAULT_MAX_STEPS;
    params->tolerance = params->tolerance != 0 ? params->tolerance : DEFAULT_TOLERANCE;
    view->look = params->look ? *params->look : fw_look_default(view->field);
    if (!check_ranges(view, error)) {
        return false;
    }
    fw_camera *camera = &params->camera;
    camera->fov_degrees = camera->fov_degrees != 0 ? camera->fov_degrees : FW_DEFAULT_FOV_DEGREES;
    if (is_unset(camera)) {
        *camera = fw_camera_frame(view->field, (double)params->width / params->height,
                                  camera->fov_degrees);
    }
    return fw_camera_orient(camera, &view->axes, error);
}

static double distance(const double a[3], const double b[3]) {
    return hypot(hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
}

/** The origin is the point of the bounds nearest to the eye. Everything in view is then no further
 *  from it than from the eye, so rounding is the same small part of a pixel everywhere. */
static bool upload_field(fw_renderer *renderer, const fw_view *view, fw_error *error) {
    const fw_render_params *params = &view->params;
    const fw_camera *camera = &params->camera;
    bool accumulates = params->pass == FW_PASS_ACCUMULATION ||
                       (params->pass == FW_PASS_BEAUTY && view->look.material == FW_MATERIAL_GLASS);
    fw_gpu_field_params wanted = {.band = accumulates ? view->look.shadow : 0,
                                  .evaluator = params->evaluator};
    fw_box bounds = fw_field_bounds(renderer->field);
    for (int axis = 0; axis < 3; axis++) {
        wanted.origin[axis] = fmin(fmax(camera->eye[axis], bounds.min[axis]), bounds.max[axis]);
    }
    double away = distance(camera->eye, wanted.origin);
    if (away > FURTHEST_EYE * fw_field_feature_size(renderer->field)) {
        return fw_fail(error, FW_ERROR_USAGE, "the camera is %g from the field; move it nearer",
                       away);
    }
    const fw_gpu_field *kept = renderer->gpu_field;
    if (kept && kept->band == wanted.band && renderer->evaluator == wanted.evaluator &&
        distance(kept->origin, wanted.origin) <=
            ORIGIN_DRIFT * distance(camera->eye, camera->target)) {
        return true;
    }
    fw_gpu_field_destroy(renderer->gpu_field);
    renderer->evaluator = wanted.evaluator;
    renderer->gpu_field = fw_gpu_field_create(renderer->gpu, renderer->field, &wanted, error);
    return renderer->gpu_field != NULL;
}

static void fit_layers(fw_layers *layers, const fw_render_params *params) {
    int width = FW_MAX(FW_MIN(params->width, TILE_WIDTH), layers->width);
    int height = FW_MAX(FW_MIN(params->height, TILE_HEIGHT), layers->height);
    if (width > layers->width || height > layers->height) {
        fw_arena_clear(&layers->arena);
        *layers = (fw_layers){.width = width, .height = height};
    }
}

static bool is_empty(const fw_field *field) {
    fw_box bounds = fw_field_bounds(field);
    return field->node->role != FW_NODE_LEAF &&
           (bounds.min[0] >= bounds.max[0] || bounds.min[1] >= bounds.max[1] ||
            bounds.min[2] >= bounds.max[2]);
}

fw_image *fw_renderer_render(fw_renderer *renderer, const fw_render_params *params,
                             fw_error *error) {
    fw_view view = {.params = params ? *params : (fw_render_params){0},
                    .field = renderer->field,
                    .layers = &renderer->layers,
                    .stage_start = fw_seconds_now()};
    params = &view.params;
    if (!settle_view(&view, error) || !upload_field(renderer, &view, error)) {
        return NULL;
    }
    view.gpu_field = renderer->gpu_field;
    fw_gpu_end_stage(renderer->gpu, params->stats, "build", &view.stage_start);
    fit_layers(&renderer->layers, params);
    fw_image *image =
        fw_image_create(params->width, params->height, fw_pass_channels(params->pass), error);
    if (!image || !fw_film_expose(&view, image, error)) {
        fw_image_destroy(image);
        return NULL;
    }
    fw_stats_add_count(params->stats, "rays_out_of_steps", (double)view.rays_given_up);
    fw_stats_add_count(params->stats, "extra_passes", (double)view.extra_passes);
    if (is_empty(renderer->field)) {
        fw_note(&params->notes,
                "the field is empty, since the parts of an intersection do not meet");
    }
    if (view.rays_given_up > 0) {
        fw_note(&params->notes,
                "%zu rays ran out of their %d steps, and show as misses; raise --max-steps",
                view.rays_given_up, params->max_steps);
    }
    return image;
}
