#include "render/sums.h"

#include "render/gpu_sums.h"
#include "render/highlights.h"
#include "render/shadow_filter.h"

enum {
    /** As in shaders/field/field.glsl. */
    RAY_HIT = 1
};

typedef float texel[4];

fw_layer fw_layer_of_pass(fw_pass pass) {
    static const fw_layer layer_of[FW_PASS_COUNT] = {
        [FW_PASS_BEAUTY] = FW_LAYER_BEAUTY,      [FW_PASS_DEPTH] = FW_LAYER_MARCHED,
        [FW_PASS_NORMAL] = FW_LAYER_NORMALS,     [FW_PASS_ACCUMULATION] = FW_LAYER_ACCUMULATED,
        [FW_PASS_STEPS] = FW_LAYER_MARCHED,      [FW_PASS_ALBEDO] = FW_LAYER_COLOURS,
        [FW_PASS_POSITION] = FW_LAYER_POSITIONS, [FW_PASS_MATERIAL_ID] = FW_LAYER_COLOURS,
    };
    return layer_of[pass];
}

bool fw_sums_start(fw_sums *sums, const fw_view *view, size_t pixels, fw_arena *arena,
                   fw_error *error) {
    *sums =
        (fw_sums){view, fw_highlights_ceiling(view),
                  .on_gpu = fw_gpu_describe(view->gpu_field->gpu)->marcher == FW_MARCHER_COMPUTE};
    bool made = true;
    for (fw_pass pass = 0; made && pass < FW_PASS_COUNT; pass++) {
        texel **layer = &sums->layers[fw_layer_of_pass(pass)];
        made = *layer || !fw_view_wants(view, pass) ||
               (*layer = fw_arena_alloc(arena, pixels, sizeof(texel), error));
    }
    if (made && ((view->params.samples > 1 && !sums->on_gpu) || view->params.stats)) {
        made = (sums->read = fw_arena_alloc(arena, pixels, sizeof(texel), error));
    }
    if (made && view->lighting.filtered && !sums->on_gpu) {
        size_t count = fw_shadow_filter_scratch(view->layers->width);
        made = (sums->scratch = fw_arena_alloc(arena, count, sizeof(texel), error)) &&
               (sums->shadowed = fw_arena_alloc(arena, pixels, sizeof(texel), error)) &&
               (sums->unshadowed = fw_arena_alloc(arena, pixels, sizeof(texel), error));
    }
    return made;
}

/** Each sample is filtered alone, since it lies on one surface where its pixel may hold several. */
static bool finish_light(const fw_sums *sums, const fw_tile *tile, texel *light, fw_error *error) {
    if (sums->scratch) {
        if (!fw_tile_read(sums->view, tile, FW_LAYER_SHADOWED, sums->shadowed, error) ||
            !fw_tile_read(sums->view, tile, FW_LAYER_UNSHADOWED, sums->unshadowed, error)) {
            return false;
        }
        fw_shadow_filter_run(&(fw_shadow_filter){tile->width, tile->height, sums->shadowed,
                                                 sums->unshadowed, light, sums->scratch});
    }
    if (sums->ceiling > 0) {
        fw_highlights_squeeze(light, fw_tile_pixels(tile), sums->ceiling);
    }
    return true;
}

/** An id stays that of the first sample. */
static bool add_on_host(const fw_sums *sums, fw_layer layer, const fw_tile *tile, fw_error *error) {
    texel *restrict totals = sums->layers[layer];
    bool first = tile->sample == sums->view->params.first_sample;
    texel *read = first ? sums->layers[layer] : sums->read;
    if (!fw_tile_read(sums->view, tile, layer, read, error) ||
        (layer == FW_LAYER_BEAUTY && !finish_light(sums, tile, read, error))) {
        return false;
    }
    size_t count = fw_tile_pixels(tile);
    for (size_t i = 0; layer == FW_LAYER_MARCHED && i < count; i++) {
        bool hit = read[i][3] == RAY_HIT;
        read[i][0] = hit ? read[i][0] : 0;
        read[i][3] = hit;
    }
    const texel shares = {1, 1, 1, layer == FW_LAYER_COLOURS ? 0.0F : 1.0F};
    for (size_t i = 0; !first && i < count; i++) {
        for (int part = 0; part < 4; part++) {
            totals[i][part] += shares[part] * read[i][part];
        }
    }
    return true;
}

static bool add_on_gpu(const fw_sums *sums, fw_layer layer, const fw_tile *tile, fw_error *error) {
    const fw_render_params *params = &sums->view->params;
    bool last = tile->sample == params->first_sample + params->samples - 1;
    return fw_gpu_sums_add(sums->view, tile, layer, sums->ceiling, error) &&
           (!last || fw_gpu_sums_read(sums->view, tile, layer, sums->layers[layer], error));
}

bool fw_sums_add(const fw_sums *sums, const fw_tile *tile, fw_error *error) {
    bool going = true;
    for (fw_layer layer = 0; going && layer < FW_LAYER_COUNT; layer++) {
        going = !sums->layers[layer] ||
                (sums->on_gpu ? add_on_gpu : add_on_host)(sums, layer, tile, error);
    }
    return going;
}
