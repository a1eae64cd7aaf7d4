#include "render/film.h"

#include "base/random.h"
#include "data/image.h"

#include <math.h>
#include <string.h>

typedef float texel[4];

typedef struct film {
    fw_view *view;
    fw_image *image;
    texel *read; /**< One sample of a tile. */
    texel *sums; /**< All of its samples. The last channel counts those that hit. */
} film;

/** A rank-1 lattice, which is even along each axis for any count. The seed shifts it. */
static void place_sample(const fw_render_params *params, int sample, double offset[2]) {
    static const double golden_ratio = 0.6180339887498949;
    static const int rotated_grid[4] = {1, 3, 0, 2};
    double count = params->samples;
    double turn =
        params->samples == 4 ? rotated_grid[sample] : fmod(sample * golden_ratio, 1) * count;
    const double steps[2] = {sample, turn};
    for (uint64_t axis = 0; axis < 2; axis++) {
        bool centred = params->samples == 1 || params->seed == 0;
        double shift = centred ? 0.5 : fw_random_unit(params->seed, axis);
        offset[axis] = fmod((steps[axis] + shift) / count, 1);
    }
}

static size_t pixel_count(const fw_tile *tile) {
    return (size_t)tile->width * (size_t)tile->height;
}

static bool read_tile(const film *roll, const fw_texture *texture, const fw_tile *tile,
                      fw_error *error) {
    fw_texel_block block = {.width = tile->width, .height = tile->height};
    return fw_texture_read(texture, &block, roll->read, error);
}

static bool count_work(const film *roll, const fw_tile *tile, fw_error *error) {
    fw_stats *stats = roll->view->params.stats;
    if (!read_tile(roll, roll->view->layers->textures[FW_LAYER_MARCHED], tile, error)) {
        return false;
    }
    double hits = 0;
    double steps = 0;
    double primitives = 0;
    for (size_t i = 0; i < pixel_count(tile); i++) {
        hits += isfinite(roll->read[i][0]);
        steps += roll->read[i][1];
        primitives += roll->read[i][2];
    }
    const fw_render_params *params = &roll->view->params;
    double rays = (double)fw_image_pixel_count(roll->image) * params->samples;
    fw_stats_add_count(stats, "rays", (double)pixel_count(tile));
    fw_stats_add_count(stats, "hits", hits);
    fw_stats_add_count(stats, "steps_per_ray", steps / rays);
    fw_stats_add_count(stats, "primitives_per_ray", primitives / rays);
    return true;
}

static void add_sample(const film *roll, const fw_tile *tile) {
    bool depth = roll->view->params.pass == FW_PASS_DEPTH;
    for (size_t i = 0; i < pixel_count(tile); i++) {
        const float *value = roll->read[i];
        if (!depth || isfinite(value[0])) {
            float *sum = roll->sums[i];
            sum[0] += value[0];
            sum[1] += value[1];
            sum[2] += value[2];
            sum[3] += 1;
        }
    }
}

/** Depth is the mean of the samples that hit. The normal is of unit length again. */
static void develop_row(const fw_view *view, texel *sums, size_t width, float *pixels) {
    float share = 1 / (float)view->params.samples;
    float unit = (float)view->gpu_field->unit;
    bool summed = view->params.samples > 1;
    for (size_t x = 0; x < width; x++) {
        const float *sum = sums[x];
        float scale = share;
        switch (view->params.pass) {
        case FW_PASS_DEPTH:
            pixels[x] = !summed ? sum[0] * unit : sum[3] > 0 ? sum[0] / sum[3] * unit : INFINITY;
            continue;
        case FW_PASS_ACCUMULATION:
            pixels[x] = sum[0] * share * unit;
            continue;
        case FW_PASS_STEPS:
            pixels[x] = sum[1] * share;
            continue;
        case FW_PASS_NORMAL:
            if (summed) {
                scale =
                    1 / sqrtf(fmaxf(sum[0] * sum[0] + sum[1] * sum[1] + sum[2] * sum[2], 1e-30F));
            }
            break;
        case FW_PASS_BEAUTY:
            break;
        }
        for (size_t channel = 0; channel < 3; channel++) {
            pixels[3 * x + channel] = sum[channel] * scale;
        }
    }
}

static bool expose_tile(const film *roll, fw_tile *tile, fw_error *error) {
    fw_view *view = roll->view;
    const fw_render_params *params = &view->params;
    fw_gpu *gpu = view->gpu_field->gpu;
    if (roll->sums) {
        memset(roll->sums, 0, pixel_count(tile) * sizeof(texel));
    }
    for (int sample = 0; sample < params->samples; sample++) {
        place_sample(params, sample, tile->offset);
        const fw_texture *result = fw_tile_render(view, tile, error);
        if (!result || (params->stats && !count_work(roll, tile, error))) {
            return false;
        }
        fw_gpu_end_stage(gpu, params->stats, "count", &view->stage_start);
        if (!read_tile(roll, result, tile, error)) {
            return false;
        }
        if (roll->sums) {
            add_sample(roll, tile);
        }
        fw_gpu_end_stage(gpu, params->stats, "gather", &view->stage_start);
    }
    size_t width = (size_t)tile->width;
    for (int y = 0; y < tile->height; y++) {
        develop_row(view, (roll->sums ? roll->sums : roll->read) + (size_t)y * width, width,
                    fw_image_at(roll->image, tile->x, tile->y + y));
    }
    fw_gpu_end_stage(gpu, params->stats, "gather", &view->stage_start);
    return true;
}

bool fw_film_expose(fw_view *view, fw_image *image, fw_error *error) {
    const fw_layers *layers = view->layers;
    size_t most =
        (size_t)FW_MIN(layers->width, image->width) * (size_t)FW_MIN(layers->height, image->height);
    bool summed = view->params.samples > 1;
    fw_arena arena = {0};
    film roll = {view, image, fw_arena_alloc(&arena, most, sizeof(texel), error),
                 summed ? fw_arena_alloc(&arena, most, sizeof(texel), error) : NULL};
    bool going = roll.read && (!summed || roll.sums);
    for (int y = 0; going && y < image->height; y += layers->height) {
        for (int x = 0; going && x < image->width; x += layers->width) {
            fw_tile tile = {.x = x,
                            .y = y,
                            .width = FW_MIN(layers->width, image->width - x),
                            .height = FW_MIN(layers->height, image->height - y)};
            going = expose_tile(&roll, &tile, error);
        }
    }
    fw_arena_clear(&arena);
    return going;
}
