/** Closed rings of points in a plane. */
#ifndef FW_DATA_OUTLINE_H
#define FW_DATA_OUTLINE_H

#include "fieldwork/base.h"

#define FW_MAX_OUTLINE_POINTS ((size_t)250000)

typedef struct fw_outline_point {
    double at[2];
    bool starts_ring;
} fw_outline_point;

/** Zero is empty. */
typedef struct fw_outline {
    fw_outline_point *points;
    size_t count, capacity;
} fw_outline;

bool fw_outline_add(fw_outline *outline, double x, double y, bool starts_ring, fw_error *error);
void fw_outline_clear(fw_outline *outline);

/** One past the last point of the ring that starts at `first`. */
size_t fw_outline_ring_end(const fw_outline *outline, size_t first);

/** Of an empty outline, `low` is above `high`. */
void fw_outline_bounds(const fw_outline *outline, double low[2], double high[2]);

/** Drops points, from the ring that starts at `first` on, while no edge moves by over `tolerance`.
 *  A ring that is left with no area goes too. */
void fw_outline_simplify(fw_outline *outline, size_t first, double tolerance);

/** The square of the distance from `p` to the segment from `a` to `b`, and its `nearest` point. */
static inline double fw_segment_nearest(const double p[2], const double a[2], const double b[2],
                                        double nearest[2]) {
    double x = b[0] - a[0];
    double y = b[1] - a[1];
    double along = (p[0] - a[0]) * x + (p[1] - a[1]) * y;
    double whole = x * x + y * y;
    double t = along <= 0 ? 0 : along >= whole ? 1 : along / whole;
    nearest[0] = a[0] + t * x;
    nearest[1] = a[1] + t * y;
    return (p[0] - nearest[0]) * (p[0] - nearest[0]) + (p[1] - nearest[1]) * (p[1] - nearest[1]);
}

static inline bool fw_is_left_of(const double p[2], const double a[2], const double b[2]) {
    return (b[0] - a[0]) * (p[1] - a[1]) > (b[1] - a[1]) * (p[0] - a[0]);
}

/** A line through the point that two segments share crosses just one of them, or neither or both.
 */
static inline bool fw_segments_cross(const double a[2], const double b[2], const double c[2],
                                     const double d[2]) {
    return fw_is_left_of(c, a, b) != fw_is_left_of(d, a, b) &&
           fw_is_left_of(a, c, d) != fw_is_left_of(b, c, d);
}

#endif
