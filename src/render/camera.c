#include "render/camera.h"

#include "base/error.h"

#include <math.h>

/** From the target toward the eye of a camera that frames a field. */
static const double framing_direction[3] = {0.34, 0.42, 0.84};
/** How much of the picture's width or height the field's box may fill. */
#define FRAME_FILL 0.98

static double dot(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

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
        double depth = fmax(dot(offset, axes->forward), 0);
        range[0] = fmin(range[0], depth);
        range[1] = fmax(range[1], depth);
    }
}

fw_camera fw_camera_frame(const fw_field *field, double aspect, double fov_degrees) {
    fw_camera camera = {.fov_degrees = fov_degrees != 0 ? fov_degrees : FW_DEFAULT_FOV_DEGREES};
    const double *back = framing_direction;
    fw_camera_axes axes;
    orient((const double[]){-back[0], -back[1], -back[2]}, &axes);
    fw_box box = fw_field_bounds(field);
    for (int axis = 0; axis < 3; axis++) {
        camera.target[axis] = 0.5 * (box.min[axis] + box.max[axis]);
    }
    double half_height = FRAME_FILL * half_height_at_one(camera.fov_degrees);
    double distance = 0;
    for (int corner = 0; corner < 8; corner++) {
        double offset[3];
        corner_from(&box, corner, camera.target, offset);
        double across = fmax(fabs(dot(offset, axes.right)) / aspect, fabs(dot(offset, axes.up)));
        distance = fmax(distance, across / half_height - dot(offset, axes.forward));
    }
    for (int axis = 0; axis < 3; axis++) {
        camera.eye[axis] = camera.target[axis] - distance * axes.forward[axis];
    }
    return camera;
}
