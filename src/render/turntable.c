/** A camera that circles its target. */
#include "fieldwork/film.h"

#include "base/vector.h"
#include "render/camera.h"

#include <math.h>

enum {
    HEADINGS = 36
};

void fw_camera_turn(fw_camera *camera, double degrees) {
    double angle = fmod(degrees, 360) * M_PI / 180;
    double x = camera->eye[0] - camera->target[0];
    double z = camera->eye[2] - camera->target[2];
    // As a change, so that no turn leaves the eye exactly where it was.
    camera->eye[0] += x * (cos(angle) - 1) + z * sin(angle);
    camera->eye[2] += z * (cos(angle) - 1) - x * sin(angle);
}

/** How far the field reaches past `centre` along `across`, less `slope` times its way forward. */
static double reach(const fw_field *field, const double centre[3], const fw_camera_axes *axes,
                    fw_vec across, double slope) {
    double length = hypot(1, slope);
    double outward[3];
    for (int axis = 0; axis < 3; axis++) {
        outward[axis] = (across.at[axis] - slope * axes->forward[axis]) / length;
    }
    return length * (fw_field_extent(field, outward) - fw_dot(centre, outward));
}

void fw_camera_fit_turning(fw_camera *camera, const fw_field *field, double aspect) {
    fw_camera view = fw_camera_frame(field, aspect, camera->fov_degrees);
    fw_box subject = fw_field_subject(field);
    for (int axis = 0; axis < 3; axis++) {
        camera->target[axis] = 0.5 * (subject.min[axis] + subject.max[axis]);
    }
    fw_camera_axes first;
    if (!fw_camera_orient(&view, &first, NULL)) {
        fw_camera_fit(camera, field, aspect);
        return;
    }
    double distance = 0;
    double height = 0;
    fw_camera_axes axes;
    for (int i = 0; i < HEADINGS && fw_camera_orient(&view, &axes, NULL); i++) {
        for (int side = 0; side < 4; side++) {
            fw_vec across =
                fw_vec_scale(fw_vec_of(side < 2 ? axes.right : axes.up), side % 2 ? 1 : -1);
            double half = 0.5 * FW_FRAME_FILL * (side < 2 ? aspect : 1);
            double slope = half * axes.height;
            distance = fmax(distance, reach(field, camera->target, &axes, across, slope) / slope);
            if (camera->orthographic) {
                height = fmax(height, reach(field, camera->target, &axes, across, 0) / half);
            }
        }
        fw_camera_turn(&view, 360.0 / HEADINGS);
    }
    for (int axis = 0; axis < 3; axis++) {
        camera->eye[axis] = camera->target[axis] - distance * first.forward[axis];
    }
    camera->height = camera->height > 0 ? camera->height : height;
}
