#include "render/tile.h"

#include "base/error.h"
#include "render/cover.h"
#include "render/look.h"

#include <math.h>
#include <stdio.h>

/** In finest features. A huge floor would otherwise coarsen the march for what stands on it. */
#define COARSEST_FEATURE 16.0

enum {
    RAY_MISS = 2,       /**< As in shaders/field/field.glsl. */
    QUICK_SAMPLES = 16, /**< As in shaders/render/quick.glsl. */
};

/** As shaders/render/progress.glsl counts them. */
typedef struct pixel_counts {
    uint32_t advanced, stalled, gave_up, cut_short;
} pixel_counts;

/** As shaders/render/journal.glsl numbers them. */
typedef enum attempt {
    FIRST_ATTEMPT,
    LATER_ATTEMPT,
    LAST_ATTEMPT,
} attempt;

typedef enum resumption {
    NEVER_RESUMES,
    RESUMES_FROM_TARGET, /**< It reads a copy of its first target, as `earlier`. */
    RESUMES_FROM_JOURNAL,
} resumption;

typedef struct stage {
    const char *name, *shader, *defines;
    fw_layer targets[FW_MAX_TARGETS];
    int target_count;
    resumption resumes;
    bool fieldless; /**< It calls no field, and so one program serves them all. */
} stage;

double fw_view_feature_size(const fw_view *view) {
    const fw_gpu_field *field = view->gpu_field;
    return fmin(fw_field_feature_size(view->field), COARSEST_FEATURE * field->finest) / field->unit;
}

static fw_texture *layer_texture(const fw_view *view, fw_layer layer, fw_error *error) {
    fw_layers *layers = view->layers;
    if (!layers->textures[layer]) {
        fw_texture_params shape = {
            .width = layers->width, .height = layers->height, .texel = FW_TEXEL_RGBA32F};
        layers->textures[layer] =
            fw_texture_create(view->gpu_field->gpu, &layers->arena, &shape, error);
    }
    return layers->textures[layer];
}

#define VECTOR(v) .value = {(v)[0], (v)[1], (v)[2]}

/** How far the index of refraction is from its nominal one, for a wavelength within a channel's
 *  band, by the two-term Cauchy formula of glTF's dispersion. */
static double spectral_shift(int channel, int sample) {
    static const double bands_nm[3][2] = {{580, 660}, {500, 585}, {420, 500}};
    const double *band = bands_nm[channel];
    double nanometres = band[0] + (band[1] - band[0]) * fmod(0.5 + sample * 0.6180339887, 1);
    return (523655 / (nanometres * nanometres) - 1.5168) / 20;
}

/** What the shaders write for a camera ray that misses, or NULL if that is not always the same. */
static const float *missed(fw_layer layer) {
    static const float zeros[4] = {0};
    static const float marched[4] = {INFINITY, 0, 0, RAY_MISS};
    static const float colours[4] = {[3] = -1};
    static const float accumulated[4] = {0, QUICK_SAMPLES};
    static const float *const by_layer[FW_LAYER_COUNT] = {
        [FW_LAYER_MARCHED] = marched,       [FW_LAYER_NORMALS] = zeros,
        [FW_LAYER_SHADING_NORMALS] = zeros, [FW_LAYER_COLOURS] = colours,
        [FW_LAYER_POSITIONS] = zeros,       [FW_LAYER_ACCUMULATED] = accumulated};
    return by_layer[layer];
}

/** Returns false if all of the tile has to be drawn. */
static bool crop_stage(const fw_view *view, const fw_tile *tile, const stage *step,
                       fw_gpu_crop *crop) {
    fw_region cover = fw_view_cover(view);
    crop->x = FW_MAX(cover.x - tile->x, 0);
    crop->y = FW_MAX(cover.y - tile->y, 0);
    crop->width = FW_MAX(FW_MIN(cover.x + cover.width - tile->x, tile->width) - crop->x, 0);
    crop->height = FW_MAX(FW_MIN(cover.y + cover.height - tile->y, tile->height) - crop->y, 0);
    bool cropped = crop->width < tile->width || crop->height < tile->height;
    for (int i = 0; cropped && i < step->target_count; i++) {
        cropped = (crop->outside[i] = missed(step->targets[i])) != NULL;
    }
    return cropped;
}

static bool draw(const fw_view *view, const fw_tile *tile, const stage *step, attempt resume,
                 fw_error *error) {
    const fw_render_params *params = &view->params;
    const fw_gpu_field *field = view->gpu_field;
    double eye[3];
    for (int axis = 0; axis < 3; axis++) {
        eye[axis] = fw_gpu_field_coordinate(field, axis, params->camera.eye[axis]);
    }
    fw_box bounds = fw_field_subject(view->field);
    double depths[2];
    fw_camera_depth_range(&params->camera, &view->axes, &bounds, depths);
    const fw_camera *camera = &params->camera;
    const fw_lighting *lighting = &view->lighting;
    double pixel_size =
        view->axes.height / params->height / (camera->orthographic ? field->unit : 1);
    fw_texture *const *textures = view->layers->textures;
    fw_quick_room room = fw_look_quick_room(&view->look);
    const fw_binding bindings[] = {
        {"eye", VECTOR(eye)},
        {"forward", VECTOR(view->axes.forward)},
        {"right", VECTOR(view->axes.right)},
        {"up", VECTOR(view->axes.up)},
        {"first_pixel",
         .value = {tile->offset[0] - 0.5 * params->width, tile->offset[1] - 0.5 * params->height}},
        {"pixel_size", .value = {pixel_size}},
        {"lens", .value = {0.5 * camera->aperture / field->unit, view->axes.focus / field->unit}},
        {"sampling", .value = {tile->x, tile->y, tile->sample, params->seed}},
        {"depth_range", .value = {depths[0] / field->unit, depths[1] / field->unit}},
        {"max_steps", .value = {params->max_steps}},
        {"tolerance", .value = {params->tolerance * fw_view_feature_size(view)}},
        {"refraction", .value = {view->look.refraction}},
        {"shadow", .value = {view->look.shadow / field->unit}},
        {"shadow_step", .value = {view->look.shadow_step / field->unit}},
        {"studio_key", VECTOR(room.key.at)},
        {"studio_scales", VECTOR(room.scales)},
        {"transparent", .value = {params->alpha}},
        {"spectrum", .value = {spectral_shift(0, tile->sample), spectral_shift(1, tile->sample),
                               spectral_shift(2, tile->sample)}},
        {"stage", .buffer = lighting->stage, .texel = FW_TEXEL_RGBA32F},
        {"environment", .buffer = lighting->environment, .texel = FW_TEXEL_RGBA32F},
        {"reflectances", .buffer = lighting->reflectance, .texel = FW_TEXEL_RG32F},
        {"Journal", .buffer = view->layers->journal},
        {"journal_shape", .value = {tile->width, (double)tile->width * tile->height,
                                    lighting->journal_rays, resume}},
        {"marched", .texture = textures[FW_LAYER_MARCHED]},
        {"normals", .texture = textures[FW_LAYER_NORMALS]},
        {"shading_normals", .texture = textures[FW_LAYER_SHADING_NORMALS]},
        {"colours", .texture = textures[FW_LAYER_COLOURS]},
        {"accumulated", .texture = textures[FW_LAYER_ACCUMULATED]},
        {"resume", .value = {resume != FIRST_ATTEMPT}},
        {"earlier", .texture = textures[FW_LAYER_SPARE]},
        {"Progress", .buffer = view->layers->progress},
        {0},
    };
    char prelude[512];
    snprintf(prelude, sizeof prelude, "%s%s%s%s", step->defines,
             camera->orthographic ? "#define ORTHOGRAPHIC\n" : "",
             camera->aperture > 0 ? "#define LENS\n" : "",
             field->materials && !step->fieldless ? "#define MATERIALS\n" : "");
    fw_gpu_crop crop;
    // A later attempt keeps the finished pixels, which a crop would clear.
    bool cropped = resume == FIRST_ATTEMPT && crop_stage(view, tile, step, &crop);
    fw_gpu_pass pass = {.shader = step->shader,
                        .prelude = prelude,
                        .bindings = bindings,
                        .width = tile->width,
                        .height = tile->height,
                        .either_stage = true,
                        .crop = cropped ? &crop : NULL};
    for (int i = 0; i < step->target_count; i++) {
        pass.targets[i] = textures[step->targets[i]];
    }
    if (!step->fieldless) {
        pass.appendix = fw_text_string(&field->glsl);
        pass.more_bindings = field->bindings;
        pass.flat_vectors = field->flat_vectors;
    }
    return fw_gpu_run(field->gpu, &pass, error);
}

static bool draw_and_count(const fw_view *view, const fw_tile *tile, const stage *step,
                           attempt resume, pixel_counts *counts, fw_error *error) {
    *counts = (pixel_counts){0};
    fw_buffer *progress = view->layers->progress;
    return fw_buffer_write(progress, 0, sizeof *counts, counts, error) &&
           draw(view, tile, step, resume, error) &&
           fw_buffer_read(progress, 0, sizeof *counts, counts, error);
}

/** Draws a stage as often as it takes to finish every pixel. */
static bool run_stage(fw_view *view, const fw_tile *tile, const stage *step, fw_error *error) {
    for (int i = 0; i < step->target_count; i++) {
        if (!layer_texture(view, step->targets[i], error)) {
            return false;
        }
    }
    uint32_t unfinished = UINT32_MAX;
    for (attempt resume = FIRST_ATTEMPT; unfinished > 0;) {
        fw_texture **textures = view->layers->textures;
        if (resume != FIRST_ATTEMPT && step->resumes == RESUMES_FROM_TARGET &&
            !fw_texture_copy(textures[FW_LAYER_SPARE], textures[step->targets[0]], error)) {
            return false;
        }
        pixel_counts counts;
        if (!draw_and_count(view, tile, step, resume, &counts, error)) {
            return false;
        }
        bool stuck = counts.stalled > 0 && (step->resumes == NEVER_RESUMES ||
                                            (counts.advanced == 0 && counts.stalled == unfinished));
        if (stuck && step->resumes != RESUMES_FROM_JOURNAL) {
            return fw_fail(
                error, FW_ERROR_INPUT,
                "one sample of the field takes more loops than %s allows; lower the "
                "blend or the shadow, shorten the loops of any glsl node, or use a graphics card",
                fw_gpu_describe(view->gpu_field->gpu)->renderer);
        }
        unfinished = counts.advanced + counts.stalled;
        view->extra_passes += resume != FIRST_ATTEMPT;
        view->paths_cut_short += counts.cut_short;
        resume = stuck ? LAST_ATTEMPT : LATER_ATTEMPT;
        view->rays_given_up += counts.gave_up;
    }
    fw_gpu_end_stage(view->gpu_field->gpu, view->params.stats, step->name, &view->stage_start);
    return true;
}

bool fw_tile_march(fw_view *view, const fw_tile *tile, fw_error *error) {
    static const stage march = {"march", "render/march.frag",           "", {FW_LAYER_MARCHED},
                                1,       .resumes = RESUMES_FROM_TARGET};
    static const stage with_normals = {"march",
                                       "render/march.frag",
                                       "#define NORMALS\n",
                                       {FW_LAYER_MARCHED, FW_LAYER_NORMALS},
                                       2,
                                       .resumes = RESUMES_FROM_TARGET};
    static const stage surface = {
        "surface",
        "render/surface.frag",
        "",
        {FW_LAYER_NORMALS, FW_LAYER_SHADING_NORMALS, FW_LAYER_COLOURS, FW_LAYER_POSITIONS},
        .target_count = 4};
    static const stage accumulate = {"accumulate",
                                     "render/accumulate.frag",
                                     "",
                                     {FW_LAYER_ACCUMULATED},
                                     1,
                                     .resumes = RESUMES_FROM_TARGET};
    fw_layers *layers = view->layers;
    if (!layers->progress) {
        layers->progress = fw_buffer_create(view->gpu_field->gpu, &layers->arena,
                                            sizeof(pixel_counts), NULL, error);
    }
    bool quick = view->quick && fw_view_wants(view, FW_PASS_BEAUTY);
    bool accumulates = quick || fw_view_wants(view, FW_PASS_ACCUMULATION);
    bool shades = quick || fw_view_wants(view, FW_PASS_ALBEDO) ||
                  fw_view_wants(view, FW_PASS_POSITION) || fw_view_wants(view, FW_PASS_MATERIAL_ID);
    bool samples = shades || accumulates || fw_view_wants(view, FW_PASS_NORMAL);
    return layers->progress && layer_texture(view, FW_LAYER_SPARE, error) &&
           run_stage(view, tile, samples && !shades ? &with_normals : &march, error) &&
           (!shades || run_stage(view, tile, &surface, error)) &&
           (!accumulates || run_stage(view, tile, &accumulate, error));
}

bool fw_tile_shade(fw_view *view, const fw_tile *tile, fw_error *error) {
    static const stage glass = {"shade", "render/glass.frag", "", {FW_LAYER_BEAUTY},
                                1,       .fieldless = true};
    if (view->quick) {
        return run_stage(view, tile, &glass, error);
    }
    const stage light = {"light",
                         "render/light.frag",
                         view->lighting.defines,
                         {FW_LAYER_BEAUTY, FW_LAYER_SHADOWED, FW_LAYER_UNSHADOWED},
                         view->lighting.filtered ? 3 : 1,
                         .resumes = RESUMES_FROM_JOURNAL};
    fw_layers *layers = view->layers;
    // A card may run a row of fragments past the tile's end.
    size_t bytes = (size_t)(FW_JOURNAL_HEADER + view->lighting.journal_rays + 1) *
                   (size_t)tile->width * (size_t)tile->height * sizeof(float);
    if (!layers->journal) {
        layers->journal =
            fw_buffer_create(view->gpu_field->gpu, &layers->arena, bytes, NULL, error);
    }
    return layers->journal && fw_buffer_reserve(layers->journal, bytes, error) &&
           run_stage(view, tile, &light, error);
}

bool fw_tile_read(const fw_view *view, const fw_tile *tile, fw_layer layer, float (*texels)[4],
                  fw_error *error) {
    fw_texel_block block = {.width = tile->width, .height = tile->height};
    return fw_texture_read(view->layers->textures[layer], &block, texels, error);
}
