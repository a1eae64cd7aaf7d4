#include "compute/edge_segments.h"

#include "base/parallel.h"

#include <math.h>
#include <stdlib.h>

/** The longest that a segment of the contour can be. */
#define MAX_SEGMENT 1.42F

enum {
    /** Beyond this, a segment is less than 1 / (4 * 16) of a texel nearer than its ends. */
    SEGMENT_REACH = 16,
    /** Two bands of rows with another between them reach no texel in common. */
    LEAST_BAND_ROWS = 4 * SEGMENT_REACH,
};

typedef struct job {
    const fw_contour *contour;
    float *distances;
    int width, height;
    int bands, parity;
} job;

/** The texel at (x, y), which may be any number of tiles away, or NULL if there is none. */
static inline float *texel_at(const job *work, int x, int y) {
    if ((unsigned)x >= (unsigned)work->width || (unsigned)y >= (unsigned)work->height) {
        if (!work->contour->rule.wrap) {
            return NULL;
        }
        x = (x % work->width + work->width) % work->width;
        y = (y % work->height + work->height) % work->height;
    }
    return work->distances + (size_t)y * (size_t)work->width + (size_t)x;
}

/** A segment is nearer than its ends only within the strip that it sweeps along its normal. This
 *  walks one way along that strip, until some other part of the edge is clearly nearer. */
static void lower_along_strip(const job *work, const fw_contour_segment *segment, int way) {
    const float(*ends)[2] = segment->ends;
    const float span[] = {ends[1][0] - ends[0][0], ends[1][1] - ends[0][1]};
    // The segment runs more along u than along v.
    int u = fabsf(span[1]) > fabsf(span[0]);
    int v = !u;
    if (span[u] == 0) {
        return;
    }
    float slope = span[v] / span[u];
    float cosine = 1 / sqrtf(1 + slope * slope);
    // Which steps meet a texel is as good as random, so they are first listed with no branch. A
    // strip is at most two texels wide, and one on its very rim is as near to an end.
    int steps[2 * SEGMENT_REACH + 3] = {0};
    int places[2 * SEGMENT_REACH + 3] = {0};
    int count = 0;
    for (int step = way > 0; abs(step) <= SEGMENT_REACH; step += way) {
        float from = ends[0][u] - slope * ((float)step - ends[0][v]);
        float to = ends[1][u] - slope * ((float)step - ends[1][v]);
        float low = FW_MIN(from, to);
        int first = (int)low + ((float)(int)low < low);
        for (int at = first; at < first + 2; at++) {
            steps[count] = step;
            places[count] = at;
            count += (float)at <= FW_MAX(from, to);
        }
    }
    for (int i = 0; i < count; i++) {
        int step = steps[i];
        int at = places[i];
        float *texel = texel_at(work, segment->x + (u ? step : at), segment->y + (u ? at : step));
        if (texel) {
            float distance =
                cosine * fabsf((float)step - ends[0][v] - slope * ((float)at - ends[0][u]));
            float size = fabsf(*texel);
            if (size + MAX_SEGMENT < distance) {
                return;
            }
            *texel = copysignf(FW_MIN(distance, size), *texel);
        }
    }
}

static void lower_to_segment(void *user, const fw_contour_segment *segment) {
    lower_along_strip(user, segment, 1);
    lower_along_strip(user, segment, -1);
}

static void visit_band(void *user, size_t pair) {
    const job *work = user;
    int64_t band = 2 * (int64_t)pair + work->parity;
    fw_contour_visit_rows(work->contour, (int)(band * work->height / work->bands),
                          (int)((band + 1) * work->height / work->bands), lower_to_segment, user);
}

void fw_lower_to_segments(const fw_contour *contour, float *distances) {
    job work = {.contour = contour, .width = contour->mask->width, .height = contour->mask->height};
    work.distances = distances;
    // Their number is even, so that they alternate round a tile too.
    int pairs = FW_MAX(work.height / (2 * LEAST_BAND_ROWS), 1);
    work.bands = 2 * pairs;
    for (; work.parity < 2; work.parity++) {
        fw_parallel_for((size_t)pairs, visit_band, &work);
    }
}
