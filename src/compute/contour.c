#include "compute/contour.h"

#include "base/pages.h"
#include "base/parallel.h"
#include "data/image.h"

#include <math.h>
#include <stdio.h>

/** A texel this far from the threshold, as a share of the way to empty or full, counts as that. */
#define SATURATED 0.97F
#define BACKGROUND_SHARE 0.9
/** With this weight for the middle row, Sobel's kernel favours no direction. */
#define MIDDLE_WEIGHT 1.41421356F

enum {
    BLOCK_TEXELS = 1 << 14,
    MAX_SHARES = 64,
    LEAST_SHARE_TEXELS = 1 << 18,
};

static size_t classify(const float *restrict values, size_t count, fw_mask_rule rule,
                       uint8_t *restrict inside) {
    if (rule.invert) {
        for (size_t i = 0; i < count; i++) {
            inside[i] = values[i] <= rule.threshold;
        }
    } else {
        for (size_t i = 0; i < count; i++) {
            inside[i] = values[i] > rule.threshold;
        }
    }
    unsigned total = 0;
    for (size_t i = 0; i < count; i++) {
        total += inside[i];
    }
    return total;
}

/** Whether `values` has a third value besides the two `seen`, which start as NaN. */
static bool has_third(const float *values, size_t count, float seen[2]) {
    for (;;) {
        int others = 0;
        for (size_t i = 0; i < count; i++) {
            others |= (values[i] != seen[0]) & (values[i] != seen[1]) & !isnan(values[i]);
        }
        if (!others || !isnan(seen[1])) {
            return others;
        }
        while (isnan(*values) || *values == seen[0]) {
            values++, count--;
        }
        seen[!isnan(seen[0])] = *values;
    }
}

typedef struct census {
    const fw_contour *contour;
    size_t share_texels;
    struct {
        size_t inside_count;
        bool two_valued;
        float seen[2];
    } shares[MAX_SHARES];
} census;

static void classify_share(void *user, size_t share) {
    census *all = user;
    const fw_contour *contour = all->contour;
    size_t end = FW_MIN((share + 1) * all->share_texels, fw_image_pixel_count(contour->mask));
    size_t inside_count = 0;
    bool two_valued = contour->two_valued;
    float *seen = all->shares[share].seen;
    seen[0] = seen[1] = NAN;
    for (size_t first = share * all->share_texels; first < end; first += BLOCK_TEXELS) {
        size_t length = FW_MIN(BLOCK_TEXELS, end - first);
        const float *values = contour->mask->pixels + first;
        inside_count += classify(values, length, contour->rule, contour->inside + first);
        two_valued = two_valued && !has_third(values, length, seen);
    }
    all->shares[share].inside_count = inside_count;
    all->shares[share].two_valued = two_valued;
}

static void classify_all(fw_contour *contour) {
    size_t count = fw_image_pixel_count(contour->mask);
    census all = {contour, .share_texels = FW_MAX(count / MAX_SHARES + 1, LEAST_SHARE_TEXELS)};
    size_t shares = (count + all.share_texels - 1) / all.share_texels;
    fw_parallel_for(shares, classify_share, &all);
    float seen[2] = {NAN, NAN};
    for (size_t i = 0; i < shares; i++) {
        contour->inside_count += all.shares[i].inside_count;
        contour->two_valued = contour->two_valued && all.shares[i].two_valued &&
                              !has_third(all.shares[i].seen, 2, seen);
    }
}

static void find_levels(fw_contour *contour) {
    enum {
        LANES = 16
    };
    const float *values = contour->mask->pixels;
    size_t count = fw_image_pixel_count(contour->mask);
    float threshold = contour->rule.threshold;
    float lows[LANES];
    float highs[LANES];
    for (size_t lane = 0; lane < LANES; lane++) {
        lows[lane] = highs[lane] = threshold;
    }
    for (size_t first = 0; first < count; first += LANES) {
        for (size_t lane = 0; lane < FW_MIN(LANES, count - first); lane++) {
            float value = fabsf(values[first + lane]) < INFINITY ? values[first + lane] : threshold;
            lows[lane] = FW_MIN(value, lows[lane]);
            highs[lane] = FW_MAX(value, highs[lane]);
        }
    }
    double below = 0;
    double above = 0;
    for (size_t lane = 0; lane < LANES; lane++) {
        below = FW_MAX(below, (double)threshold - lows[lane]);
        above = FW_MAX(above, (double)highs[lane] - threshold);
    }
    // If no number lies on one side, only a NaN or an infinity can, and that mirrors the other.
    double reach = below + above > 0 ? below + above : 1;
    double low = threshold - (below > 0 ? below : reach);
    double high = threshold + (above > 0 ? above : reach);
    contour->empty = contour->rule.invert ? high : low;
    contour->coverage_per_value = 1 / (contour->rule.invert ? low - high : high - low);
}

static const fw_image *with_margin(const fw_image *mask, int margin, fw_arena *arena,
                                   fw_error *error) {
    const fw_image shape = {mask->width + 2 * margin, mask->height + 2 * margin, 1, NULL};
    size_t count = fw_image_pixel_count(&shape);
    fw_image *padded = fw_arena_alloc(arena, 1, sizeof *padded, error);
    float *pixels = padded ? fw_arena_alloc(arena, count, sizeof *pixels, error) : NULL;
    if (!pixels) {
        return NULL;
    }
    *padded = shape;
    padded->pixels = pixels;
    for (size_t i = 0; i < count; i++) {
        pixels[i] = NAN;
    }
    for (int y = 0; y < mask->height; y++) {
        memcpy(fw_image_at(padded, margin, margin + y), fw_image_at(mask, 0, y),
               (size_t)mask->width * sizeof *pixels);
    }
    return padded;
}

bool fw_contour_find(fw_contour *contour, const fw_image *mask, fw_mask_rule rule, int margin,
                     fw_arena *arena, fw_error *error) {
    mask = margin ? with_margin(mask, margin, arena, error) : mask;
    if (!mask) {
        return false;
    }
    size_t count = fw_image_pixel_count(mask);
    *contour = (fw_contour){.mask = mask,
                            .rule = rule,
                            .inside = fw_will_fill(fw_arena_alloc(arena, count, 1, error), count),
                            .margin = margin,
                            .two_valued = rule.greys == FW_GREYS_IF_ANY};
    if (!contour->inside) {
        return false;
    }
    classify_all(contour);
    if (!contour->two_valued) {
        find_levels(contour);
    }
    return true;
}

void fw_contour_explain_no_edge(const fw_contour *contour, char reason[FW_CONTOUR_REASON_SIZE]) {
    float low = INFINITY;
    float high = -INFINITY;
    for (size_t i = 0; i < fw_image_pixel_count(contour->mask); i++) {
        low = FW_MIN(contour->mask->pixels[i], low);
        high = FW_MAX(contour->mask->pixels[i], high);
    }
    if (low < high) {
        snprintf(reason, FW_CONTOUR_REASON_SIZE,
                 "its values run from %.4g to %.4g; set a threshold between them", low, high);
    } else {
        snprintf(reason, FW_CONTOUR_REASON_SIZE,
                 "its values are all alike; choose another channel, or another image");
    }
}

bool fw_contour_is_background(const fw_contour *contour) {
    int first = contour->margin;
    int last_x = contour->mask->width - 1 - first;
    int last_y = contour->mask->height - 1 - first;
    int inside = 0;
    for (int x = first; x <= last_x; x++) {
        inside += fw_contour_row(contour, first)[x] + fw_contour_row(contour, last_y)[x];
    }
    for (int y = first; y <= last_y; y++) {
        inside += fw_contour_row(contour, y)[first] + fw_contour_row(contour, y)[last_x];
    }
    int width = last_x - first + 1;
    int height = last_y - first + 1;
    return inside >= BACKGROUND_SHARE * 2 * (width + height) &&
           contour->inside_count < (size_t)width * (size_t)height;
}

/** Brings a coordinate that is near the image into it. */
static int within(const fw_contour *contour, int at, int length) {
    if (at >= 0 && at < length) {
        return at;
    }
    return contour->rule.wrap ? (at + length) % length : at < 0 ? 0 : length - 1;
}

const uint8_t *fw_contour_row(const fw_contour *contour, int y) {
    const fw_image *mask = contour->mask;
    return contour->inside + (size_t)within(contour, y, mask->height) * (size_t)mask->width;
}

static float coverage_of(const fw_contour *contour, float value) {
    double share = (value - contour->empty) * contour->coverage_per_value;
    share = FW_MAX(share, 0.0);
    return (float)FW_MIN(share, 1.0);
}

static float value_at(const fw_contour *contour, int x, int y) {
    const fw_image *mask = contour->mask;
    return *fw_image_at(mask, within(contour, x, mask->width), within(contour, y, mask->height));
}

static float coverage_at(const fw_contour *contour, int x, int y) {
    return coverage_of(contour, value_at(contour, x, y));
}

/** How far a texel's centre lies within a straight edge that covers so much of it. `major` and
 *  `minor` are the sizes of the parts of the edge's unit normal. The area grows as a triangle, and
 *  then as a parallelogram. */
static float depth_of(float coverage, float major, float minor) {
    float lesser = FW_MIN(coverage, 1 - coverage);
    float depth = 2 * major * lesser < minor
                      ? (major + minor) / 2 - sqrtf(2 * major * minor * lesser)
                      : (0.5F - lesser) * major;
    return coverage < 0.5F ? -depth : depth;
}

/** Four texels along the axis, by three across it, with the pair that starts at (x, y) in the
 * middle. */
static void gather(const fw_contour *contour, int x, int y, int axis, float near[4][3]) {
    const fw_image *mask = contour->mask;
    size_t offsets[2][4];
    for (int i = 0; i < 4; i++) {
        offsets[0][i] = (size_t)within(contour, x + i - 1, mask->width);
        offsets[1][i] = (size_t)within(contour, y + i - 1, mask->height) * (size_t)mask->width;
    }
    for (int i = 0; i < 4; i++) {
        for (int j = 0; j < 3; j++) {
            near[i][j] = coverage_of(contour, mask->pixels[offsets[axis][i] + offsets[!axis][j]]);
        }
    }
}

static float crossing_of_areas(const fw_contour *contour, int x, int y, int axis) {
    float near[4][3];
    gather(contour, x, y, axis, near);
    float along = 0;
    float across = 0;
    for (int j = 0; j < 3; j++) {
        float weight = j == 1 ? MIDDLE_WEIGHT : 1;
        along += weight * (near[2][j] + near[3][j] - near[0][j] - near[1][j]);
        across += weight * (near[j][2] + near[j + 1][2] - near[j][0] - near[j + 1][0]);
    }
    float length = sqrtf(along * along + across * across);
    along = length > 0 ? fabsf(along) / length : 1;
    across = length > 0 ? fabsf(across) / length : 0;
    float major = FW_MAX(along, across);
    float minor = FW_MIN(along, across);

    float level = coverage_of(contour, contour->rule.threshold);
    float edge = depth_of(level, major, minor);
    float gaps[2];
    float saturated[2];
    for (int i = 0; i < 2; i++) {
        float coverage = near[i + 1][1];
        gaps[i] = fabsf(depth_of(coverage, major, minor) - edge);
        float room = coverage > level ? 1 - level : level;
        saturated[i] = fabsf(coverage - level) >= SATURATED * room ? 1.0F : 0.0F;
    }
    // The two gaps add up to `along`. A full or an empty texel gives only a bound on its own.
    float missing = along - gaps[0] - gaps[1];
    float takers = saturated[0] + saturated[1];
    for (int i = 0; i < 2 && missing > 0 && takers > 0; i++) {
        gaps[i] += missing * saturated[i] / takers;
    }
    return gaps[0] + gaps[1] > 0 ? gaps[0] / (gaps[0] + gaps[1]) : 0.5F;
}

float fw_contour_crossing(const fw_contour *contour, int x, int y, int axis) {
    if (contour->rule.greys != FW_GREYS_DISTANCES) {
        return crossing_of_areas(contour, x, y, axis);
    }
    float from = value_at(contour, x, y);
    float share =
        (contour->rule.threshold - from) / (value_at(contour, x + !axis, y + axis) - from);
    return share >= 0 && share <= 1 ? share : 0.5F;
}

enum {
    /** Columns whose crossings are kept at once. Past it they share slots, and may be found twice.
     */
    KEPT_COLUMNS = 1024
};

/** Each crossing is on two squares. */
typedef struct kept_crossing {
    int x, y;
    float share;
} kept_crossing;

typedef struct visitor {
    void (*visit)(void *user, const fw_contour_segment *segment);
    void *user;
    kept_crossing right, below[KEPT_COLUMNS]; /**< In a zeroed one, (0, 0) is no place. */
} visitor;

static float crossing_on_side(const fw_contour *contour, int x, int y, int side, visitor *walk) {
    kept_crossing *kept = side % 2 ? &walk->right : &walk->below[x % KEPT_COLUMNS];
    kept_crossing wanted = {x + (side == 1), y + (side == 2), kept->share};
    if (kept->x != wanted.x || kept->y != wanted.y || wanted.x + wanted.y == 0) {
        wanted.share = fw_contour_crossing(contour, wanted.x, wanted.y, side % 2);
        *kept = wanted;
    }
    return wanted.share;
}

/** `corners` run clockwise from (x, y), and side i follows corner i. */
static void visit_square(const fw_contour *contour, int x, int y, const uint8_t corners[4],
                         visitor *walk) {
    float left = corners[3] != corners[0] ? crossing_on_side(contour, x, y, 3, walk) : 0;
    float points[4][2];
    int count = 0;
    for (int side = 0; side < 4; side++) {
        if (corners[side] != corners[(side + 1) % 4]) {
            int axis = side % 2;
            points[count][axis] = side == 3 ? left : crossing_on_side(contour, x, y, side, walk);
            points[count++][!axis] = side == 1 || side == 2 ? 1.0F : 0.0F;
        }
    }
    int first = 0;
    if (count == 4) {
        // In a saddle, the two corners that are unlike the middle are cut off.
        float middle = (coverage_at(contour, x, y) + coverage_at(contour, x + 1, y) +
                        coverage_at(contour, x, y + 1) + coverage_at(contour, x + 1, y + 1)) /
                       4;
        first = (middle > coverage_of(contour, contour->rule.threshold)) != corners[0];
    }
    for (int i = first; i < count; i += 2) {
        const float *from = points[i];
        const float *to = points[(i + 1) % count];
        walk->visit(walk->user, &(fw_contour_segment){x, y, {{from[0], from[1]}, {to[0], to[1]}}});
    }
}

void fw_contour_visit_rows(const fw_contour *contour, int first, int end,
                           void (*visit)(void *user, const fw_contour_segment *segment),
                           void *user) {
    visitor walk = {.visit = visit, .user = user};
    int width = contour->mask->width;
    int spare = !contour->rule.wrap;
    for (int y = first; y < FW_MIN(end, contour->mask->height - spare); y++) {
        const uint8_t *top = fw_contour_row(contour, y);
        const uint8_t *bottom = fw_contour_row(contour, y + 1);
        for (int x = 0; x < width - spare; x++) {
            x = fw_contour_skip_plain(top, bottom, x, width);
            int next = x + 1 < width ? x + 1 : 0;
            const uint8_t corners[] = {top[x], top[next], bottom[next], bottom[x]};
            if (x < width - spare && (corners[0] + corners[1] + corners[2] + corners[3]) % 4) {
                visit_square(contour, x, y, corners, &walk);
            }
        }
    }
}

void fw_contour_visit(const fw_contour *contour,
                      void (*visit)(void *user, const fw_contour_segment *segment), void *user) {
    fw_contour_visit_rows(contour, 0, contour->mask->height, visit, user);
}
