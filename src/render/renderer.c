#include "render/renderer.h"

#include "base/error.h"
#include "field/node.h"
#include "fieldwork/material.h"
#include "render/film.h"
#include "render/lighting.h"
#include "render/look.h"
#include "render/shutter.h"

#include <math.h>
#include <stdlib.h>

enum {
    DEFAULT_WIDTH = 1280,
    DEFAULT_HEIGHT = 720,
    DIRECT_SAMPLES = 4,
    BLURRED_SAMPLES = 16,
    PATH_SAMPLES = 64,
    DEFAULT_MAX_STEPS = 20000,
    /** Steps are counted in floats. */
    MOST_STEPS = 1 << 24,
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
    fw_surroundings surroundings;
};

const char *const fw_pass_names[] = {"beauty",       "depth",       "normal",
                                     "accumulation", "steps",       "albedo",
                                     "position",     "material_id", NULL};

int fw_pass_channels(fw_pass pass) {
    return fw_pass_is_colour(pass) || pass == FW_PASS_NORMAL || pass == FW_PASS_POSITION ? 3 : 1;
}

int fw_render_default_samples(const fw_render_params *params) {
    params = params ? params : &(const fw_render_params){0};
    bool blurred = params->camera.aperture > 0 || (params->camera.shutter > 0 && params->motion.at);
    return params->pass != FW_PASS_BEAUTY                       ? 1
           : params->look && params->look->mode == FW_MODE_PATH ? PATH_SAMPLES
           : blurred                                            ? BLURRED_SAMPLES
                                                                : DIRECT_SAMPLES;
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
        fw_surroundings_clear(&renderer->surroundings);
        fw_gpu_field_destroy(renderer->gpu_field);
        fw_field_destroy(renderer->field);
        free(renderer);
    }
}

const fw_field *fw_renderer_field(const fw_renderer *renderer) {
    return renderer->field;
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

static bool check_ranges(const fw_render_params *params, fw_error *error) {
    const fw_region *region = &params->region;
    const fw_param ranges[] = {
        {"width", FW_TYPE_INTEGER, .min = 1, .max = FW_MAX_RENDER_SIDE},
        {"height", FW_TYPE_INTEGER, .min = 1, .max = FW_MAX_RENDER_SIDE},
        {"samples", FW_TYPE_INTEGER, .min = 1, .max = FW_MAX_RENDER_SAMPLES},
        {"max_steps", FW_TYPE_INTEGER, .min = 1, .max = MOST_STEPS},
        {"tolerance", FW_TYPE_NUMBER, .max = 1, .above_min = true},
        {"first_sample", FW_TYPE_INTEGER, .max = MOST_STEPS},
        {"total_samples", FW_TYPE_INTEGER, .max = 2.0 * MOST_STEPS,
         .min = params->total_samples ? (double)params->first_sample + params->samples : 0},
        {"region.x", FW_TYPE_INTEGER, .max = params->width - 1.0},
        {"region.y", FW_TYPE_INTEGER, .max = params->height - 1.0},
        {"region.width", FW_TYPE_INTEGER, .min = 1, .max = (double)params->width - region->x},
        {"region.height", FW_TYPE_INTEGER, .min = 1, .max = (double)params->height - region->y},
        {0},
    };
    const double numbers[] = {params->width,         params->height,    params->samples,
                              params->max_steps,     params->tolerance, params->first_sample,
                              params->total_samples, region->x,         region->y,
                              region->width,         region->height};
    fw_arg given[FW_COUNT_OF(ranges)] = {0};
    for (size_t i = 0; ranges[i].name; i++) {
        given[i] = (fw_arg){ranges[i].name, {FW_TYPE_NUMBER, .number = numbers[i]}};
    }
    fw_value values[FW_COUNT_OF(ranges)];
    return fw_params_resolve(ranges, given, values, error);
}

static bool settle_params(fw_render_params *params, const fw_field *field, fw_error *error) {
    params->width = params->width ? params->width : DEFAULT_WIDTH;
    params->height = params->height ? params->height : DEFAULT_HEIGHT;
    params->samples = params->samples ? params->samples : fw_render_default_samples(params);
    if (params->total_samples == 0 && params->first_sample == 0) {
        params->total_samples = params->samples;
    }
    params->max_steps = params->max_steps ? params->max_steps : DEFAULT_MAX_STEPS;
    params->tolerance = params->tolerance != 0 ? params->tolerance : DEFAULT_TOLERANCE;
    fw_region *region = &params->region;
    if (!region->x && !region->y && !region->width && !region->height) {
        *region = (fw_region){0, 0, params->width, params->height};
    }
    if (!check_ranges(params, error)) {
        return false;
    }
    fw_camera *camera = &params->camera;
    camera->fov_degrees = camera->fov_degrees != 0 ? camera->fov_degrees : FW_DEFAULT_FOV_DEGREES;
    if (is_unset(camera)) {
        fw_camera_fit(camera, field, (double)params->width / params->height);
    }
    return true;
}

static bool settle_view(fw_view *view, fw_error *error) {
    const fw_render_params *params = &view->params;
    fw_look look = params->look ? *params->look : fw_look_default(view->field);
    if (!fw_look_check(&look, error)) {
        return false;
    }
    view->quick = fw_look_is_quick(&look, view->field);
    view->look = fw_look_settle(&look, view->field);
    return fw_camera_orient(&params->camera, &view->axes, error);
}

static double distance(const double a[3], const double b[3]) {
    return hypot(hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
}

/** Moves `origin` to the nearest point of a lattice through the anchor's own. The lattice is so
 *  coarse that most films never leave that point, and so upload their field once. */
static void snap_to_anchor(const fw_render_params *params, const fw_box *bounds, double origin[3]) {
    double step =
        ldexp(1, ilogb(ORIGIN_DRIFT * distance(params->camera.eye, params->camera.target)));
    for (int axis = 0; axis < 3; axis++) {
        double anchor = fmin(fmax(params->anchor[axis], bounds->min[axis]), bounds->max[axis]);
        double snapped = anchor + step * round((origin[axis] - anchor) / step);
        origin[axis] = isfinite(snapped) ? snapped : origin[axis];
    }
}

/** The origin is the point of the bounds nearest to the eye. Everything in view is then no further
 *  from it than from the eye, so rounding is the same small part of a pixel everywhere. */
static bool upload_field(fw_renderer *renderer, const fw_view *view, fw_error *error) {
    const fw_render_params *params = &view->params;
    const fw_camera *camera = &params->camera;
    bool beauty = fw_view_wants(view, FW_PASS_BEAUTY);
    bool accumulates = fw_view_wants(view, FW_PASS_ACCUMULATION) ||
                       (beauty && fw_look_accumulates(&view->look, view->field));
    bool coloured =
        beauty || fw_view_wants(view, FW_PASS_ALBEDO) || fw_view_wants(view, FW_PASS_MATERIAL_ID);
    fw_gpu_field_params wanted = {
        .band = accumulates ? view->look.shadow : 0,
        .evaluator = params->evaluator,
        .rendered = true,
        .outermost = true,
        .bare_is_clear = view->look.material == FW_MATERIAL_CLEAR,
        .opaque = view->look.material != FW_MATERIAL_GLASS &&
                  view->look.material != FW_MATERIAL_CLEAR &&
                  !(fw_field_material_uses(view->field) & (FW_USES_TRANSMISSION | FW_USES_QUICK)),
        .materials = coloured && (fw_field_material_uses(view->field) & FW_USES_MATERIAL)};
    fw_box bounds = fw_field_bounds(renderer->field);
    for (int axis = 0; axis < 3; axis++) {
        wanted.origin[axis] = fmin(fmax(camera->eye[axis], bounds.min[axis]), bounds.max[axis]);
    }
    double away = distance(camera->eye, wanted.origin);
    if (away > FURTHEST_EYE * fw_field_feature_size(renderer->field)) {
        return fw_fail(error, FW_ERROR_USAGE, "the camera is %g from the field; move it nearer",
                       away);
    }
    double drift = ORIGIN_DRIFT * distance(camera->eye, camera->target);
    if (params->anchor) {
        snap_to_anchor(params, &bounds, wanted.origin);
        drift = 0;
    }
    const fw_gpu_field *kept = renderer->gpu_field;
    if (kept && kept->band == wanted.band && kept->materials == wanted.materials &&
        kept->opaque == wanted.opaque && kept->bare_is_clear == wanted.bare_is_clear &&
        renderer->evaluator == wanted.evaluator && distance(kept->origin, wanted.origin) <= drift) {
        return true;
    }
    fw_gpu_field_destroy(renderer->gpu_field);
    renderer->evaluator = wanted.evaluator;
    renderer->gpu_field = fw_gpu_field_create(renderer->gpu, renderer->field, &wanted, error);
    return renderer->gpu_field != NULL;
}

static bool is_empty(const fw_field *field) {
    fw_box bounds = fw_field_bounds(field);
    return field->node->role != FW_NODE_LEAF &&
           (bounds.min[0] >= bounds.max[0] || bounds.min[1] >= bounds.max[1] ||
            bounds.min[2] >= bounds.max[2]);
}

/** One picture, which may take several moments. */
typedef struct picture {
    fw_renderer *renderer;
    unsigned wanted;
    size_t rays_given_up, paths_cut_short, extra_passes;
} picture;

static bool expose_moment(void *user, fw_field *field, const fw_render_params *params,
                          fw_image *images[FW_PASS_COUNT], fw_error *error) {
    picture *whole = user;
    fw_renderer *renderer = whole->renderer;
    fw_renderer_set_field(renderer, field);
    fw_view view = {.params = *params,
                    .wanted = whole->wanted,
                    .field = field,
                    .layers = &renderer->layers,
                    .stage_start = fw_seconds_now()};
    if (!settle_view(&view, error) || !upload_field(renderer, &view, error)) {
        return false;
    }
    view.gpu_field = renderer->gpu_field;
    fw_arena arena = {0};
    bool done = !fw_view_wants(&view, FW_PASS_BEAUTY) || view.quick ||
                fw_lighting_prepare(&view, &renderer->surroundings, &arena, error);
    fw_gpu_end_stage(renderer->gpu, params->stats, "build", &view.stage_start);
    done = done && fw_film_expose(&view, images, error);
    fw_arena_clear(&arena);
    whole->rays_given_up += view.rays_given_up;
    whole->paths_cut_short += view.paths_cut_short;
    whole->extra_passes += view.extra_passes;
    return done;
}

static void report(const picture *whole, const fw_render_params *params) {
    fw_stats_add_count(params->stats, "rays_out_of_steps", (double)whole->rays_given_up);
    fw_stats_add_count(params->stats, "extra_passes", (double)whole->extra_passes);
    if (is_empty(whole->renderer->field)) {
        fw_note(&params->notes,
                "the field is empty, since the parts of an intersection do not meet");
    }
    if (whole->paths_cut_short > 0) {
        fw_stats_add_count(params->stats, "paths_cut_short", (double)whole->paths_cut_short);
        fw_note(&params->notes,
                "%zu paths of light took more loops than %s allows, and ended early; lower "
                "bounces, or use a graphics card",
                whole->paths_cut_short, fw_gpu_describe(whole->renderer->gpu)->renderer);
    }
    if (whole->rays_given_up > 0) {
        fw_note(&params->notes,
                "%zu rays ran out of their %d steps, and show as misses; raise --max-steps",
                whole->rays_given_up, params->max_steps);
    }
}

static bool list_passes(const fw_pass *passes, size_t count, unsigned *wanted, fw_error *error) {
    for (size_t i = 0; i < count; i++) {
        if ((unsigned)passes[i] >= FW_PASS_COUNT || *wanted >> passes[i] & 1) {
            return fw_fail(error, FW_ERROR_USAGE,
                           "pass %d is unknown, or is asked for twice; give each fw_pass once",
                           (int)passes[i]);
        }
        *wanted |= 1U << passes[i];
    }
    return count > 0 || fw_fail(error, FW_ERROR_USAGE, "no pass is asked for; give one");
}

bool fw_renderer_render_passes(fw_renderer *renderer, const fw_render_params *params,
                               const fw_pass *passes, size_t count, fw_image **images,
                               fw_error *error) {
    for (size_t i = 0; i < count; i++) {
        images[i] = NULL;
    }
    picture whole = {.renderer = renderer};
    if (!list_passes(passes, count, &whole.wanted, error)) {
        return false;
    }
    fw_render_params settled = params ? *params : (fw_render_params){0};
    settled.pass = whole.wanted >> FW_PASS_BEAUTY & 1 ? FW_PASS_BEAUTY : passes[0];
    fw_image *by_pass[FW_PASS_COUNT] = {0};
    fw_field *field = fw_field_retain(renderer->field);
    bool done = settle_params(&settled, field, error) &&
                fw_shutter_expose(field, &settled, expose_moment, &whole, by_pass, error);
    fw_renderer_set_field(renderer, field);
    fw_field_destroy(field);
    for (size_t i = 0; i < count; i++) {
        if (done) {
            images[i] = by_pass[passes[i]];
        } else {
            fw_image_destroy(by_pass[passes[i]]);
        }
    }
    if (done) {
        report(&whole, &settled);
    }
    return done;
}

fw_image *fw_renderer_render(fw_renderer *renderer, const fw_render_params *params,
                             fw_error *error) {
    fw_image *image = NULL;
    fw_pass pass = params ? params->pass : FW_PASS_BEAUTY;
    return fw_renderer_render_passes(renderer, params, &pass, 1, &image, error) ? image : NULL;
}
