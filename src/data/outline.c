#include "data/outline.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

enum {
    /** One point in so many is always kept, since a zigzag takes quadratic time to simplify. */
    LONGEST_RUN = 1024
};

bool fw_outline_add(fw_outline *outline, double x, double y, bool starts_ring, fw_error *error) {
    fw_outline_point *grown =
        fw_grow(outline->points, &outline->capacity, outline->count + 1, sizeof *grown, error);
    if (grown) {
        outline->points = grown;
        grown[outline->count++] = (fw_outline_point){{x, y}, starts_ring};
    }
    return grown != NULL;
}

void fw_outline_clear(fw_outline *outline) {
    free(outline->points);
    *outline = (fw_outline){0};
}

size_t fw_outline_ring_end(const fw_outline *outline, size_t first) {
    size_t end = first + 1;
    while (end < outline->count && !outline->points[end].starts_ring) {
        end++;
    }
    return end;
}

void fw_outline_bounds(const fw_outline *outline, double low[2], double high[2]) {
    for (int axis = 0; axis < 2; axis++) {
        low[axis] = INFINITY;
        high[axis] = -INFINITY;
        for (size_t i = 0; i < outline->count; i++) {
            low[axis] = fmin(low[axis], outline->points[i].at[axis]);
            high[axis] = fmax(high[axis], outline->points[i].at[axis]);
        }
    }
}

/** The point between the two that strays most, or `from` if none does by over the tolerance. */
static size_t find_stray(const fw_outline_point *ring, size_t from, size_t to, double tolerance) {
    size_t stray = from;
    double most = tolerance * tolerance;
    for (size_t i = from + 1; i < to; i++) {
        double nearest[2];
        double squared = fw_segment_nearest(ring[i].at, ring[from].at, ring[to].at, nearest);
        stray = squared > most ? i : stray;
        most = FW_MAX(most, squared);
    }
    return stray;
}

/** Douglas and Peucker's splitting. `kept` may be `ring` or lie before it. */
static size_t simplify_ring(const fw_outline_point *ring, size_t count, double tolerance,
                            fw_outline_point *kept) {
    size_t ends[LONGEST_RUN];
    size_t depth = 0;
    size_t kept_count = 0;
    fw_outline_point start = ring[0];
    fw_outline_point copy[LONGEST_RUN + 1];
    for (size_t run = 0; run < count; run += LONGEST_RUN) {
        size_t length = FW_MIN(count - run, (size_t)LONGEST_RUN);
        for (size_t i = 0; i <= length; i++) {
            copy[i] = run + i < count ? ring[run + i] : start;
        }
        ends[depth++] = length;
        for (size_t from = 0; depth > 0;) {
            size_t stray = find_stray(copy, from, ends[depth - 1], tolerance);
            if (stray == from) {
                kept[kept_count++] = copy[from];
                from = ends[--depth];
            } else {
                ends[depth++] = stray;
            }
        }
    }
    return kept_count < 3 ? 0 : kept_count;
}

void fw_outline_simplify(fw_outline *outline, size_t first, double tolerance) {
    size_t count = first;
    while (first < outline->count) {
        size_t end = fw_outline_ring_end(outline, first);
        count +=
            simplify_ring(outline->points + first, end - first, tolerance, outline->points + count);
        first = end;
    }
    outline->count = count;
}
