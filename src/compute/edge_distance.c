/** Both signs come from one transform. Each texel first gets its distance along its column to the
 *  edge, and the lower envelope along each row then finds the nearest of those points.
 *
 *  In a two-valued mask that mixes the sites of both kinds, but a site of the wrong kind is never
 *  nearer than the end of the texel's own run in the row, so the lesser of the two is exact.
 *
 *  An anti-aliased edge also crosses rows between their texels, and the same steps, turned, find
 * the nearest of those points. Near the edge, the segments between the points then count too. */
#include "compute/edge_distance.h"

#include "base/parallel.h"
#include "compute/edge_segments.h"
#include "compute/lower_envelope.h"
#include "data/image.h"

#include <math.h>
#include <stdlib.h>

enum {
    STRIP_COLUMNS = 2048,
    BAND_TEXELS = 1 << 16,
    /** The turned steps take the mask in panels of about this size, which stay in a cache. */
    PANEL_TEXELS = 1 << 20,
    PANEL_STEP = 16,
};

/** A stretch of a row that is all of one kind, and how far beyond its two end texels the edge is.
 */
typedef struct run {
    int first, end;
    float before, after;
} run;

/** How far a row has been read. */
typedef struct row_reader {
    run current;
    float next_before; /**< Of the run that follows. */
    float last_after;  /**< Of the row's last run. */
} row_reader;

typedef struct transform {
    const fw_contour *contour;
    int width, height;
    bool wrap;
    float *by_column; /**< From the points where the edge crosses columns. Then the result. */
    /** The same for rows, if the mask is anti-aliased: some columns of it, from `panel_first`. */
    float *panel;
    int panel_first, panel_width;
    row_reader *readers;
    void (*row_step)(const struct transform *work, int y);
    int band_rows;
} transform;

static float *row_of(const transform *work, float *texels, int y) {
    return texels + (size_t)y * (size_t)work->width;
}

static void step_band(void *user, size_t band) {
    const transform *work = user;
    int first = (int)band * work->band_rows;
    for (int y = first; y < FW_MIN(first + work->band_rows, work->height); y++) {
        work->row_step(work, y);
    }
}

static void for_each_row(transform *work, int columns, void (*step)(const transform *work, int y)) {
    work->row_step = step;
    work->band_rows = FW_MAX(BAND_TEXELS / columns, 1);
    fw_parallel_for((size_t)((work->height + work->band_rows - 1) / work->band_rows), step_band,
                    work);
}

/* Along columns */

/** Gives each texel beside the edge its distance to it along the column, and the rest infinity. */
static void seed_columns(const transform *work, int y) {
    const fw_contour *contour = work->contour;
    const uint8_t *above = fw_contour_row(contour, y - 1);
    const uint8_t *here = fw_contour_row(contour, y);
    const uint8_t *below = fw_contour_row(contour, y + 1);
    float *restrict seeds = row_of(work, work->by_column, y);
    int width = work->width;
    for (int x = 0; x < width; x++) {
        seeds[x] = (above[x] ^ here[x]) | (below[x] ^ here[x]) ? 1 : INFINITY;
    }
    for (int x = 0; !contour->two_valued && x < width; x++) {
        while (x + 8 < width && !memcmp(above + x, here + x, 8) &&
               !memcmp(below + x, here + x, 8)) {
            x += 8;
        }
        if (seeds[x] == 1) {
            float up = above[x] != here[x] ? 1 - fw_contour_crossing(contour, x, y - 1, 1) : 1;
            float down = below[x] != here[x] ? fw_contour_crossing(contour, x, y, 1) : 1;
            seeds[x] = FW_MIN(up, down);
        }
    }
}

static void carry(const float *restrict from, float *restrict to, int count) {
    for (int x = 0; x < count; x++) {
        to[x] = FW_MIN(from[x] + 1, to[x]);
    }
}

static void square(float *values, int count) {
    for (int x = 0; x < count; x++) {
        values[x] *= values[x];
    }
}

/** Spreads the seeds down and up, twice round if the mask tiles, and leaves squares. */
static void sweep_strip(void *user, size_t strip) {
    const transform *work = user;
    int first = (int)strip * STRIP_COLUMNS;
    int count = FW_MIN(STRIP_COLUMNS, work->width - first);
    int height = work->height;
    float *top = work->by_column + first;
    int steps = work->wrap && height > 1 ? 2 * height : height;
    for (int y = 1; y < steps; y++) {
        carry(row_of(work, top, (y - 1) % height), row_of(work, top, y % height), count);
    }
    for (int y = steps - 1; y > 0; y--) {
        carry(row_of(work, top, y % height), row_of(work, top, (y - 1) % height), count);
        if (y < height) {
            square(row_of(work, top, y), count);
        }
    }
    square(top, count);
}

/* Along rows */

static int end_of_run(const uint8_t *kinds, int first, int width) {
    int x = fw_contour_skip_plain(kinds, kinds, first, width) + 1;
    while (x < width && kinds[x] == kinds[first]) {
        x++;
    }
    return x;
}

/** From the texel at `x` to the edge that follows it, and from there to the next texel. In a
 *  two-valued mask, each is the whole way to the other texel. */
static void split_step(const transform *work, int x, int y, float *after, float *before) {
    bool whole = work->contour->two_valued;
    *after = whole ? 1 : fw_contour_crossing(work->contour, x, y, 0);
    *before = whole ? 1 : 1 - *after;
}

/** The edges before a row's first texel and after its last, which are round the tile if anywhere.
 */
static run ends_of_row(const transform *work, int y) {
    const uint8_t *kinds = fw_contour_row(work->contour, y);
    int last = work->width - 1;
    run row = {0, work->width, INFINITY, INFINITY};
    int first_end = work->wrap ? end_of_run(kinds, 0, work->width) : work->width;
    if (first_end < work->width && kinds[0] != kinds[last]) {
        split_step(work, last, y, &row.after, &row.before);
    } else if (first_end < work->width) {
        int x = last;
        while (kinds[x] == kinds[last]) {
            x--;
        }
        float unused;
        split_step(work, x, y, &unused, &row.before);
        split_step(work, first_end - 1, y, &row.after, &unused);
        row.before += (float)(last - x);
        row.after += (float)first_end;
    }
    return row;
}

static row_reader start_row(const transform *work, int y) {
    run row = ends_of_row(work, y);
    return (row_reader){.next_before = row.before, .last_after = row.after};
}

/** Lowers `squares`, of the texels from `first` to `end`, to those of the distance along the row to
 *  the edge. The reader has got as far as `first`. */
static void lower_to_run_ends(const transform *work, int y, row_reader *reader, int first, int end,
                              float *squares) {
    const uint8_t *kinds = fw_contour_row(work->contour, y);
    run each = reader->current;
    for (int from = first; from < end; from = each.end) {
        if (from == each.end) {
            each = (run){from, end_of_run(kinds, from, work->width), reader->next_before,
                         reader->last_after};
            if (each.end < work->width) {
                split_step(work, each.end - 1, y, &each.after, &reader->next_before);
            }
        }
        for (int x = from; x < FW_MIN(each.end, end); x++) {
            float nearer = FW_MIN((float)(x - each.first) + each.before,
                                  (float)(each.end - 1 - x) + each.after);
            squares[x - first] = FW_MIN(nearer * nearer, squares[x - first]);
        }
    }
    reader->current = each;
}

static float *panel_row(const transform *work, int y) {
    return work->panel + (size_t)y * (size_t)work->panel_width;
}

static void start_panel(const transform *work, int y) {
    float *squares = panel_row(work, y);
    for (int x = 0; x < work->panel_width; x++) {
        squares[x] = INFINITY;
    }
    if (work->panel_first == 0) {
        work->readers[y] = start_row(work, y);
    }
    lower_to_run_ends(work, y, &work->readers[y], work->panel_first,
                      work->panel_first + work->panel_width, squares);
}

/* The whole */

static void finish_row(const transform *work, int y) {
    const uint8_t *inside = fw_contour_row(work->contour, y);
    float *restrict texels = row_of(work, work->by_column, y);
    int width = work->width;
    row_reader reader = start_row(work, y);
    lower_to_run_ends(work, y, &reader, 0, width, texels);
    for (int x = 0; x < width; x++) {
        texels[x] = (sqrtf(texels[x]) - 0.5F) * (float)(1 - 2 * inside[x]);
    }
}

static void finish_panel(const transform *work, int y) {
    const uint8_t *inside = fw_contour_row(work->contour, y) + work->panel_first;
    float *restrict texels = row_of(work, work->by_column, y) + work->panel_first;
    const float *others = panel_row(work, y);
    int width = work->panel_width;
    // A panel's rows are too short for the processor to see them coming.
    for (int x = 0; x < width && y + 2 < work->height; x += PANEL_STEP) {
        __builtin_prefetch(texels + 2 * (size_t)work->width + x, 1);
        __builtin_prefetch(inside + 2 * (size_t)work->width + x);
    }
    for (int x = 0; x < width; x++) {
        texels[x] = sqrtf(FW_MIN(others[x], texels[x])) * (float)(1 - 2 * inside[x]);
    }
}

static bool run_panels(fw_gpu *gpu, transform *work, const fw_edge_distance_params *params,
                       fw_error *error) {
    int widest = FW_MIN((PANEL_TEXELS / work->height / PANEL_STEP + 1) * PANEL_STEP, work->width);
    fw_arena arena = {0};
    work->panel =
        fw_arena_alloc(&arena, (size_t)widest * (size_t)work->height, sizeof(float), error);
    work->readers = fw_arena_alloc(&arena, (size_t)work->height, sizeof(row_reader), error);
    bool done = work->panel && work->readers;
    for (int first = 0; done && first < work->width; first += widest) {
        work->panel_first = first;
        work->panel_width = FW_MIN(widest, work->width - first);
        const fw_distance_grid grid = {
            work->panel, {work->panel_width, work->height}, work->wrap, params->engine, 0};
        for_each_row(work, work->panel_width, start_panel);
        done = fw_distance_transform_along(gpu, &grid, 1, error) &&
               fw_progress_report(&params->progress, 0.4 + 0.4 * first / work->width, error);
        for_each_row(work, work->panel_width, finish_panel);
    }
    fw_arena_clear(&arena);
    return done;
}

static bool run_steps(fw_gpu *gpu, transform *work, const fw_edge_distance_params *params,
                      fw_error *error) {
    const fw_progress *progress = &params->progress;
    bool two_valued = work->contour->two_valued;
    double part = two_valued ? 0.35 : 0.2;
    const fw_distance_grid grid = {
        work->by_column, {work->width, work->height}, work->wrap, params->engine, 0};
    if (two_valued && fw_distance_grid_goes_whole(gpu, &grid)) {
        return fw_progress_report(progress, part, error) &&
               fw_two_valued_mask_on_gpu(gpu, &grid, work->contour->inside, error) &&
               fw_progress_report(progress, 1, error);
    }
    for_each_row(work, work->width, seed_columns);
    fw_parallel_for((size_t)(work->width + STRIP_COLUMNS - 1) / STRIP_COLUMNS, sweep_strip, work);
    if (!fw_progress_report(progress, part, error) ||
        !fw_distance_transform_along(gpu, &grid, 0, error) ||
        !fw_progress_report(progress, 2 * part, error)) {
        return false;
    }
    if (two_valued) {
        for_each_row(work, work->width, finish_row);
    } else if (run_panels(gpu, work, params, error)) {
        fw_lower_to_segments(work->contour, work->by_column);
    } else {
        return false;
    }
    return fw_progress_report(progress, 1, error);
}

fw_image *fw_edge_distance(fw_gpu *gpu, const fw_contour *contour,
                           const fw_edge_distance_params *params, fw_error *error) {
    const fw_image *mask = contour->mask;
    fw_image *result = fw_image_create(mask->width, mask->height, 1, error);
    if (!result) {
        return NULL;
    }
    transform work = {.contour = contour,
                      .width = mask->width,
                      .height = mask->height,
                      .wrap = contour->rule.wrap,
                      .by_column = result->pixels};
    if (!run_steps(gpu, &work, params, error)) {
        fw_image_destroy(result);
        return NULL;
    }
    return result;
}
