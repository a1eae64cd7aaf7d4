#include "render/camera.h"

#include "base/error.h"
#include "base/vector.h"

#include <math.h>
#include <string.h>

/** From the target toward the eye of a camera that frames a field. */
static const double framing_direction[3] = {0.34, 0.42, 0.84};
static double half_height_at_one(double fov_degrees) {
    return tan(fov_degrees * M_PI / 360);
}

static void orient(const double toward[3], fw_camera_axes *axes) {
    double level = hypot(toward[0], toward[2]);
    double length = hypot(level, toward[1]);
    // The heading on the ground. Straight up or down has none, and takes north.
    double x = level > 0 ? toward[0] / level : 0;
    double z = level > 0 ? toward[2] / level : -1;
    double rise = toward[1] / length;
    double run = level / length;
    *axes = (fw_camera_axes){.forward = {x * run, rise, z * run},
                             .right = {-z, 0, x},
                             .up = {-x * rise, run, -z * rise}};
}

bool fw_camera_orient(const fw_camera *camera, fw_camera_axes *axes, fw_error *error) {
    if (!(camera->fov_degrees > 0 && camera->fov_degrees < 180)) {
        return fw_fail(error, FW_ERROR_USAGE,
                       "the field of view is %g; give degrees above 0 and under 180",
                       camera->fov_degrees);
    }
    const double lengths[] = {camera->height, camera->aperture, camera->focus, camera->shutter};
    for (int i = 0; i < 4; i++) {
        if (!(lengths[i] >= 0 && isfinite(lengths[i]))) {
            return fw_fail(error, FW_ERROR_USAGE, "the camera's %s is %g; give 0 or more",
                           (const char *[]){"height", "aperture", "focus", "shutter"}[i],
                           lengths[i]);
        }
    }
    double toward[3];
    for (int axis = 0; axis < 3; axis++) {
        toward[axis] = camera->target[axis] - camera->eye[axis];
    }
    double length = hypot(hypot(toward[0], toward[1]), toward[2]);
    if (!(length > 0 && isfinite(length))) {
        return fw_fail(error, FW_ERROR_USAGE,
                       "the camera has no direction; give an eye and a target that are apart");
    }
    orient(toward, axes);
    axes->focus = camera->focus > 0 ? camera->focus : length;
    axes->height = 2 * half_height_at_one(camera->fov_degrees);
    if (camera->orthographic) {
        axes->height = camera->height > 0 ? camera->height : axes->height * length;
    }
    return true;
}

static void corner_from(const fw_box *box, int corner, const double point[3], double offset[3]) {
    for (int axis = 0; axis < 3; axis++) {
        offset[axis] = (corner >> axis & 1 ? box->max : box->min)[axis] - point[axis];
    }
}

void fw_camera_depth_range(const fw_camera *camera, const fw_camera_axes *axes, const fw_box *box,
                           double range[2]) {
    range[0] = INFINITY;
    range[1] = 0;
    for (int corner = 0; corner < 8; corner++) {
        double offset[3];
        corner_from(box, corner, camera->eye, offset);
        double depth = fmax(fw_dot(offset, axes->forward), 0);
        range[0] = fmin(range[0], depth);
        range[1] = fmax(range[1], depth);
    }
}

/** Lays two sides of the view against the field, opening by `slope` either way along `across`.
 *  Returns how far forward they meet, and sets `*middle` to where, along `across`. */
static double close_in(const fw_field *field, const double forward[3], const double across[3],
                       double slope, double *middle) {
    double length = hypot(1, slope);
    double extents[2];
    for (int side = 0; side < 2; side++) {
        double outward[3];
        for (int axis = 0; axis < 3; axis++) {
            outward[axis] =
                ((side ? across[axis] : -across[axis]) - slope * forward[axis]) / length;
        }
        extents[side] = length * fw_field_extent(field, outward);
    }
    *middle = 0.5 * (extents[1] - extents[0]);
    return -0.5 * (extents[0] + extents[1]) / slope;
}

fw_camera fw_camera_frame(const fw_field *field, double aspect, double fov_degrees) {
    fw_camera camera = {.fov_degrees = fov_degrees != 0 ? fov_degrees : FW_DEFAULT_FOV_DEGREES};
    const double *back = framing_direction;
    fw_camera_axes axes;
    orient((const double[]){-back[0], -back[1], -back[2]}, &axes);
    double slope = FW_FRAME_FILL * half_height_at_one(camera.fov_degrees);
    double right, up;
    double eye = fmin(close_in(field, axes.forward, axes.right, aspect * slope, &right),
                      close_in(field, axes.forward, axes.up, slope, &up));
    const double backward[3] = {-axes.forward[0], -axes.forward[1], -axes.forward[2]};
    double target = 0.5 * (fw_field_extent(field, axes.forward) - fw_field_extent(field, backward));
    for (int axis = 0; axis < 3; axis++) {
        double on_axis = right * axes.right[axis] + up * axes.up[axis];
        camera.eye[axis] = on_axis + eye * axes.forward[axis];
        camera.target[axis] = on_axis + target * axes.forward[axis];
    }
    return camera;
}

void fw_camera_fit(fw_camera *camera, const fw_field *field, double aspect) {
    fw_camera framed = fw_camera_frame(field, aspect, camera->fov_degrees);
    fw_camera_axes axes;
    if (camera->orthographic && fw_camera_orient(&framed, &axes, NULL)) {
        const double *across[2] = {axes.right, axes.up};
        double spans[2];
        for (int i = 0; i < 2; i++) {
            fw_vec way = fw_vec_of(across[i]);
            double most = fw_field_extent(field, way.at);
            double least = -fw_field_extent(field, fw_vec_scale(way, -1).at);
            double shift = 0.5 * (most + least) - fw_dot(framed.target, way.at);
            spans[i] = (most - least) / FW_FRAME_FILL;
            for (int axis = 0; axis < 3; axis++) {
                framed.eye[axis] += shift * way.at[axis];
                framed.target[axis] += shift * way.at[axis];
            }
        }
        camera->height = camera->height > 0 ? camera->height : fmax(spans[0] / aspect, spans[1]);
    }
    memcpy(camera->eye, framed.eye, sizeof framed.eye);
    memcpy(camera->target, framed.target, sizeof framed.target);
}
