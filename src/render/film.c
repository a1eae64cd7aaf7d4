#include "render/film.h"

#include "base/random.h"
#include "data/image.h"
#include "render/gpu_sums.h"
#include "render/highlights.h"
#include "render/shadow_filter.h"
#include "render/tile.h"

#include <math.h>
#include <string.h>

enum {
    /** Small enough that no draw keeps a card for long, and that memory does not follow the size.
     */
    TILE_WIDTH = 1024,
    TILE_HEIGHT = 512,
    JOURNAL_BYTES = 32 << 20,
    /** A software rasteriser runs the pixels of such a square in step, and they share its limit on
     *  loops. Tiles hold whole squares, so that a pixel has the same company in every region. */
    BLOCK_SIDE = 4,
    /** As in shaders/field/field.glsl. */
    RAY_HIT = 1,
};

typedef float texel[4];

static const fw_layer layer_of[FW_PASS_COUNT] = {
    [FW_PASS_BEAUTY] = FW_LAYER_BEAUTY,      [FW_PASS_DEPTH] = FW_LAYER_MARCHED,
    [FW_PASS_NORMAL] = FW_LAYER_NORMALS,     [FW_PASS_ACCUMULATION] = FW_LAYER_ACCUMULATED,
    [FW_PASS_STEPS] = FW_LAYER_MARCHED,      [FW_PASS_ALBEDO] = FW_LAYER_COLOURS,
    [FW_PASS_POSITION] = FW_LAYER_POSITIONS, [FW_PASS_MATERIAL_ID] = FW_LAYER_COLOURS,
};

typedef struct film {
    fw_view *view;
    fw_image **images;
    int margin;                  /**< The least pixels that a tile has beyond what is kept. */
    texel *read;                 /**< One sample of a tile. */
    texel *sums[FW_LAYER_COUNT]; /**< All of its samples, for the layers that are needed. */
    texel *shadowed, *unshadowed, *scratch; /**< For the filter. */
    float ceiling;                          /**< See render/highlights.h. */
    bool sums_on_gpu;
    double pixels_done;
} film;

/** For a known total, a rank-1 lattice, which is even along each axis for any count. Otherwise a
 *  sequence that is even wherever it stops. The seed shifts either. */
static void place_sample(const fw_render_params *params, int sample, double offset[2]) {
    static const double golden_ratio = 0.6180339887498949;
    static const double plastic_steps[2] = {0.7548776662466927, 0.5698402909980532};
    static const int rotated_grid[4] = {1, 3, 0, 2};
    int count = params->total_samples;
    double turn = count == 4 ? rotated_grid[sample] : fmod(sample * golden_ratio, 1) * count;
    const double steps[2] = {sample, turn};
    for (uint64_t axis = 0; axis < 2; axis++) {
        bool centred = count == 1 || params->seed == 0;
        double shift = centred ? 0.5 : fw_random_unit(params->seed, axis);
        offset[axis] = fmod(
            count > 0 ? (steps[axis] + shift) / count : shift + sample * plastic_steps[axis], 1);
    }
}

static size_t pixel_count(const fw_tile *tile) {
    return (size_t)tile->width * (size_t)tile->height;
}

static bool read_layer(const film *roll, fw_layer layer, const fw_tile *tile, texel *texels,
                       fw_error *error) {
    fw_texel_block block = {.width = tile->width, .height = tile->height};
    return fw_texture_read(roll->view->layers->textures[layer], &block, texels, error);
}

static size_t index_in(const fw_tile *tile, int x, int y) {
    return (size_t)(y - tile->y) * (size_t)tile->width + (size_t)(x - tile->x);
}

static bool count_work(const film *roll, const fw_tile *tile, const fw_region *kept,
                       fw_error *error) {
    if (!read_layer(roll, FW_LAYER_MARCHED, tile, roll->read, error)) {
        return false;
    }
    double hits = 0;
    double steps = 0;
    double primitives = 0;
    for (int y = kept->y; y < kept->y + kept->height; y++) {
        texel *row = roll->read + index_in(tile, kept->x, y);
        for (int x = 0; x < kept->width; x++) {
            hits += isfinite(row[x][0]);
            steps += row[x][1];
            primitives += row[x][2];
        }
    }
    const fw_render_params *params = &roll->view->params;
    double rays =
        (double)params->width * params->height * FW_MAX(params->samples, params->total_samples);
    fw_stats_add_count(params->stats, "rays", (double)kept->width * kept->height);
    fw_stats_add_count(params->stats, "hits", hits);
    fw_stats_add_count(params->stats, "steps_per_ray", steps / rays);
    fw_stats_add_count(params->stats, "primitives_per_ray", primitives / rays);
    return true;
}

/** Each sample is filtered alone, since it lies on one surface where its pixel may hold several. */
static bool finish_light(const film *roll, const fw_tile *tile, texel *light, fw_error *error) {
    if (roll->scratch) {
        if (!read_layer(roll, FW_LAYER_SHADOWED, tile, roll->shadowed, error) ||
            !read_layer(roll, FW_LAYER_UNSHADOWED, tile, roll->unshadowed, error)) {
            return false;
        }
        fw_shadow_filter_run(&(fw_shadow_filter){tile->width, tile->height, roll->shadowed,
                                                 roll->unshadowed, light, roll->scratch});
    }
    if (roll->ceiling > 0) {
        fw_highlights_squeeze(light, pixel_count(tile), roll->ceiling);
    }
    return true;
}

/** Adds a layer to its sums. An id stays that of the first sample. */
static bool gather(const film *roll, fw_layer layer, const fw_tile *tile, bool first,
                   fw_error *error) {
    texel *restrict sums = roll->sums[layer];
    if (!sums) {
        return true;
    }
    if (roll->sums_on_gpu) {
        const fw_render_params *params = &roll->view->params;
        bool last = tile->sample == params->first_sample + params->samples - 1;
        return fw_gpu_sums_add(roll->view, tile, layer, roll->ceiling, error) &&
               (!last || fw_gpu_sums_read(roll->view, tile, layer, sums, error));
    }
    texel *read = first ? roll->sums[layer] : roll->read;
    if (!read_layer(roll, layer, tile, read, error) ||
        (layer == FW_LAYER_BEAUTY && !finish_light(roll, tile, read, error))) {
        return false;
    }
    size_t count = pixel_count(tile);
    for (size_t i = 0; layer == FW_LAYER_MARCHED && i < count; i++) {
        bool hit = read[i][3] == RAY_HIT;
        read[i][0] = hit ? read[i][0] : 0;
        read[i][3] = hit;
    }
    const texel shares = {1, 1, 1, layer == FW_LAYER_COLOURS ? 0.0F : 1.0F};
    for (size_t i = 0; !first && i < count; i++) {
        for (int part = 0; part < 4; part++) {
            sums[i][part] += shares[part] * read[i][part];
        }
    }
    return true;
}

/** Depth and position are the means of the samples that hit. The normal is of unit length again. */
static void develop_row(const fw_view *view, fw_pass pass, texel *sums, size_t width,
                        size_t channels, float *pixels) {
    const fw_gpu_field *field = view->gpu_field;
    float share = 1 / (float)view->params.samples;
    float unit = (float)field->unit;
    bool summed = view->params.samples > 1;
    if (channels == 3 && pass != FW_PASS_POSITION && !summed) {
        for (size_t x = 0; x < width; x++) {
            memcpy(pixels + 3 * x, sums[x], 3 * sizeof *pixels);
        }
        return;
    }
    for (size_t x = 0; x < width; x++, pixels += channels) {
        const float *sum = sums[x];
        float scale = share;
        switch (pass) {
        case FW_PASS_DEPTH:
            *pixels = sum[3] > 0 ? sum[0] / sum[3] * unit : INFINITY;
            continue;
        case FW_PASS_ACCUMULATION:
            *pixels = sum[0] * share * unit;
            continue;
        case FW_PASS_STEPS:
            *pixels = sum[1] * share;
            continue;
        case FW_PASS_MATERIAL_ID:
            *pixels = sum[3];
            continue;
        case FW_PASS_POSITION:
            for (int axis = 0; sum[3] > 0 && axis < 3; axis++) {
                pixels[axis] = (float)(field->origin[axis] + field->unit * sum[axis] / sum[3]);
            }
            continue;
        case FW_PASS_NORMAL:
            if (summed) {
                scale =
                    1 / sqrtf(fmaxf(sum[0] * sum[0] + sum[1] * sum[1] + sum[2] * sum[2], 1e-30F));
            }
            break;
        default:
            break;
        }
        pixels[0] = sum[0] * scale;
        pixels[1] = sum[1] * scale;
        pixels[2] = sum[2] * scale;
        if (channels == 4) {
            pixels[3] = sum[3] * scale;
        }
    }
}

static void develop(const film *roll, const fw_tile *tile, const fw_region *kept) {
    const fw_view *view = roll->view;
    if (roll->images[FW_PASS_BEAUTY] && roll->ceiling > 0) {
        fw_highlights_stretch(roll->sums[FW_LAYER_BEAUTY], pixel_count(tile), roll->ceiling,
                              view->params.alpha ? 0 : view->params.samples);
    }
    const fw_region *region = &view->params.region;
    for (fw_pass pass = 0; pass < FW_PASS_COUNT; pass++) {
        const fw_image *image = roll->images[pass];
        for (int y = kept->y; image && y < kept->y + kept->height; y++) {
            develop_row(view, pass, roll->sums[layer_of[pass]] + index_in(tile, kept->x, y),
                        (size_t)kept->width, (size_t)image->channels,
                        fw_image_at(image, kept->x - region->x, y - region->y));
        }
    }
}

static bool expose_sample(const film *roll, const fw_tile *tile, const fw_region *kept,
                          fw_error *error) {
    fw_view *view = roll->view;
    fw_stats *stats = view->params.stats;
    fw_gpu *gpu = view->gpu_field->gpu;
    bool first = tile->sample == view->params.first_sample;
    bool going = fw_tile_march(view, tile, error) &&
                 (!fw_view_wants(view, FW_PASS_BEAUTY) || fw_tile_shade(view, tile, error)) &&
                 (!stats || count_work(roll, tile, kept, error));
    fw_gpu_end_stage(gpu, stats, "count", &view->stage_start);
    for (fw_layer layer = 0; going && layer < FW_LAYER_COUNT; layer++) {
        going = gather(roll, layer, tile, first, error);
    }
    fw_gpu_end_stage(gpu, stats, "gather", &view->stage_start);
    return going;
}

static int block_below(int pixel) {
    return FW_MAX(pixel, 0) / BLOCK_SIDE * BLOCK_SIDE;
}

static int block_above(int pixel) {
    return block_below(pixel + BLOCK_SIDE - 1);
}

/** The most that a tile spans to keep `kept` pixels, from `first` or a whole block further on. */
static int tile_span(const film *roll, int first, int kept) {
    return block_above(roll->margin) + block_above(first % BLOCK_SIDE + kept + roll->margin);
}

static bool expose_tile(film *roll, const fw_region *kept, fw_error *error) {
    fw_view *view = roll->view;
    const fw_render_params *params = &view->params;
    int margin = roll->margin;
    fw_tile tile = {.x = block_below(kept->x - margin), .y = block_below(kept->y - margin)};
    tile.width = FW_MIN(block_above(kept->x + kept->width + margin), params->width) - tile.x;
    tile.height = FW_MIN(block_above(kept->y + kept->height + margin), params->height) - tile.y;
    double all = (double)params->region.width * params->region.height * params->samples;
    for (int i = 0; i < params->samples; i++) {
        tile.sample = params->first_sample + i;
        place_sample(params, tile.sample, tile.offset);
        roll->pixels_done += (double)kept->width * kept->height;
        if (!expose_sample(roll, &tile, kept, error) ||
            !fw_progress_report(&params->progress, roll->pixels_done / all, error)) {
            return false;
        }
    }
    develop(roll, &tile, kept);
    fw_gpu_end_stage(view->gpu_field->gpu, params->stats, "gather", &view->stage_start);
    return true;
}

/** The most that is kept of a tile. The layers grow to hold that and its margins. */
static fw_region fit_layers(const film *roll) {
    const fw_view *view = roll->view;
    fw_region most = {.width = FW_MIN(view->params.region.width, TILE_WIDTH)};
    int rows = JOURNAL_BYTES / (int)sizeof(float) /
               (FW_JOURNAL_HEADER + view->lighting.journal_rays) / most.width;
    most.height = FW_MIN(view->params.region.height, FW_MIN(block_above(rows), TILE_HEIGHT));
    fw_layers *layers = view->layers;
    int width = FW_MAX(tile_span(roll, view->params.region.x, most.width), layers->width);
    int height = FW_MAX(tile_span(roll, view->params.region.y, most.height), layers->height);
    if (width > layers->width || height > layers->height) {
        fw_arena_clear(&layers->arena);
        *layers = (fw_layers){.width = width, .height = height};
    }
    return most;
}

static bool load_film(film *roll, size_t texels, fw_arena *arena, fw_error *error) {
    const fw_view *view = roll->view;
    const fw_render_params *params = &view->params;
    bool needed[FW_LAYER_COUNT] = {0};
    bool made = true;
    for (fw_pass pass = 0; made && pass < FW_PASS_COUNT; pass++) {
        if (fw_view_wants(view, pass)) {
            int channels = fw_pass_channels(pass) + (pass == FW_PASS_BEAUTY && params->alpha);
            needed[layer_of[pass]] = true;
            made = (roll->images[pass] = fw_image_create(params->region.width,
                                                         params->region.height, channels, error));
        }
    }
    for (fw_layer layer = 0; made && layer < FW_LAYER_COUNT; layer++) {
        made = !needed[layer] ||
               (roll->sums[layer] = fw_arena_alloc(arena, texels, sizeof(texel), error));
    }
    if (made && ((params->samples > 1 && !roll->sums_on_gpu) || params->stats)) {
        made = (roll->read = fw_arena_alloc(arena, texels, sizeof(texel), error));
    }
    if (made && view->lighting.filtered && !roll->sums_on_gpu) {
        size_t count = fw_shadow_filter_scratch(view->layers->width);
        made = (roll->scratch = fw_arena_alloc(arena, count, sizeof(texel), error)) &&
               (roll->shadowed = fw_arena_alloc(arena, texels, sizeof(texel), error)) &&
               (roll->unshadowed = fw_arena_alloc(arena, texels, sizeof(texel), error));
    }
    return made;
}

bool fw_film_expose(fw_view *view, fw_image *images[FW_PASS_COUNT], fw_error *error) {
    film roll = {view, images, .margin = view->lighting.filtered ? FW_SHADOW_FILTER_RADIUS : 0,
                 .ceiling = fw_highlights_ceiling(view),
                 .sums_on_gpu =
                     fw_gpu_describe(view->gpu_field->gpu)->marcher == FW_MARCHER_COMPUTE};
    fw_region most = fit_layers(&roll);
    const fw_region *region = &view->params.region;
    size_t texels = (size_t)tile_span(&roll, region->x, most.width) *
                    (size_t)tile_span(&roll, region->y, most.height);
    fw_arena arena = {0};
    bool going = load_film(&roll, texels, &arena, error);
    for (int y = 0; going && y < region->height; y += most.height) {
        for (int x = 0; going && x < region->width; x += most.width) {
            const fw_region kept = {region->x + x, region->y + y,
                                    FW_MIN(most.width, region->width - x),
                                    FW_MIN(most.height, region->height - y)};
            going = expose_tile(&roll, &kept, error);
        }
    }
    fw_arena_clear(&arena);
    return going;
}
