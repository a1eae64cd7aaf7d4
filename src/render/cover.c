#include "render/cover.h"

#include "base/vector.h"

#include <math.h>

enum {
    BLOCK_SIDE = 4
};

/** Along one axis of the picture, from its centre: slopes, or lengths if it is orthographic. */
typedef struct interval {
    double low, high;
} interval;

/** A ball is in field space, with its centre taken from the eye. */
static interval ball_interval(const fw_view *view, const double centre[3], double radius,
                              const double axis[3]) {
    double across = fw_dot(centre, axis);
    if (view->params.camera.orthographic) {
        return (interval){across - radius, across + radius};
    }
    double ahead = fw_dot(centre, view->axes.forward);
    if (ahead <= 1.001 * radius) {
        return (interval){-INFINITY, INFINITY};
    }
    double clear = (ahead - radius) * (ahead + radius);
    double spread = radius * sqrt(across * across + clear);
    return (interval){(across * ahead - spread) / clear, (across * ahead + spread) / clear};
}

/** Widens the ball for the rounding of rays, and for hits that stop short. */
static interval seen_interval(const fw_view *view, const double ball[4], const double axis[3]) {
    const fw_gpu_field *field = view->gpu_field;
    double eye[3];
    double centre[3];
    for (int i = 0; i < 3; i++) {
        eye[i] = fw_gpu_field_coordinate(field, i, view->params.camera.eye[i]);
        centre[i] = ball[i] - eye[i];
    }
    double slack = 1e-5 * (sqrt(fw_dot(centre, centre)) + sqrt(fw_dot(eye, eye))) + 0.01 +
                   view->params.tolerance * fw_view_feature_size(view);
    return ball_interval(view, centre, ball[3] + slack, axis);
}

static interval bounds_interval(const fw_view *view, const double axis[3]) {
    fw_box bounds = fw_field_bounds(view->field);
    interval all = {INFINITY, -INFINITY};
    for (int corner = 0; corner < 8; corner++) {
        double point[4] = {0};
        for (int i = 0; i < 3; i++) {
            point[i] = fw_gpu_field_coordinate(view->gpu_field, i,
                                               corner >> i & 1 ? bounds.max[i] : bounds.min[i]);
        }
        interval one = seen_interval(view, point, axis);
        all = (interval){fmin(all.low, one.low), fmax(all.high, one.high)};
    }
    return all;
}

/** Sets the first pixel and the count, along an axis of `pixels`. */
static void cover_axis(const fw_view *view, const double axis[3], int pixels, int *first,
                       int *count) {
    interval seen = seen_interval(view, view->gpu_field->ball, axis);
    // Rays take steps in a margin around the bounds, which that pass has to show.
    if (!fw_view_wants(view, FW_PASS_STEPS)) {
        interval bounds = bounds_interval(view, axis);
        seen = (interval){fmax(seen.low, bounds.low), fmin(seen.high, bounds.high)};
    }
    double pixel = view->axes.height / view->params.height /
                   (view->params.camera.orthographic ? view->gpu_field->unit : 1);
    double low = floor((0.5 * pixels + seen.low / pixel - 1) / BLOCK_SIDE) * BLOCK_SIDE;
    double high = ceil((0.5 * pixels + seen.high / pixel + 1) / BLOCK_SIDE) * BLOCK_SIDE;
    *first = (int)fmin(fmax(low, 0), pixels);
    *count = (int)fmax(fmin(high, pixels), *first) - *first;
}

fw_region fw_view_cover(const fw_view *view) {
    fw_region cover = {0, 0, view->params.width, view->params.height};
    if (view->gpu_field->ball[3] > 0 && view->params.camera.aperture == 0) {
        const double *up = view->axes.up;
        cover_axis(view, view->axes.right, view->params.width, &cover.x, &cover.width);
        cover_axis(view, (const double[]){-up[0], -up[1], -up[2]}, view->params.height, &cover.y,
                   &cover.height);
    }
    return cover;
}
