#include "render/shadow_filter.h"

#include "base/memory.h"
#include "base/wide.h"

#include <math.h>
#include <string.h>

enum {
    RADIUS = FW_SHADOW_FILTER_RADIUS,
    RING = 2 * RADIUS + 2,
    /** Rows of scratch: a ring of two lights, two rows of guides, and two lights to blur. */
    SCRATCH_ROWS = 2 * RING + 4,
};

/** Keeps light that has nothing unshadowed to compare with, such as a glow in the dark. */
#define FAINT 1e-7F
/** Of 16. A pixel that joins fewer is on a sliver. */
#define LEAST_WEIGHT 3.0F

typedef float lanes __attribute__((vector_size(16), aligned(4), may_alias));

typedef float both_lanes __attribute__((vector_size(32), aligned(4), may_alias));

/** The fourth lanes hold the pixel's weight, and how well it joins the one before it. */
typedef union lights {
    struct {
        lanes shadowed, unshadowed;
    };
    both_lanes both;
} lights;

typedef struct guide {
    float normal[3], depth;
} guide;

/** A box of four, twice over, so every place in a block counts the same. */
static const float taps[RADIUS + 1] = {1, 0.75F, 0.5F, 0.25F};

size_t fw_shadow_filter_scratch(int width) {
    return SCRATCH_ROWS * (size_t)(width + 2 * RADIUS);
}

FW_WIDE_STEP guide guide_at(const fw_shadow_filter *filter, size_t index) {
    int packed = (int)filter->unshadowed[index][3];
    float scale = packed ? 1 / 127.0F : 0;
    return (guide){{(float)((packed & 255) - 128) * scale,
                    (float)((packed >> 8 & 255) - 128) * scale, (float)(packed >> 16) * scale},
                   filter->shadowed[index][3]};
}

/** 1 for neighbours on one smooth surface, and 0 across a crease or an outline. */
FW_WIDE_STEP float join(const guide *a, const guide *b) {
    float alike =
        a->normal[0] * b->normal[0] + a->normal[1] * b->normal[1] + a->normal[2] * b->normal[2];
    float facing = FW_MIN(a->normal[2], b->normal[2]);
    float weight = FW_MIN(4 * (alike - 0.65F), 1);
    return weight > 0 && fabsf(a->depth - b->depth) * facing < 2.5F ? weight : 0;
}

/** `line` has the pixel in its middle. The joins of those beyond the picture are zero. */
FW_WIDE_STEP lights blur(const lights *const line[2 * RADIUS + 1], int x) {
    lights sum = line[RADIUS][x];
    float before = 1;
    float after = 1;
#pragma GCC unroll 4
    for (int step = 1; step <= RADIUS; step++) {
        const lights *low = line[RADIUS - step] + x;
        const lights *high = line[RADIUS + step] + x;
        before *= line[RADIUS - step + 1][x].unshadowed[3];
        after *= high->unshadowed[3];
        sum.both += taps[step] * (before * low->both + after * high->both);
    }
    return sum;
}

FW_WIDE_STEP void blur_across(const fw_shadow_filter *filter, int y, guide *guides,
                              const guide *above, lights *padded, lights *blurred) {
    size_t first = (size_t)y * (size_t)filter->width;
    lights *row = padded + RADIUS;
    for (int x = 0; x < filter->width; x++) {
        guides[x] = guide_at(filter, first + (size_t)x);
        row[x].shadowed = *(const lanes *)filter->shadowed[first + (size_t)x];
        row[x].unshadowed = *(const lanes *)filter->unshadowed[first + (size_t)x];
        row[x].shadowed[3] = 1;
        row[x].unshadowed[3] = x > 0 ? join(&guides[x], &guides[x - 1]) : 0;
    }
    const lights *line[2 * RADIUS + 1];
    for (int i = 0; i <= 2 * RADIUS; i++) {
        line[i] = padded + i;
    }
    for (int x = 0; x < filter->width; x++) {
        blurred[x] = blur(line, x);
        blurred[x].unshadowed[3] = y > 0 ? join(&guides[x], &above[x]) : 0;
    }
}

/** A sliver has too few rays of its own, and so also takes those of all that is around it. */
static lights blur_around(const fw_shadow_filter *filter, int x, int y) {
    lights sum = {.both = {0}};
    float weight = 0;
    for (int row = FW_MAX(y - 1, 0); row <= FW_MIN(y + 1, filter->height - 1); row++) {
        for (int column = FW_MAX(x - 1, 0); column <= FW_MIN(x + 1, filter->width - 1); column++) {
            size_t index = (size_t)row * (size_t)filter->width + (size_t)column;
            float tap = (row == y ? 1 : 0.5F) * (column == x ? 1 : 0.5F);
            sum.shadowed += tap * *(const lanes *)filter->shadowed[index];
            sum.unshadowed += tap * *(const lanes *)filter->unshadowed[index];
            weight += tap;
        }
    }
    sum.shadowed[3] = weight;
    return sum;
}

FW_WIDE_STEP void blur_down(const fw_shadow_filter *filter, int y, const lights *ring) {
    size_t width = (size_t)filter->width;
    const lights *line[2 * RADIUS + 1];
    for (int i = 0; i <= 2 * RADIUS; i++) {
        line[i] = ring + (size_t)((y + i - RADIUS + RING) % RING) * width;
    }
    const lanes colour = {1, 1, 1, 0};
    const lanes spare = {0, 0, 0, 1};
    for (int x = 0; x < filter->width; x++) {
        size_t index = (size_t)y * width + (size_t)x;
        lights sum = blur(line, x);
        if (sum.shadowed[3] < LEAST_WEIGHT &&
            sum.unshadowed[0] + sum.unshadowed[1] + sum.unshadowed[2] > 0) {
            lights around = blur_around(filter, x, y);
            float share = 0.5F * (1 - sum.shadowed[3] / LEAST_WEIGHT);
            sum.both += share * around.both;
        }
        lanes sharp = (*(const lanes *)filter->unshadowed[index] + FAINT) * colour;
        *(lanes *)filter->light[index] +=
            sharp * (sum.shadowed / (sum.unshadowed * colour + spare + FAINT * sum.shadowed[3]));
    }
}

FW_WIDE static void blur_rows(const fw_shadow_filter *filter) {
    size_t width = (size_t)filter->width;
    memset(filter->scratch, 0, fw_shadow_filter_scratch(filter->width) * sizeof *filter->scratch);
    lights *ring = (lights *)filter->scratch;
    lights *padded = ring + RING * width;
    guide *guides = (guide *)(padded + width + 2 * (size_t)RADIUS);
    for (int y = 0; y < filter->height + RADIUS; y++) {
        lights *blurred = ring + (size_t)(y % RING) * width;
        if (y < filter->height) {
            blur_across(filter, y, guides + (size_t)(y % 2) * width,
                        guides + (size_t)(1 - y % 2) * width, padded, blurred);
        } else {
            memset(blurred, 0, width * sizeof *blurred);
        }
        if (y >= RADIUS) {
            blur_down(filter, y - RADIUS, ring);
        }
    }
}

void fw_shadow_filter_run(const fw_shadow_filter *filter) {
    blur_rows(filter);
}
