// Directions are floats. Positions stay doubles, which map coordinates need.
#include "app/orbit.h"

#include <cglm/cglm.h>
#include <math.h>

#define RADIANS_PER_HEIGHT M_PI
#define ZOOM_PER_NOTCH 0.8
/** Short of the pole, where the picture would flip. */
#define MAX_PITCH_RADIANS (89.5 * M_PI / 180)
#define NEAREST_IN_DETAILS 1e-3
#define FARTHEST_IN_DETAILS 1e9

/** Where the eye is from the target: yaw about +Y from +Z, and pitch above the level. */
typedef struct bearing {
    double yaw, pitch, distance;
} bearing;

static bearing bearing_of(const fw_camera *camera) {
    double x = camera->eye[0] - camera->target[0];
    double y = camera->eye[1] - camera->target[1];
    double z = camera->eye[2] - camera->target[2];
    return (bearing){atan2(x, z), atan2(y, hypot(x, z)), hypot(hypot(x, z), y)};
}

/** Turns a direction from the camera's axes (right, up, back) into the world's. */
static void to_world(bearing from, vec3 direction) {
    glm_vec3_rotate(direction, (float)-from.pitch, GLM_XUP);
    glm_vec3_rotate(direction, (float)from.yaw, GLM_YUP);
}

static void place_eye(fw_camera *camera, bearing from) {
    vec3 back = {0, 0, 1};
    to_world(from, back);
    for (int axis = 0; axis < 3; axis++) {
        camera->eye[axis] = camera->target[axis] + from.distance * back[axis];
    }
}

void orbit_turn(fw_camera *camera, double right, double down) {
    bearing from = bearing_of(camera);
    from.yaw -= right * RADIANS_PER_HEIGHT;
    from.pitch += down * RADIANS_PER_HEIGHT;
    from.pitch = fmin(fmax(from.pitch, -MAX_PITCH_RADIANS), MAX_PITCH_RADIANS);
    place_eye(camera, from);
}

void orbit_pan(fw_camera *camera, double right, double down) {
    bearing from = bearing_of(camera);
    double metres_per_height = 2 * from.distance * tan(camera->fov_degrees * M_PI / 360);
    vec3 shift = {(float)-right, (float)down, 0};
    to_world(from, shift);
    for (int axis = 0; axis < 3; axis++) {
        camera->eye[axis] += metres_per_height * shift[axis];
        camera->target[axis] += metres_per_height * shift[axis];
    }
}

void orbit_zoom(fw_camera *camera, double notches, double detail) {
    double distance = bearing_of(camera).distance;
    double wanted = distance * pow(ZOOM_PER_NOTCH, notches);
    double allowed = fmin(fmax(wanted, NEAREST_IN_DETAILS * detail), FARTHEST_IN_DETAILS * detail);
    for (int axis = 0; axis < 3; axis++) {
        double offset = camera->eye[axis] - camera->target[axis];
        camera->eye[axis] = camera->target[axis] + offset * allowed / distance;
    }
}
