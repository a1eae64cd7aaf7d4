/** The edge of a mask: which texels are inside, and where between them their greys put it. Texel
 *  centres lie at whole coordinates. */
#ifndef FW_COMPUTE_CONTOUR_H
#define FW_COMPUTE_CONTOUR_H

#include "base/memory.h"
#include "fieldwork/data.h"

#include <string.h>

/** What the values say about where the edge lies between texels. */
typedef enum fw_greys {
    FW_GREYS_IF_ANY,    /**< As areas, unless there are only two values. Those give no contour. */
    FW_GREYS_AREAS,     /**< How much of each texel is covered. */
    FW_GREYS_DISTANCES, /**< They change linearly across the edge. */
} fw_greys;

/** How a one-channel image is read as a shape. A NaN is outside, inverted or not. */
typedef struct fw_mask_rule {
    float threshold; /**< Above it is inside. */
    bool invert;     /**< At or below it is inside. */
    bool wrap;       /**< The image tiles. Otherwise its border is no edge. */
    fw_greys greys;
} fw_mask_rule;

typedef struct fw_contour {
    const fw_image *mask;
    fw_mask_rule rule;
    uint8_t *inside; /**< 1 or 0 for each texel. */
    size_t inside_count;
    int margin;
    bool two_valued;
    /** Unless it is two-valued: the value of an empty texel, and one over the way to a full one's.
     */
    double empty, coverage_per_value;
} fw_contour;

/** Borrows `mask`, or copies it to add a `margin` of texels that are outside. */
bool fw_contour_find(fw_contour *contour, const fw_image *mask, fw_mask_rule rule, int margin,
                     fw_arena *arena, fw_error *error);

enum {
    FW_CONTOUR_REASON_SIZE = 160
};

/** For a mask whose texels are all of one kind: why, and what to do. */
void fw_contour_explain_no_edge(const fw_contour *contour, char reason[FW_CONTOUR_REASON_SIZE]);

/** Whether the inside takes up nearly all the image's border, as a dark figure's paper does. */
bool fw_contour_is_background(const fw_contour *contour);

/** Skips along two rows of `inside`, from `x`, while they are all of one kind. It may stop early,
 *  and it stops before the last texel of that kind is passed. */
static inline int fw_contour_skip_plain(const uint8_t *top, const uint8_t *bottom, int x,
                                        int width) {
    enum {
        STRIDE = 8
    };
    while (x + STRIDE < width && memcmp(top + x, top + x + 1, STRIDE) == 0 &&
           memcmp(top + x, bottom + x, STRIDE) == 0 && top[x] == bottom[x + STRIDE]) {
        x += STRIDE;
    }
    return x;
}

/** The row of `inside` at `y`, which may be one beyond either end. */
const uint8_t *fw_contour_row(const fw_contour *contour, int y);

/** Where the edge lies, from 0 to 1, between the texel at (x, y) and the next along `axis`. One of
 *  the two is inside. It is exact for a straight edge whose greys are the areas that it covers, and
 *  interpolates linearly across a blurred one. */
float fw_contour_crossing(const fw_contour *contour, int x, int y, int axis);

/** A piece of the edge, within the square from texel (x, y) to texel (x + 1, y + 1). */
typedef struct fw_contour_segment {
    int x, y;
    float ends[2][2]; /**< Relative to (x, y). */
} fw_contour_segment;

/** Marching squares: visits each piece. */
void fw_contour_visit(const fw_contour *contour,
                      void (*visit)(void *user, const fw_contour_segment *segment), void *user);

/** The same for the squares whose top rows are from `first` to `end`. */
void fw_contour_visit_rows(const fw_contour *contour, int first, int end,
                           void (*visit)(void *user, const fw_contour_segment *segment),
                           void *user);

#endif
