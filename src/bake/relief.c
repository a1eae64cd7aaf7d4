/** The relief bake. In texels the relief is `ratio * longer side` high, so each texel starts the
 *  distance transform at the square of its depth. */
#include "fieldwork/bake.h"

#include "base/error.h"
#include "base/parallel.h"
#include "compute/distance_transform.h"
#include "data/image.h"
#include "gpu/pass.h"

#include <math.h>
#include <stdatomic.h>

/** Between these, the squares of depths in texels stay well within float32's range. */
#define MIN_RATIO 1e-9
#define MAX_RATIO 1e9
/** A depth in texels past this, which only a value far outside 0 to 1 can have, counts as NaN. */
#define MAX_DEPTH 1e17F

enum {
    SHARE_TEXELS = 1 << 18
};

typedef struct relief {
    const float *values;
    float *texels; /**< Squares, and then the result. */
    size_t count;
    float top;           /**< The value that has no depth. */
    float relief_texels; /**< The depth of the other end of the values. */
    atomic_int has_data;
} relief;

static bool check_input(const fw_image *values, double ratio, fw_error *error) {
    if (!(ratio >= MIN_RATIO && ratio <= MAX_RATIO)) {
        return fw_fail(error, FW_ERROR_USAGE, "the ratio is %g; give one from %g to %g", ratio,
                       MIN_RATIO, MAX_RATIO);
    }
    return values->channels == 1 ||
           fw_fail(error, FW_ERROR_USAGE, "a relief cannot be baked from %d channels; give one",
                   values->channels);
}

static void start_squares(void *user, size_t share) {
    relief *work = user;
    const float *values = work->values;
    float *squares = work->texels;
    float top = work->top;
    float relief_texels = work->relief_texels;
    size_t end = FW_MIN((share + 1) * SHARE_TEXELS, work->count);
    int any = 0;
    for (size_t i = share * SHARE_TEXELS; i < end; i++) {
        float depth = (top - values[i]) * relief_texels;
        float square = depth * depth;
        any |= square <= MAX_DEPTH * MAX_DEPTH;
        squares[i] = square <= MAX_DEPTH * MAX_DEPTH ? square : INFINITY;
    }
    work->has_data |= any;
}

static void take_roots(void *user, size_t share) {
    const relief *work = user;
    float *texels = work->texels;
    float relief_texels = work->relief_texels;
    size_t end = FW_MIN((share + 1) * SHARE_TEXELS, work->count);
    for (size_t i = share * SHARE_TEXELS; i < end; i++) {
        texels[i] = sqrtf(texels[i]) / relief_texels;
    }
}

fw_image *fw_bake_relief(fw_gpu *gpu, const fw_image *values, const fw_relief_params *params,
                         fw_error *error) {
    fw_relief_params chosen = params ? *params : (fw_relief_params){0};
    double ratio = chosen.ratio != 0 ? chosen.ratio : FW_DEFAULT_RELIEF_RATIO;
    fw_seconds start = fw_seconds_now();
    fw_image *baked = check_input(values, ratio, error)
                          ? fw_image_create(values->width, values->height, 1, error)
                          : NULL;
    if (!baked) {
        return NULL;
    }
    size_t count = fw_image_pixel_count(baked);
    size_t shares = (count + SHARE_TEXELS - 1) / SHARE_TEXELS;
    relief work = {values->pixels, baked->pixels, count, .top = chosen.depth ? 0 : 1,
                   .relief_texels = (float)(ratio * FW_MAX(values->width, values->height))};
    fw_distance_grid grid = {
        .squares = baked->pixels, .size = {baked->width, baked->height}, .wrap = chosen.wrap};
    fw_parallel_for(shares, start_squares, &work);
    bool has_data = work.has_data ||
                    fw_fail(error, FW_ERROR_INPUT,
                            "no texel has a value, so there is no relief; give an image with data");
    if (!has_data || !fw_distance_transform(gpu, &grid, error)) {
        fw_image_destroy(baked);
        return NULL;
    }
    fw_parallel_for(shares, take_roots, &work);
    if (gpu) {
        fw_gpu_end_stage(gpu, chosen.stats, "relief", &start);
    } else {
        fw_stats_add_stage(chosen.stats, "relief", start);
    }
    fw_stats_add_count(chosen.stats, "texels", (double)count);
    return baked;
}
