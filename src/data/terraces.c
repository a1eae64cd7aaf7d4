/** Blurs at doubling scales, each with the five taps of a cubic B-spline spread wider (the à trous
 *  transform). A blur that would take heights out of their levels has met real relief, so it fades
 *  out all round such places: clamping it there alone would flatten every ridge by half a level. */
#include "data/terraces.h"

#include "base/memory.h"
#include "base/parallel.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    /** Of the last blur's taps, which evens out terraces of about 300 samples. */
    MAX_STRIDE = 128,
    BLOCK_COLUMNS = 256,
};

/** A blur has half its effect where it oversteps by this share of a level, on average. The finest
 *  blurs are allowed more, as rounding alone makes them overstep. */
static float tolerance_at(size_t stride) {
    return fmaxf(0.01f / (float)(stride * stride), 0.001f);
}

typedef struct smoothing {
    const fw_heightmap *map;
    size_t columns, rows, stride;
    float level;
    float *heights, *blurred, *scratch;
} smoothing;

/** Taps count in pairs, and a pair with a missing half not at all, so that a plane stays as it is
 *  beside an edge or a hole. `room` is the samples to the nearer edge. */
static float blur(const float *at, size_t step, size_t stride, size_t room) {
    static const float weights[] = {0.25f, 0.0625f};
    float sum = 0;
    for (size_t i = 0; i < 2 && (i + 1) * stride <= room; i++) {
        size_t reach = (i + 1) * stride * step;
        float bend = (*(at - reach) - *at) + (at[reach] - *at);
        sum += isnan(bend) ? 0 : weights[i] * bend;
    }
    return *at + sum;
}

static void blur_across(void *user, size_t row) {
    const smoothing *s = user;
    for (size_t x = 0, i = row * s->columns; x < s->columns; x++, i++) {
        s->scratch[i] = blur(s->heights + i, 1, s->stride, FW_MIN(x, s->columns - 1 - x));
    }
}

static void blur_down(void *user, size_t row) {
    const smoothing *s = user;
    for (size_t x = 0, i = row * s->columns; x < s->columns; x++, i++) {
        s->blurred[i] = blur(s->scratch + i, s->columns, s->stride, FW_MIN(row, s->rows - 1 - row));
    }
}

/** In levels. It is limited, or a cliff would leave rounding errors in the running sums. */
static double overstep(const smoothing *s, size_t i) {
    float beyond = fabsf(s->blurred[i] - s->map->heights[i]) / s->level - 0.5f;
    return beyond > 0 ? FW_MIN(beyond, 1000.0f) : 0;
}

static void sum_across(void *user, size_t row) {
    const smoothing *s = user;
    size_t reach = 2 * s->stride;
    size_t first = row * s->columns;
    double sum = 0;
    for (size_t x = 0; x < s->columns + reach; x++) {
        sum += x < s->columns ? overstep(s, first + x) : 0;
        sum -= x > 2 * reach ? overstep(s, first + x - 2 * reach - 1) : 0;
        if (x >= reach) {
            s->scratch[first + x - reach] = (float)sum;
        }
    }
}

static void step_towards_blur(const smoothing *s, size_t i, float excess) {
    float given = s->map->heights[i];
    float height = s->heights[i] + (s->blurred[i] - s->heights[i]) / (1 + excess * excess);
    float low = FW_MAX(given - s->level / 2, (float)s->map->black);
    float high = FW_MIN(given + s->level / 2, (float)s->map->white);
    s->heights[i] = height < low ? low : height > high ? high : height;
}

static void sum_down_and_step(void *user, size_t block) {
    const smoothing *s = user;
    size_t reach = 2 * s->stride;
    size_t left = block * BLOCK_COLUMNS;
    float scale = 1 / ((float)((2 * reach + 1) * (2 * reach + 1)) * tolerance_at(s->stride));
    double sums[BLOCK_COLUMNS] = {0};
    for (size_t row = 0; row < s->rows + reach; row++) {
        for (size_t x = left; x < FW_MIN(left + BLOCK_COLUMNS, s->columns); x++) {
            double *sum = &sums[x - left];
            *sum += row < s->rows ? s->scratch[row * s->columns + x] : 0;
            *sum -= row > 2 * reach ? s->scratch[(row - 2 * reach - 1) * s->columns + x] : 0;
            if (row >= reach) {
                step_towards_blur(s, (row - reach) * s->columns + x, (float)*sum * scale);
            }
        }
    }
}

bool fw_heightmap_smooth_terraces(fw_heightmap *map, double level_metres, fw_error *error) {
    smoothing s = {.map = map, .columns = (size_t)map->columns, .rows = (size_t)map->rows};
    // The margin is for the rounding of floats, in the heights and in their bounds.
    s.level = (float)(level_metres - 0x1p-21 * fmax(fabs(map->black), fabs(map->white)));
    if (!(s.level > 0)) {
        return true;
    }
    size_t count = s.columns * s.rows;
    s.heights = fw_alloc(count, 3 * sizeof(float), error);
    if (!s.heights) {
        return false;
    }
    s.blurred = s.heights + count;
    s.scratch = s.blurred + count;
    memcpy(s.heights, map->heights, count * sizeof(float));
    for (s.stride = 1; s.stride <= MAX_STRIDE && 2 * s.stride < FW_MAX(s.columns, s.rows);
         s.stride *= 2) {
        fw_parallel_for(s.rows, blur_across, &s);
        fw_parallel_for(s.rows, blur_down, &s);
        fw_parallel_for(s.rows, sum_across, &s);
        fw_parallel_for((s.columns - 1) / BLOCK_COLUMNS + 1, sum_down_and_step, &s);
    }
    memcpy(map->heights, s.heights, count * sizeof(float));
    free(s.heights);
    return true;
}
