#include "render/film.h"

#include "base/random.h"
#include "data/image.h"
#include "render/develop.h"
#include "render/shadow_filter.h"

#include <math.h>

enum {
    /** Small enough that no draw keeps a card for long, and that memory does not follow the size.
     */
    TILE_WIDTH = 1024,
    TILE_HEIGHT = 512,
    JOURNAL_BYTES = 32 << 20,
    /** A software rasteriser runs the pixels of such a square in step, and they share its limit on
     *  loops. Tiles hold whole squares, so that a pixel has the same company in every region. */
    BLOCK_SIDE = 4,
};

typedef struct film {
    fw_view *view;
    fw_image **images;
    int margin; /**< The least pixels that a tile has beyond what is kept. */
    fw_sums sums;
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

static bool count_work(const film *roll, const fw_tile *tile, const fw_region *kept,
                       fw_error *error) {
    if (!fw_tile_read(roll->view, tile, FW_LAYER_MARCHED, roll->sums.read, error)) {
        return false;
    }
    double hits = 0;
    double steps = 0;
    double primitives = 0;
    for (int y = kept->y; y < kept->y + kept->height; y++) {
        float(*row)[4] = roll->sums.read + fw_tile_index(tile, kept->x, y);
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

static bool expose_sample(const film *roll, const fw_tile *tile, const fw_region *kept,
                          fw_error *error) {
    fw_view *view = roll->view;
    fw_stats *stats = view->params.stats;
    fw_gpu *gpu = view->gpu_field->gpu;
    bool going = fw_tile_march(view, tile, error) &&
                 (!fw_view_wants(view, FW_PASS_BEAUTY) || fw_tile_shade(view, tile, error)) &&
                 (!stats || count_work(roll, tile, kept, error));
    fw_gpu_end_stage(gpu, stats, "count", &view->stage_start);
    going = going && fw_sums_add(&roll->sums, tile, error);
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
    fw_develop(&roll->sums, &tile, kept, roll->images);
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

static bool create_images(const fw_view *view, fw_image *images[FW_PASS_COUNT], fw_error *error) {
    const fw_region *region = &view->params.region;
    bool made = true;
    for (fw_pass pass = 0; made && pass < FW_PASS_COUNT; pass++) {
        int channels = fw_pass_channels(pass) + (pass == FW_PASS_BEAUTY && view->params.alpha);
        made = !fw_view_wants(view, pass) ||
               (images[pass] = fw_image_create(region->width, region->height, channels, error));
    }
    return made;
}

bool fw_film_expose(fw_view *view, fw_image *images[FW_PASS_COUNT], fw_error *error) {
    film roll = {view, images, .margin = view->lighting.filtered ? FW_SHADOW_FILTER_RADIUS : 0};
    fw_region most = fit_layers(&roll);
    const fw_region *region = &view->params.region;
    size_t texels = (size_t)tile_span(&roll, region->x, most.width) *
                    (size_t)tile_span(&roll, region->y, most.height);
    fw_arena arena = {0};
    bool going = create_images(view, images, error) &&
                 fw_sums_start(&roll.sums, view, texels, &arena, error);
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
