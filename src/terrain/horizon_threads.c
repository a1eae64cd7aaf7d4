#include "terrain/horizon.h"

#include "base/error.h"
#include "base/parallel.h"
#include "terrain/window.h"

#include <stdatomic.h>
#include <stdlib.h>

/** Neighbouring lines are copied out together, as they share their cache lines. */
enum {
    BUNDLE = 32
};

/** The tangent of a point that has nothing before it. */
#define OPEN (-1e30f)

typedef struct sweeping {
    const fw_horizon_job *job;
    float *east, *south;
    fw_sweep sweep;
    atomic_bool failed;
} sweeping;

/** Where a bundle's first line is at one step: at `place + share` across the grid. */
typedef struct crossing {
    int place;
    float share;
    int from, to; /**< The lines whose place is on the grid. */
} crossing;

static crossing cross(const fw_sweep *sweep, int line, int step) {
    const int64_t whole = 1 << FW_DRIFT_BITS;
    int64_t drifted = (int64_t)step * sweep->drift;
    int64_t part = drifted & (whole - 1);
    int place = line + (int)((drifted - part) / whole);
    return (crossing){place, (float)part / (float)whole, FW_MAX(-place, 0),
                      FW_MIN(sweep->width - place, BUNDLE + 1)};
}

typedef struct bundle {
    int line;
    int start, count; /**< The steps at which it is on the grid. */
    size_t stride;
    float *heights, *tangents;
    int *links;
} bundle;

static void take_heights(const sweeping *work, const bundle *lines) {
    const fw_sweep *sweep = &work->sweep;
    for (int i = 0; i < lines->count; i++) {
        crossing at = cross(sweep, lines->line, lines->start + i);
        const float *samples =
            work->job->heights->heights + sweep->first + (lines->start + i) * sweep->step;
        ptrdiff_t beside = at.share > 0 ? sweep->across : 0;
        int end = FW_MIN(sweep->width - at.place - (at.share > 0), BUNDLE + 1);
        for (int k = 0; k <= BUNDLE; k++) {
            float height = NAN;
            if (k >= at.from && k < end) {
                const float *near = samples + (at.place + k) * sweep->across;
                height = near[0] + at.share * (near[beside] - near[0]);
            }
            lines->heights[(size_t)k * lines->stride + (size_t)i] = height;
        }
    }
}

/** Tangents are rises for each step. */
static void find_horizons(const float *heights, float *tangents, int *links, int count) {
    int last = -1;
    for (int i = 0; i < count; i++) {
        tangents[i] = OPEN;
        if (isnan(heights[i])) {
            continue;
        }
        if (last >= 0) {
            while (heights[last] - heights[i] < tangents[last] * (float)(i - last)) {
                last = links[last];
            }
            tangents[i] = (heights[last] - heights[i]) / (float)(i - last);
        }
        links[i] = last;
        last = i;
    }
}

static void add_light(const sweeping *work, const bundle *lines) {
    const fw_sweep *sweep = &work->sweep;
    float per_step = 1 / sweep->step_metres;
    const float toward[2] = {(float)sweep->toward[0], (float)sweep->toward[2]};
    for (int i = 0; i < lines->count; i++) {
        crossing at = cross(sweep, lines->line, lines->start + i);
        for (int k = FW_MAX(at.from, 1); k < at.to; k++) {
            ptrdiff_t index =
                sweep->first + (lines->start + i) * sweep->step + (at.place + k) * sweep->across;
            float after = lines->tangents[(size_t)k * lines->stride + (size_t)i];
            float before = lines->tangents[(size_t)(k - 1) * lines->stride + (size_t)i];
            float tangent = FW_MIN(before, after) == OPEN && at.share > 0
                                ? FW_MAX(before, after)
                                : at.share * before + (1 - at.share) * after;
            float east = work->east[index];
            float south = work->south[index];
            // The ground hides what is below its own plane. NaN fails each comparison.
            tangent = FW_MAX(east * toward[0] + south * toward[1], tangent * per_step);
            float level = FW_HORIZON_LEVELS - FW_HORIZON_LEVELS / (1 + FW_MAX(tangent, 0));
            const float(*above)[4] = sweep->sector->above + (int)level;
            float share = level - (float)(int)level;
            float light[4];
            for (int part = 0; part < 4; part++) {
                light[part] = above[0][part] + share * (above[1][part] - above[0][part]);
            }
            float gained = light[3] + (light[1] - east * light[0] - south * light[2]) /
                                          sqrtf(1 + east * east + south * south);
            work->job->sums[index] += gained < 0 ? 0 : gained;
        }
    }
}

/** A sample lies between two lines, so a bundle also walks the line before its own. */
static void sweep_bundle(void *user, size_t index) {
    sweeping *work = user;
    const fw_sweep *sweep = &work->sweep;
    bundle lines = {.line = sweep->first_line + (int)index * BUNDLE - 1};
    for (int step = 0; step < sweep->steps; step++) {
        crossing at = cross(sweep, lines.line, step);
        lines.start += lines.count == 0 && at.from >= at.to;
        lines.count += at.from < at.to;
    }
    // A stride of a power of two would put every line in one set of the cache.
    lines.stride = (size_t)lines.count | 16;
    lines.heights = malloc(lines.stride * 2 * (BUNDLE + 1) * sizeof(float));
    lines.links = malloc(lines.stride * sizeof(int));
    if (lines.heights && lines.links) {
        lines.tangents = lines.heights + lines.stride * (BUNDLE + 1);
        take_heights(work, &lines);
        for (size_t k = 0; k <= BUNDLE; k++) {
            find_horizons(lines.heights + k * lines.stride, lines.tangents + k * lines.stride,
                          lines.links, lines.count);
        }
        add_light(work, &lines);
    } else {
        work->failed = true;
    }
    free(lines.heights);
    free(lines.links);
}

static void find_gradients(void *user, size_t row) {
    const sweeping *work = user;
    const fw_heightmap *heights = work->job->heights;
    size_t first = row * (size_t)heights->columns;
    const fw_gradients run = {
        (int)row,           0,
        heights->columns,   fw_terrain_row_cell(work->job->terrain, heights, (int)row),
        work->east + first, work->south + first};
    fw_window_gradients(heights, &run);
}

bool fw_horizon_on_threads(const fw_horizon_job *job, fw_error *error) {
    size_t samples = fw_grid_samples(job->heights);
    sweeping work = {job, .east = fw_alloc(2 * samples, sizeof(float), error)};
    if (!work.east) {
        return false;
    }
    work.south = work.east + samples;
    fw_parallel_for((size_t)job->heights->rows, find_gradients, &work);
    bool going = true;
    for (size_t i = 0; going && i < job->count; i++) {
        work.sweep = fw_sweep_for(job->heights, &job->sectors[i]);
        fw_parallel_for((size_t)(work.sweep.lines + BUNDLE - 1) / BUNDLE, sweep_bundle, &work);
        going =
            work.failed
                ? fw_fail(error, FW_ERROR_SYSTEM, "out of memory for horizons; free some")
                : fw_progress_report(job->progress, (double)(i + 1) / (double)job->count, error);
    }
    free(work.east);
    return going;
}
